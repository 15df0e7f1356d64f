#include "window/monitors.h"

#include <algorithm>
#include <span>

#include "window/glfw.h"

namespace wg {

GLFWmonitor* monitor_under(GLFWwindow* window) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    if (count == 1) return monitors[0];
    if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) return nullptr;
    Pixel corner;
    Extent size;
    glfwGetWindowPos(window, &corner.x, &corner.y);
    glfwGetWindowSize(window, &size.width, &size.height);
    const Pixel middle{corner.x + size.width / 2, corner.y + size.height / 2};
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        Pixel at;
        glfwGetMonitorPos(monitor, &at.x, &at.y);
        const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
        if (middle.x >= at.x && middle.y >= at.y && middle.x < at.x + mode.width &&
            middle.y < at.y + mode.height)
            return monitor;
    }
    return nullptr;
}

Extent size_on(GLFWmonitor* monitor, Extent size, Extent frame) {
    Extent room;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    float wanted = 1;  // Wayland measures windows in points
    if (glfwGetPlatform() != GLFW_PLATFORM_WAYLAND) glfwGetMonitorContentScale(monitor, &wanted, nullptr);
    const float scale = std::min({wanted, static_cast<float>(room.width - frame.width) / size.width,
                                  static_cast<float>(room.height - frame.height) / size.height});
    if (scale <= 0) return size;
    return {static_cast<int>(size.width * scale), static_cast<int>(size.height * scale)};
}

void centre_on(GLFWmonitor* monitor, GLFWwindow* window, Extent size) {
    Pixel at;
    Extent room;
    glfwGetMonitorWorkarea(monitor, &at.x, &at.y, &room.width, &room.height);
    // Twice, because Windows scales a window and its borders when they reach another monitor.
    for (int pass = 0; pass < 2; ++pass) {
        Pixel before;
        Pixel after;
        glfwGetWindowFrameSize(window, &before.x, &before.y, &after.x, &after.y);
        const Extent fitted = size_on(monitor, size, {before.x + after.x, before.y + after.y});
        glfwSetWindowSize(window, fitted.width, fitted.height);
        glfwSetWindowPos(window, at.x + (room.width - fitted.width + before.x - after.x) / 2,
                         at.y + (room.height - fitted.height + before.y - after.y) / 2);
    }
}

}  // namespace wg
