#pragma once

#include <string>
#include <vector>

namespace wg {

// Call this first in main(). It prepares the standard streams, and returns the command line's words in UTF-8,
// beginning with the program's name.
std::vector<std::string> start_program(int count, char** words);

// Whether the program was started from the desktop, so that nobody sees standard error.
bool is_started_from_desktop();

}  // namespace wg
