#pragma once

#include <stop_token>

#include "model/chips.h"
#include "trace/draw.h"

namespace wg {

DeviceInfo model_info(const Chip& chip);

// Answers a draw on the CPU as the chip would. It predicts counts, never times.
DrawResult model_draw(const Chip& chip, const DrawRequest& request, const std::stop_token& stop = {},
                      size_t budget_quads = trace_budget_quads);

}  // namespace wg
