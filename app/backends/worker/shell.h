#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Commands that the user gives as a line of text, such as --remote's.
namespace wg {

// Returns the arguments that run a command line, so that everything it starts ends when this process does.
// Programs such as ssh would not notice by themselves.
std::vector<std::string> supervised_command(const std::string& line);

// On POSIX that takes a supervisor, `warpglass worker shell:LINE`. If `argument` asks for one, this runs the
// line and exits with its status.
void supervise_if_asked(const std::string& argument);

// The ssh that a command line would run.
std::optional<std::filesystem::path> find_ssh();
std::string how_to_install_ssh();

}  // namespace wg
