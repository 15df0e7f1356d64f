#include "ui/export/headless.h"

#include "core/text.h"
#include "ui/screen/screen.h"

namespace wg {

Headless::Headless(Session* session, Extent display_size, float scale)
    : size(display_size), ui_(session, painter_) {
    ui_.scale = scale;
    ImGui::GetIO().BackendFlags |=
        ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
}

void Headless::frame(const Draw& draw) {
    ui_.make_current();
    ImGui::GetIO().DisplaySize = ImVec2(size.width, size.height);
    ImGui::GetIO().DeltaTime = 1.0F / 60;
    painter_.begin_frame();
    ui_.begin_frame();
    draw(ui_);
    ui_.end_frame();
    painter_.take_font_textures(*ImGui::GetDrawData());
}

void Headless::settle(const Draw& draw) {
    constexpr int frames = 4;
    for (int i = 0; i < frames; ++i) frame(draw);
}

Image Headless::image(std::optional<Color> background) {
    ui_.make_current();
    return painter_.paint(*ImGui::GetDrawData(), size, background.value_or(ui_.theme->page));
}

void wait_for_views(Session& session) {
    session.wait();
    session.rethrow_opening_error();
    if (session.link() != nullptr && !session.link()->why_lost().empty())
        say(std::exchange(session.message, {}).text);
    for (const Message& message : {session.message, session.panel_message}) {
        if (message.is_error) throw DeviceError("{}", message.text);
    }
    for (const ViewPtr& view : {session.results().main, session.results().panel}) {
        if (view && !view->problem.empty()) throw InputError("{}", view->problem);
    }
    session.message = {};
}

Image render_window(Session& session, Display display, Extent size, float scale) {
    const Extent pixels{static_cast<int>(size.width * scale), static_cast<int>(size.height * scale)};
    Headless window(&session, pixels, scale);
    window.ui().display = std::move(display);
    fit_to_window(window.ui(), pixels, scale);
    Screen screen;
    window.settle([&](Ui& ui) { screen.draw(ui); });
    return window.image();
}

}  // namespace wg
