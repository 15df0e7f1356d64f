#include "window/window.h"

#include "core/text.h"
#include "documents/course.h"
#include "platform/browser.h"
#include "ui/screen/saved_preferences.h"
#include "ui/screen/screen.h"
#include "window/glfw.h"
#include "window/image_clipboard.h"
#include "window/native_window.h"
#include "window/speaker_window.h"
#include "window/type_ahead.h"
#include "window/window_system.h"

namespace wg {
namespace {

bool has_to_ask(const WindowOptions& options) {
    return !options.may_run_code && !options.document.code_files().empty();
}

class Window {
public:
    explicit Window(const WindowOptions& options)
        : session_(has_to_ask(options) ? Document{opening_state(*course_order().front(), options.chosen)}
                                       : options.document,
                   options.backends, {options.chosen, glfwPostEmptyEvent}),
          window_({"Warpglass", usual_window_size, smallest_window}),
          ui_(&session_, window_),
          on_first_picture_(options.on_first_picture) {
        saved_preferences_.load(ui_);
        if (has_to_ask(options)) session_.open(options.document);
        if (options.theme) ui_.display.preferences.theme = *options.theme;
        const LinkOptions link = options.document.link.value_or(LinkOptions());
        ui_.display.is_presenting = options.presents || link.presents;
        ui_.display.shows_explanation = link.explains;
        saved_preferences_.mark_as_saved(ui_);
        glfwSetWindowUserPointer(window_.handle(), this);
        glfwSetDropCallback(window_.handle(), [](GLFWwindow* window, int count, const char** paths) {
            if (count > 0) of(window).session_.open_file(paths[0]);
            of(window).frames_due_ = settling_frames;
        });
        glfwSetWindowRefreshCallback(window_.handle(),
                                     [](GLFWwindow* window) { of(window).frames_due_ = settling_frames; });
        glfwSetFramebufferSizeCallback(
            window_.handle(), [](GLFWwindow* window, int, int) { of(window).frames_due_ = settling_frames; });
        glfwSetWindowContentScaleCallback(window_.handle(), [](GLFWwindow* window, float, float) {
            of(window).frames_due_ = settling_frames;
        });
        attachment_ = window_.attach();
        ImGui::GetPlatformIO().Platform_OpenInShellFn = [](ImGuiContext*, const char* address) {
            open_in_browser(address);
            return true;
        };
    }

    void run() {
        wait_for_first_view();
        window_.follow_theme(ui_.display.preferences.theme);
        glfwShowWindow(window_.handle());
        while (glfwWindowShouldClose(window_.handle()) == GLFW_FALSE && !ui_.display.wants_to_quit) {
            const bool was_working = is_working();
            handle_events([&] { wait_for_events(was_working); }, [&] { update(is_working()); });
            update(was_working);
        }
    }

private:
    // ImGui shows the effect of a click a frame or two after it.
    static constexpr int settling_frames = 2;

    static Window& of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

    bool is_working() const {
        return session_.main_stale_seconds() > 0 || session_.panel_stale_seconds() > 0;
    }

    void wait_for_events(bool working) const {
        constexpr double seconds_between_looks = 0.02;  // polling interval for user source files
        frames_due_ > 0            ? glfwPollEvents()
        : working                  ? glfwWaitEventsTimeout(0.25)
        : session_.watches_files() ? glfwWaitEventsTimeout(seconds_between_looks)
        : speaker_                 ? glfwWaitEventsTimeout(0.25)
                                   : glfwWaitEvents();
    }

    // Nothing is drawn unless something changed: a frame costs a software driver tens of milliseconds.
    void update(bool working) {
        const bool has_input = ImGui::GetCurrentContext()->InputEventsQueue.Size > 0;
        if (has_input) frames_due_ = settling_frames;
        if (session_.poll() || working) frames_due_ = std::max(frames_due_, 1);
        session_.rethrow_opening_error();
        if (frames_due_ > 0) draw_frame();
        update_speaker_window();
    }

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
        glfwGetFramebufferSize(window_.handle(), &pixels.width, &pixels.height);
        if (pixels.area() == 0) return;
        window_.begin_frame();
        // Wayland measures windows in points, and ImGui then scales to pixels by itself.
        const ImGuiIO& io = ImGui::GetIO();
        float monitor_scale = 1;
        glfwGetWindowContentScale(window_.handle(), &monitor_scale, nullptr);
        fit_to_window(ui_, {static_cast<int>(io.DisplaySize.x), static_cast<int>(io.DisplaySize.y)},
                      monitor_scale / std::max(io.DisplayFramebufferScale.x, 1.0F));
        type_ahead_.start_frame([&] { ui_.begin_frame(); });
        screen_.draw(ui_);
        ui_.end_frame();
        const bool shown = window_.present(*ImGui::GetDrawData(), pixels, ui_.theme->page);
        screen_.finish_frame(ui_);
        if (clipboard_.take_from(ui_)) frames_due_ = settling_frames;
        window_.follow_theme(ui_.display.preferences.theme);
        window_.set_full_screen(ui_.display.is_presenting || ui_.display.is_full_screen);
        saved_preferences_.store(ui_);
        announce_step();
        if (on_first_picture_ && shown && session_.main().view)
            std::exchange(on_first_picture_, {})(session_);
        if (!shown || ui_.is_animating) frames_due_ = std::max(frames_due_, 1);
    }

    void update_speaker_window() {
        bool& is_wanted = ui_.display.has_speaker_window;
        if (speaker_ && speaker_->is_closed()) is_wanted = false;
        try {
            if (is_wanted && !speaker_) speaker_.emplace(ui_, window_);
            if (is_wanted && speaker_->update()) frames_due_ = settling_frames;
        } catch (const DeviceError& error) {
            is_wanted = false;
            session_.message = {fmt::format("The speaker's window has closed. {}", error.what()), true};
            frames_due_ = settling_frames;
        }
        if (!is_wanted) speaker_.reset();
        ui_.make_current();
    }

    // The terminal stays on the laptop's screen during a lecture, so it shows the speaker's notes.
    void announce_step() {
        const Step* step = session_.step();
        if (std::exchange(announced_, step) == step || step == nullptr || step->exercise) return;
        say(fmt::format("\n{} / {}  {}", session_.step_number() + 1, session_.tour()->steps.size(),
                        printable(step->heading())));
        if (!step->answer.empty()) say("Answer: " + printable(step->answer));
        if (!step->notes.empty()) say(printable(step->notes));
    }

    Session session_;
    NativeWindow window_;
    Ui ui_;
    std::function<void(Session&)> on_first_picture_;
    std::shared_ptr<void> attachment_;
    TypeAhead type_ahead_;
    Screen screen_;
    ImageClipboard clipboard_{put_on_clipboard};
    std::shared_ptr<void> system_dialog_ = use_system_dialog(file_dialog_over(window_.handle()));
    int frames_due_ = settling_frames;
    SavedPreferences saved_preferences_;
    const Step* announced_ = nullptr;
    std::optional<SpeakerWindow> speaker_;
};

}  // namespace

bool run_window(const WindowOptions& options) {
    const auto display = connect_to_display();
    if (!display) return false;
    Window(options).run();
    return true;
}

}  // namespace wg
