#pragma once

#include <string>
#include <vector>

#include "core/paths.h"

// Writes Warpglass's commands for a user to paste.
//
// No quoting of ", $, ` or % means the same to cmd, PowerShell 5 and PowerShell 7. So for Windows such a
// character is written as its code, {U+0022}, and the command ends in --escaped.
namespace wg {

enum class Shell {
    posix,
    windows,  // cmd and PowerShell
    any       // all of these
};
constexpr Shell own_shell = has_windows_paths ? Shell::windows : Shell::posix;

constexpr const char* escaped_flag = "--escaped";

std::string command_line(const std::vector<std::string>& words, Shell shell = own_shell);

// If --escaped is among the words, turns their codes back into characters.
std::vector<std::string> without_escapes(std::vector<std::string> words);

}  // namespace wg
