#include "window/native_window.h"

#include <imgui_impl_glfw.h>

#include <span>
#include <utility>

#include "core/text.h"
#include "devices/device.h"
#include "window/glfw.h"
#include "window/monitors.h"
#include "window/vulkan_painter.h"
#include "window/window_system.h"

namespace wg {
namespace {

std::shared_ptr<GLFWwindow> create_window(const WindowShape& shape, int api) {
    glfwWindowHint(GLFW_CLIENT_API, api);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const Extent size = monitor != nullptr ? size_on(monitor, shape.size) : shape.size;
    std::shared_ptr<GLFWwindow> window(
        glfwCreateWindow(size.width, size.height, shape.title, nullptr, nullptr), glfwDestroyWindow);
    if (!window) {
        const char* reason = "";
        glfwGetError(&reason);
        throw DeviceError("Cannot open a window: {}.", reason != nullptr ? reason : "no reason given");
    }
    glfwSetWindowSizeLimits(window.get(), shape.smallest.width, shape.smallest.height, GLFW_DONT_CARE,
                            GLFW_DONT_CARE);
    prepare_new_window(window.get(), shape.size);
    return window;
}

}  // namespace

NativeWindow::NativeWindow(const WindowShape& shape)
    : shape_(shape), window_(create_window(shape, GLFW_NO_API)) {
    open_painter(true);
}

void NativeWindow::open_painter(bool may_replace_window) {
    painter_.reset();  // a window can have only one swapchain
    try {
        painter_ = VulkanPainter::open(handle(), failed_);
    } catch (const DeviceError& no_vulkan) {
        const SparePainter spare = spare_painter();
        const bool needs_new_window = spare.client_api != GLFW_NO_API;
        if (needs_new_window && !may_replace_window) throw;
        try {
            if (needs_new_window) window_ = create_window(shape_, spare.client_api);
            painter_ = spare.open(handle(), failed_);
        } catch (const DeviceError& no_spare) {
            throw DeviceError("{} 'warpglass shot' needs neither.\nVulkan: {}\n{}: {}", spare.advice,
                              no_vulkan.what(), spare.name, no_spare.what());
        }
    }
}

std::shared_ptr<void> NativeWindow::attach() {
    attachment_ = painter_->attach();
    ImGui_ImplGlfw_InitForOther(handle(), true);
    return {nullptr, [this](void*) {
                attachment_.reset();
                ImGui_ImplGlfw_Shutdown();
            }};
}

void NativeWindow::begin_frame() {
    painter_->begin_frame();
    ImGui_ImplGlfw_NewFrame();
}

// A GPU reset also loses the window's device. Reopen it, so that the lecture can continue.
bool NativeWindow::present(ImDrawData& frame, Extent size, Color background) {
    constexpr int most_losses = 3;
    try {
        const bool shown = painter_->present(frame, size, background);
        losses_in_a_row_ = 0;
        return shown;
    } catch (const DeviceError& error) {
        if (dynamic_cast<const DeviceLost*>(&error) == nullptr || ++losses_in_a_row_ == most_losses) {
            failed_.insert(painter_->device());
            losses_in_a_row_ = 0;
        }
        say(fmt::format("{} The window is opening {}.", error.what(),
                        failed_.contains(painter_->device()) ? "another device" : "its device again"));
    }
    attachment_.reset();
    open_painter(false);
    attachment_ = painter_->attach();
    return false;
}

void NativeWindow::follow_theme(ThemeKind theme) {
    const bool is_dark = theme != ThemeKind::light;
    if (std::exchange(is_dark_, is_dark) != is_dark) set_dark_title_bar(handle(), is_dark);
}

void NativeWindow::move_away_from(const NativeWindow& other) const {
    if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) return;
    const GLFWmonitor* taken = monitor_under(other.handle());
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        if (monitor != taken) return centre_on(monitor, handle(), shape_.size);
    }
}

void NativeWindow::set_full_screen(bool wanted) {
    if (std::exchange(is_full_screen_, wanted) == wanted) return;
    GLFWwindow* window = handle();
    if (glfwGetWindowMonitor(window) != nullptr) {
        glfwSetWindowMonitor(window, nullptr, windowed_at_.x, windowed_at_.y, windowed_size_.width,
                             windowed_size_.height, GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(window, &windowed_at_.x, &windowed_at_.y);
    glfwGetWindowSize(window, &windowed_size_.width, &windowed_size_.height);
    if (GLFWmonitor* monitor = wanted ? monitor_under(window) : nullptr) {
        // Any other mode or refresh rate would make a projector go dark while it adjusts.
        const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
        glfwSetWindowMonitor(window, monitor, 0, 0, mode.width, mode.height, mode.refreshRate);
        glfwSetWindowAttrib(window, GLFW_AUTO_ICONIFY, GLFW_FALSE);
        prepare_full_screen(window);
        return;
    }
    // If the monitor is unknown, maximise instead: the desktop chooses the right monitor.
    glfwSetWindowAttrib(window, GLFW_DECORATED, wanted ? GLFW_FALSE : GLFW_TRUE);
    wanted ? glfwMaximizeWindow(window) : glfwRestoreWindow(window);
}

}  // namespace wg
