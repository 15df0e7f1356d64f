#include "window/speaker_window.h"

#include "ui/screen/speaker_view.h"
#include "window/glfw.h"

namespace wg {
namespace {

constexpr WindowShape speaker_shape{"Warpglass: speaker's notes", {800, 560}, {480, 360}};

}  // namespace

SpeakerWindow::SpeakerWindow(Ui& main_ui, const NativeWindow& main_window)
    : main_ui_(main_ui),
      window_(speaker_shape),
      ui_(main_ui.session, window_),
      attachment_(window_.attach()) {
    main_ui_.make_current();
    window_.move_away_from(main_window);
    window_.follow_theme(main_ui_.display.preferences.theme);
    glfwShowWindow(window_.handle());
}

SpeakerWindow::~SpeakerWindow() {
    ui_.make_current();
    attachment_.reset();
    main_ui_.make_current();
}

bool SpeakerWindow::is_closed() const {
    return glfwWindowShouldClose(window_.handle()) == GLFW_TRUE;
}

SpeakerWindow::Shown SpeakerWindow::current() const {
    const Session& session = *main_ui_.session;
    const auto elapsed = std::chrono::steady_clock::now() - start_;
    Shown now{.tour = session.tour(),
              .step = session.step_number(),
              .is_hidden = session.is_hidden,
              .seconds = static_cast<int>(elapsed / std::chrono::seconds(1)),
              .preferences = main_ui_.display.preferences};
    glfwGetFramebufferSize(window_.handle(), &now.size.width, &now.size.height);
    return now;
}

bool SpeakerWindow::update() {
    constexpr int settling_frames = 2;
    ui_.make_current();
    const bool has_input = ImGui::GetCurrentContext()->InputEventsQueue.Size > 0;
    if (has_input) frames_due_ = settling_frames;
    if (std::exchange(shown_, current()) != current() || frames_due_ > 0) draw_frame();
    main_ui_.make_current();
    return has_input || frames_due_ > 0;
}

void SpeakerWindow::draw_frame() {
    frames_due_ = std::max(frames_due_ - 1, 0);
    if (shown_.size.area() == 0) return;
    window_.follow_theme(shown_.preferences.theme);
    window_.begin_frame();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ui_.display.preferences = shown_.preferences;
    // A little larger than the main window's text, since the speaker stands.
    ui_.scale = 1.25F * std::min(size.x / speaker_shape.size.width, size.y / speaker_shape.size.height);
    ui_.begin_frame();
    keyboard_.run_commands(main_ui_);
    if (draw_speaker_view(ui_, {{0, 0}, size}, shown_.seconds)) start_ = std::chrono::steady_clock::now();
    ui_.end_frame();
    if (!window_.present(*ImGui::GetDrawData(), shown_.size, ui_.theme->page) || ui_.is_animating)
        frames_due_ = std::max(frames_due_, 1);
}

}  // namespace wg
