#include "ui/messages.h"

#include "ui/text_block.h"
#include "ui/widgets.h"

namespace wg {

void draw_progress(Canvas& canvas, const char* id, ImVec2 top_right, double stale_seconds) {
    constexpr double noticeable = 0.2;
    constexpr double long_enough_to_cancel = 1;
    if (stale_seconds < noticeable) return;
    begin_overlay(canvas, id, top_right, {1, 0});
    const bool can_cancel = stale_seconds >= long_enough_to_cancel;
    ImRect line = next_box(canvas.px(can_cancel ? 176 : 80), canvas.px(20));
    if (can_cancel && link(canvas, fmt::format("{}/cancel", id), cut_right(line, canvas.px(52)), "Cancel"))
        canvas.session->cancel();
    canvas.text_in(line, styles::small, Ink::warning,
                   can_cancel ? fmt::format("Working… {:.0f} s", stale_seconds) : "Working…");
    ImGui::End();
}

float draw_message(Canvas& canvas, const std::string& id, Message& message, ImVec2 origin, float width) {
    const float close = canvas.px(24);
    const float height = draw_paragraph(canvas, origin, width - close - canvas.px(8), styles::body,
                                        message.is_error ? Ink::bad : Ink::text, message.text);
    if (button(canvas, id + "/close", {origin + ImVec2(width - close, 0), origin + ImVec2(width, close)},
               "×"))
        message = {};
    return std::max(height, close);
}

void draw_overlay(Canvas& canvas, const ImRect& box, float least_height) {
    Session& session = *canvas.session;
    const Step* step = session.step();
    Message notes;
    if (canvas.display.shows_notes && step != nullptr)
        notes = {step->notes.empty() ? "This step has no notes." : step->notes};
    Message& message = session.message.text.empty() ? notes : session.message;
    if (message.text.empty()) return;
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    ImGui::PushStyleColor(ImGuiCol_Border, canvas.color(message.is_error ? Ink::bad : Ink::accent));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, canvas.color(canvas.theme->page));
    begin_overlay(canvas, "message", {box.GetCenter().x, box.Max.y}, {0.5F, 1});
    ImGui::PopStyleColor(2);
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const float width = box.GetWidth() - 2 * padding.x;
    const float height = draw_message(canvas, "message", message, origin, width);
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({width, std::max(height, least_height - 2 * padding.y)});
    canvas.is_animating |= ImGui::GetWindowHeight() < height + 2 * padding.y - 1;
    ImGui::End();
    if (&message == &notes && notes.text.empty()) canvas.display.shows_notes = false;
}

}  // namespace wg
