#pragma once

#include "documents/recipe.h"

namespace wg {

// The command line that opens this state. It is for other people, so it is quoted for any shell.
std::string opening_command(const State& state);
// The command line that makes this figure, quoted for this system's shells.
std::string figure_command(const State& state, const FigureOptions& options, const std::string& output);

}  // namespace wg
