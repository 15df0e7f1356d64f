#pragma once

#include "view/view.h"

namespace wg {

// The ramp of ramp_color(), numbered from `low` to `high`.
Legend ramp_legend(std::string title, double low, double high, std::string_view suffix = "");

}  // namespace wg
