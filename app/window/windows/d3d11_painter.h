#pragma once

#include "window/window_painter.h"

namespace wg {

// Opens Direct3D 11 on the GPU, or else on WARP, the software renderer that is part of Windows. It skips
// those in `failed`, and adds those that fail.
std::unique_ptr<WindowPainter> open_d3d11_painter(GLFWwindow* window, FailedDevices& failed);

}  // namespace wg
