#include "window/window_system.h"

#include <utility>

#include "platform/system.h"
#include "view/png_file.h"
#include "window/glfw.h"
#include "window/posix/opengl_painter.h"
#include "window/posix/wayland_clipboard.h"
#include "window/posix/x11_clipboard.h"

namespace wg {

std::optional<std::shared_ptr<void>> connect_to_display() {
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    // Prefer X11, even in a Wayland session, because the window is tested on X11.
    for (const auto& [variable, platform] :
         {std::pair("DISPLAY", GLFW_PLATFORM_X11), {"WAYLAND_DISPLAY", GLFW_PLATFORM_WAYLAND}}) {
        glfwInitHint(GLFW_PLATFORM, platform);
        if (!environment_variable(variable) || glfwInit() == GLFW_FALSE) continue;
        // Desktops use these names to match the window to its menu entry.
        for (const int hint : {GLFW_X11_CLASS_NAME, GLFW_X11_INSTANCE_NAME, GLFW_WAYLAND_APP_ID})
            glfwWindowHintString(hint, "warpglass");
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        return std::shared_ptr<void>(nullptr, [](void*) { glfwTerminate(); });
    }
    return std::nullopt;
}

SparePainter spare_painter() {
    return {"OpenGL", GLFW_OPENGL_API,
            "The window needs a driver for Vulkan 1.3 or OpenGL 3. Install your GPU's, or Mesa's (on Debian "
            "and Ubuntu, mesa-vulkan-drivers).",
            [](GLFWwindow* window, FailedDevices&) { return open_opengl_painter(window); }};
}

void prepare_new_window(GLFWwindow* window, Extent /*size*/) {
    Image icon = read_png(data_path("assets/desktop/warpglass.png"));
    const GLFWimage pixels{icon.size.width, icon.size.height, &icon.values.data()->r};
    if (glfwGetPlatform() == GLFW_PLATFORM_X11) glfwSetWindowIcon(window, 1, &pixels);
}

// The window manager stacks the windows and draws their title bars.
void prepare_full_screen(GLFWwindow* /*window*/) {}
void set_dark_title_bar(GLFWwindow* /*window*/, bool /*is_dark*/) {}

void handle_events(const std::function<void()>& wait, const std::function<void()>& /*meanwhile*/) {
    wait();
}

std::shared_ptr<void> put_on_clipboard(std::string png) {
    if (glfwGetPlatform() == GLFW_PLATFORM_X11) return offer_on_x11_clipboard(std::move(png));
    copy_with_wl_copy(png);
    return nullptr;
}

FileDialog file_dialog_over(GLFWwindow* /*window*/) {
    return {};
}

}  // namespace wg
