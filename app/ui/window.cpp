#include "ui/window.h"

#include "ui/keepsakes.h"
#include "ui/screen.h"
#include "ui/window_painter.h"

// After the Vulkan and ImGui headers, which decide what these declare.
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>

#include "core/text.h"
#include "lessons/catalogue.h"
#include "platform/system.h"
#include "view/png_file.h"

namespace wg {
namespace {

using GlfwWindow = std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)>;

// Hidden until there is something to show, so that a bad argument gives its error without a flash.
GlfwWindow create_window() {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    // Desktops match these to the entry in their menu.
    for (const int hint : {GLFW_X11_CLASS_NAME, GLFW_X11_INSTANCE_NAME, GLFW_WAYLAND_APP_ID})
        glfwWindowHintString(hint, "warpglass");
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
    glfwSetWindowSizeLimits(window.get(), smallest_window.width, smallest_window.height, GLFW_DONT_CARE,
                            GLFW_DONT_CARE);
    Image icon = read_png(data_path("assets/desktop/warpglass.png"));
    const GLFWimage pixels{icon.size.width, icon.size.height, &icon.values.data()->r};
    if (glfwGetPlatform() == GLFW_PLATFORM_X11) glfwSetWindowIcon(window.get(), 1, &pixels);
    return window;
}

bool has_to_ask(const Opening& opening) {
    return !opening.may_run_code && !opening.document.code_files().empty();
}

class Window {
public:
    explicit Window(const Opening& opening)
        : session_(has_to_ask(opening) ? Document{opening_state(lessons().front())} : opening.document,
                   opening.chosen, opening.remote, glfwPostEmptyEvent),
          window_(create_window()),
          painter_(std::in_place, window_.get()),
          canvas_(&session_, *painter_),
          on_first_picture_(opening.on_first_picture) {
        keepsakes_.load(canvas_);
        if (has_to_ask(opening)) session_.open(opening.document);
        if (opening.theme) canvas_.display.preferences.theme = *opening.theme;
        canvas_.display.is_presenting = opening.presents;
        keepsakes_.overlook_changes(canvas_);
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
        output_ = painter_->attach();
    }

    void run() {
        wait_for_first_view();
        glfwShowWindow(window_.get());
        while (glfwWindowShouldClose(window_.get()) == GLFW_FALSE && !canvas_.display.wants_to_quit) {
            // Nothing is drawn unless something changed: a frame costs a software driver tens of
            // milliseconds.
            const bool working = session_.main_stale_seconds() > 0 || session_.panel_stale_seconds() > 0;
            constexpr double seconds_between_looks = 0.02;  // at a user's source files
            frames_due_ > 0            ? glfwPollEvents()
            : working                  ? glfwWaitEventsTimeout(0.25)
            : session_.watches_files() ? glfwWaitEventsTimeout(seconds_between_looks)
                                       : glfwWaitEvents();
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
        canvas_.scale = scale_for(canvas_.display,
                                  {static_cast<int>(io.DisplaySize.x), static_cast<int>(io.DisplaySize.y)},
                                  monitor_scale / std::max(io.DisplayFramebufferScale.x, 1.0F));
        canvas_.begin_frame();
        screen_.draw(canvas_);
        canvas_.end_frame();
        const bool shown = present(pixels);
        screen_.finish_frame(canvas_);
        if (is_full_screen_ != (canvas_.display.is_presenting || canvas_.display.is_full_screen))
            toggle_full_screen();
        keepsakes_.store(canvas_);
        announce_step();
        if (on_first_picture_ && shown && session_.main().view)
            std::exchange(on_first_picture_, {})(session_);
        if (!shown || canvas_.is_animating) frames_due_ = std::max(frames_due_, 1);
    }

    // A driver that resets the GPU takes the window's device too, and the lecture should go on.
    bool present(Extent pixels) {
        constexpr int most_losses = 3;
        try {
            const bool shown = painter_->present(*ImGui::GetDrawData(), pixels, canvas_.theme->page);
            losses_in_a_row_ = 0;
            return shown;
        } catch (const DeviceLost& error) {
            if (++losses_in_a_row_ == most_losses) throw;
            say(fmt::format("{} The window has opened its device again.", error.what()));
        }
        output_.reset();
        painter_.emplace(window_.get());
        output_ = painter_->attach();
        return false;
    }

    // The terminal stays on the laptop's own screen, so it serves as the speaker's display.
    void announce_step() {
        const Step* step = session_.step();
        if (std::exchange(announced_, step) == step || step == nullptr || step->exercise) return;
        say(fmt::format("\n{} / {}  {}", session_.step_number() + 1, session_.tour()->steps.size(),
                        printable(step->heading())));
        if (!step->answer.empty()) say("Answer: " + printable(step->answer));
        if (!step->notes.empty()) say(printable(step->notes));
    }

    void toggle_full_screen() {
        is_full_screen_ = !is_full_screen_;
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
    std::optional<WindowPainter> painter_;  // never empty for long, and always in this place
    Canvas canvas_;
    std::function<void(Session&)> on_first_picture_;
    std::shared_ptr<void> input_;
    std::shared_ptr<void> output_;
    Screen screen_;
    int frames_due_ = settling_frames;
    int losses_in_a_row_ = 0;
    bool is_full_screen_ = false;
    Keepsakes keepsakes_;
    const Step* announced_ = nullptr;
    Pixel windowed_at_;
    Extent windowed_size_;
};

}  // namespace

bool run_window(const Opening& opening) {
    if (!environment_variable("DISPLAY") && !environment_variable("WAYLAND_DISPLAY")) return false;
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    // X11 first, also under Wayland: it is the one that the window is tested on.
    if (environment_variable("DISPLAY")) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    if (glfwInit() == GLFW_FALSE) return false;
    const std::shared_ptr<void> glfw(nullptr, [](void*) { glfwTerminate(); });
    Window(opening).run();
    return true;
}

}  // namespace wg
