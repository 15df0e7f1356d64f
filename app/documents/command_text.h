#pragma once

#include "documents/recipe.h"

namespace wg {

// The calls that open this state in the window, and that make this figure. Both are quoted for a POSIX shell.
std::string opening_command(const State& state);
std::string figure_command(const State& state, const FigureOptions& options, const std::string& output);

}  // namespace wg
