#include "ui/blocks/text_block.h"

#include "ui/kit/widgets.h"

namespace wg {
namespace {

// Only a real window has a function that opens web pages.
void show_web_page(Session& session, const std::string& address) {
    const auto open_page = ImGui::GetPlatformIO().Platform_OpenInShellFn;
    session.attempt([&] {
        if (open_page != nullptr && open_page(ImGui::GetCurrentContext(), address.c_str()))
            session.message = {fmt::format("Opening {} in your browser.", address)};
    });
}

void follow(Ui& ui, const Action& action) {
    if (!action.web_page.empty()) return show_web_page(*ui.session, action.web_page);
    if (!action.term.empty()) {
        ui.interaction.term_to_show = action.term;
        return;
    }
    ui.session->perform(action);
}

// Without a real GPU, choosing `auto` leads to none.
bool leads_nowhere(const Ui& ui, const Action& action) {
    const Abilities& abilities = ui.display.abilities;
    return (!abilities.has_live_devices && action.graphics == "auto") ||
           (!abilities.compiles && !action.runs_main.empty());
}

// Underlines each link, on every line that it spans.
void draw_links_within(Ui& ui, const Text& text, ImVec2 origin, float width, TextStyle style) {
    const float pitch = line_pitch(ui, style);
    for (const std::string_view line : wrapped(ui, style, text.text, width)) {
        const size_t start = offset_in(text.text, line);
        const auto x_of = [&](size_t at) {
            return origin.x + ui.width_of(style, line.substr(0, std::max(at, start) - start));
        };
        for (const auto& [at, action] : text.links) {
            const ImRect box(x_of(at), origin.y, x_of(at + action.label.size()), origin.y + pitch);
            if (box.GetWidth() <= 0) continue;
            ImGui::PushID(static_cast<int>(origin.y));
            if (hit_area(ui, at < start ? action.label + " (end)" : action.label, box)) follow(ui, action);
            ImGui::PopID();
            if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            if (!action.web_page.empty()) tooltip(ui, action.web_page);
            ui.fill({box.Min.x, box.Max.y - ui.px(2), box.Max.x, box.Max.y}, Ink::accent);
        }
        origin.y += pitch;
    }
}

float draw_text_card(Ui& ui, const Text& text, ImVec2 origin, float width, bool with_links) {
    constexpr TextStyle title_style{Face::bold, styles::body.size};
    const ImVec2 padding = ui.display.is_presenting ? ui.px(8, 4) : ui.px(12, 8);
    const float inner = width - 2 * padding.x;
    const bool has_links = with_links && !ui.is_figure() && !text.actions.empty();
    const float height = 2 * padding.y + paragraph_height(ui, title_style, text.title, inner) +
                         paragraph_height(ui, styles::small, text.text, inner) +
                         (has_links ? line_pitch(ui, styles::small) : 0);
    const ImRect card(origin, origin + ImVec2(width, height));
    ui.fill(card, text.ink, 8, 0.1F);
    ui.outline(card, text.ink, 8, ui.px(1));
    ImVec2 at = origin + padding;
    at.y += draw_paragraph(ui, at, inner, title_style, text.ink, text.title);
    at.y += draw_paragraph(ui, at, inner, styles::small, Ink::text, text.text);
    if (has_links) draw_text_block(ui, {.actions = text.actions}, at, inner);
    return height;
}

}  // namespace

float draw_text_block(Ui& ui, const Text& text, ImVec2 origin, float width, bool with_links) {
    if (!text.title.empty()) return draw_text_card(ui, text, origin, width, with_links);
    const TextStyle style = text.is_prose ? styles::body : styles::small;
    const float height = draw_paragraph(ui, origin, width, style, text.ink, text.text);
    if (!with_links || ui.is_figure()) return height;
    if (!text.links.empty()) draw_links_within(ui, text, origin, width, style);
    if (text.actions.empty()) return height;
    const float pitch = line_pitch(ui, style);
    const float above = std::max(height - pitch, 0.0F);
    Flow flow(origin + ImVec2(0, above), width, ui.px(8, 0));
    if (height > 0) flow.place({ui.measure(style, wrapped(ui, style, text.text, width).back()).x, pitch});
    for (const Action& action : text.actions) {
        if (leads_nowhere(ui, action)) continue;
        if (link(ui, action.label, flow.place({ui.measure(style, action.label).x, pitch}), action.label,
                 style))
            follow(ui, action);
    }
    return above + flow.height();
}

}  // namespace wg
