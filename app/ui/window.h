#pragma once

#include "ui/state.h"
#include "ui/theme.h"

namespace wg {

constexpr Extent usual_window_size{1600, 900};

// Runs until the user closes the window. False, at once, where there is no display.
bool run_window(const State& state, const Theme& theme);

}  // namespace wg
