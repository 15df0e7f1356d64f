#pragma once

#include <string>

namespace wg {

// Wayland gives the clipboard only in answer to an input event, and GLFW keeps those to itself. So this runs
// wl-copy. Throws DeviceError.
void copy_with_wl_copy(const std::string& png);

}  // namespace wg
