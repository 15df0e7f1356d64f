#pragma once

#include "window/window_painter.h"

namespace wg {

// For machines with no Vulkan driver that can draw the window. The window must have an OpenGL 3 context.
std::unique_ptr<WindowPainter> open_opengl_painter(GLFWwindow* window);

}  // namespace wg
