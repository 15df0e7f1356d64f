#pragma once

#include "core/image.h"

struct GLFWmonitor;
struct GLFWwindow;

namespace wg {

// Returns null if the window's middle is on no monitor, or if that is unknown: Wayland hides positions.
GLFWmonitor* monitor_under(GLFWwindow* window);

// Multiplies the size by the monitor's scale, as far as it fits. `frame` is what the borders add.
Extent size_on(GLFWmonitor* monitor, Extent size, Extent frame = {});

// Gives the window its size_on() the monitor, and puts it in the middle.
void centre_on(GLFWmonitor* monitor, GLFWwindow* window, Extent size);

}  // namespace wg
