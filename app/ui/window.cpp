#include "ui/window.h"

#include "ui/screen.h"
#include "ui/window_painter.h"

// After the Vulkan and ImGui headers, which decide what these declare.
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>

#include "platform/system.h"

namespace wg {
namespace {

using GlfwWindow = std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)>;

// Hidden until there is something to show, so that a bad argument gives its error without a flash.
GlfwWindow create_window() {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    Extent size = usual_window_size;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        Extent room;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
        const float wanted =
            glfwGetPlatform() == GLFW_PLATFORM_X11 ? ImGui_ImplGlfw_GetContentScaleForMonitor(monitor) : 1;
        const float scale = std::min({wanted, static_cast<float>(room.width) / size.width,
                                      static_cast<float>(room.height) / size.height});
        if (scale > 0) size = {static_cast<int>(size.width * scale), static_cast<int>(size.height * scale)};
    }
    GlfwWindow window(glfwCreateWindow(size.width, size.height, "Warpglass", nullptr, nullptr),
                      glfwDestroyWindow);
    if (!window) {
        const char* reason = "";
        glfwGetError(&reason);
        throw DeviceError("Cannot open a window: {}.", reason != nullptr ? reason : "no reason given");
    }
    glfwSetWindowSizeLimits(window.get(), 800, 450, GLFW_DONT_CARE, GLFW_DONT_CARE);
    return window;
}

class Window {
public:
    Window(const State& state, const Theme& theme)
        : session_(state, glfwPostEmptyEvent),
          window_(create_window()),
          painter_(window_.get()),
          canvas_(session_, painter_) {
        canvas_.theme = &theme;
        glfwSetWindowUserPointer(window_.get(), this);
        glfwSetDropCallback(window_.get(), [](GLFWwindow* window, int count, const char** paths) {
            if (count > 0) of(window).session_.open_file(paths[0]);
            of(window).frames_due_ = settling_frames;
        });
        glfwSetWindowRefreshCallback(window_.get(),
                                     [](GLFWwindow* window) { of(window).frames_due_ = settling_frames; });
        glfwSetFramebufferSizeCallback(
            window_.get(), [](GLFWwindow* window, int, int) { of(window).frames_due_ = settling_frames; });
        ImGui_ImplGlfw_InitForVulkan(window_.get(), true);
        input_ = {nullptr, [](void*) { ImGui_ImplGlfw_Shutdown(); }};
        output_ = painter_.attach();
    }

    void run() {
        wait_for_first_view();
        glfwShowWindow(window_.get());
        while (glfwWindowShouldClose(window_.get()) == GLFW_FALSE && !wants_to_quit_) {
            // Nothing is drawn unless something changed: a frame costs a software driver tens of
            // milliseconds.
            const bool working = session_.main_stale_seconds() > 0 || session_.panel_stale_seconds() > 0;
            frames_due_ > 0 ? glfwPollEvents() : working ? glfwWaitEventsTimeout(0.25) : glfwWaitEvents();
            const bool has_input = ImGui::GetCurrentContext()->InputEventsQueue.Size > 0;
            if (has_input) frames_due_ = settling_frames;
            if (session_.poll() || working) frames_due_ = std::max(frames_due_, 1);
            session_.rethrow_opening_error();
            if (frames_due_ > 0) draw_frame();
        }
    }

private:
    // ImGui shows the effect of a click a frame or two after it.
    static constexpr int settling_frames = 2;

    static Window& of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

    void wait_for_first_view() {
        constexpr double longest_wait = 1;
        while (session_.main_stale_seconds() > 0 && session_.main_stale_seconds() < longest_wait)
            glfwWaitEventsTimeout(0.05);
        session_.poll();
        session_.rethrow_opening_error();
    }

    void draw_frame() {
        --frames_due_;
        Extent pixels;
        glfwGetFramebufferSize(window_.get(), &pixels.width, &pixels.height);
        if (pixels.area() == 0) return;
        ImGui_ImplVulkan_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        // Wayland measures windows in points, and ImGui then scales to pixels by itself.
        const ImGuiIO& io = ImGui::GetIO();
        float monitor_scale = 1;
        glfwGetWindowContentScale(window_.get(), &monitor_scale, nullptr);
        canvas_.scale = scale_for({static_cast<int>(io.DisplaySize.x), static_cast<int>(io.DisplaySize.y)},
                                  monitor_scale / std::max(io.DisplayFramebufferScale.x, 1.0F));
        canvas_.begin_frame();
        screen_.draw(canvas_);
        if (ImGui::IsKeyPressed(ImGuiKey_F11, false)) toggle_full_screen();
        wants_to_quit_ = ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_Q, ImGuiInputFlags_RouteGlobal);
        canvas_.end_frame();
        const bool shown = painter_.present(*ImGui::GetDrawData(), pixels, canvas_.theme->page);
        screen_.finish_frame(canvas_);
        if (!shown || canvas_.is_animating) frames_due_ = std::max(frames_due_, 1);
    }

    void toggle_full_screen() {
        GLFWwindow* window = window_.get();
        if (glfwGetWindowMonitor(window) != nullptr) {
            glfwSetWindowMonitor(window, nullptr, windowed_at_.x, windowed_at_.y, windowed_size_.width,
                                 windowed_size_.height, GLFW_DONT_CARE);
            return;
        }
        glfwGetWindowPos(window, &windowed_at_.x, &windowed_at_.y);
        glfwGetWindowSize(window, &windowed_size_.width, &windowed_size_.height);
        // The monitor that the window is on, which in class is the projector.
        const Pixel middle{windowed_at_.x + windowed_size_.width / 2,
                           windowed_at_.y + windowed_size_.height / 2};
        int count = 0;
        GLFWmonitor** monitors = glfwGetMonitors(&count);
        for (GLFWmonitor* monitor : std::span(monitors, count)) {
            Pixel at;
            glfwGetMonitorPos(monitor, &at.x, &at.y);
            const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
            if (middle.x < at.x || middle.y < at.y || middle.x >= at.x + mode.width ||
                middle.y >= at.y + mode.height)
                continue;
            glfwSetWindowMonitor(window, monitor, 0, 0, mode.width, mode.height, GLFW_DONT_CARE);
            glfwSetWindowAttrib(window, GLFW_AUTO_ICONIFY, GLFW_FALSE);
            return;
        }
    }

    Session session_;
    GlfwWindow window_;
    WindowPainter painter_;
    Canvas canvas_;
    std::shared_ptr<void> input_;
    std::shared_ptr<void> output_;
    Screen screen_;
    int frames_due_ = settling_frames;
    bool wants_to_quit_ = false;
    Pixel windowed_at_;
    Extent windowed_size_;
};

}  // namespace

bool run_window(const State& state, const Theme& theme) {
    if (!environment_variable("DISPLAY") && !environment_variable("WAYLAND_DISPLAY")) return false;
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    // X11 first, also under Wayland: it is the one that the window is tested on.
    if (environment_variable("DISPLAY")) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    if (glfwInit() == GLFW_FALSE) return false;
    const std::shared_ptr<void> glfw(nullptr, [](void*) { glfwTerminate(); });
    Window(state, theme).run();
    return true;
}

}  // namespace wg
