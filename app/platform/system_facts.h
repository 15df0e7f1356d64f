#pragma once

#include <string>

// What a bug report needs to know about the system.
namespace wg {

// Such as "Windows 11 23H2, build 22631.4317" or "Linux 6.1.0".
std::string operating_system();
// How long a GPU may work on one submission before the system resets it. Empty if each driver decides that.
std::string gpu_time_limit();

}  // namespace wg
