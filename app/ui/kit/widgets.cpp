#include "ui/kit/widgets.h"

#include <imgui_stdlib.h>

#include "ui/kit/paragraph.h"
#include "view/palette.h"

#include "ui/kit/dialog_log.h"

namespace wg {

ImRect Flow::place(ImVec2 size) {
    if (next_.x > origin_.x && size.x > room_in_line()) next_ = {origin_.x, bottom_ + gap_.y};
    const ImRect box(next_, next_ + size);
    next_.x = box.Max.x + gap_.x;
    bottom_ = std::max(bottom_, box.Max.y);
    return box;
}

ImRect cut_left(ImRect& box, float width) {
    box.Min.x += width;
    return {box.Min.x - width, box.Min.y, box.Min.x, box.Max.y};
}

ImRect cut_right(ImRect& box, float width) {
    box.Max.x -= width;
    return {box.Max.x, box.Min.y, box.Max.x + width, box.Max.y};
}

ImRect cut_top(ImRect& box, float height) {
    box.Min.y += height;
    return {box.Min.x, box.Min.y - height, box.Max.x, box.Min.y};
}

ImRect cut_bottom(ImRect& box, float height) {
    box.Max.y -= height;
    return {box.Min.x, box.Max.y, box.Max.x, box.Max.y + height};
}

ImRect inset(ImRect box, ImVec2 margin) {
    box.Expand(-margin);
    return box;
}

bool hit_area(Canvas& canvas, const std::string& id, const ImRect& box, ImGuiButtonFlags flags) {
    ImGui::SetCursorScreenPos(box.Min);
    const bool clicked = ImGui::InvisibleButton(id.c_str(), ImMax(box.GetSize(), {1, 1}), flags);
    canvas.note_item(id, box);
    log_dialog_button(id, box);
    return canvas.is_activated(id) || clicked;
}

void show_tooltip(Canvas& canvas, std::string_view text) {
    if (text.empty() || !ImGui::BeginTooltip()) return;
    const float width = std::min(canvas.px(380), canvas.measure(styles::small, text).x + canvas.px(4));
    ImGui::Dummy(
        {width, draw_paragraph(canvas, ImGui::GetCursorScreenPos(), width, styles::small, Ink::text, text)});
    ImGui::EndTooltip();
}

void tooltip(Canvas& canvas, std::string_view text) {
    // A finger points only to tap, and the tip would then stay over what the tap did.
    if (ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen) return;
    if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) show_tooltip(canvas, text);
}

ImVec2 button_size(const Canvas& canvas, std::string_view label) {
    return {
        std::max(canvas.measure(styles::body, label).x + canvas.px(canvas.display.is_presenting ? 14 : 20),
                 canvas.control_height()),
        canvas.control_height()};
}

bool button(Canvas& canvas, const std::string& id, const ImRect& box, std::string_view label, Look look) {
    const bool clicked = hit_area(canvas, id, box);
    if (look == Look::selected) log_dialog_selection();
    const Theme& theme = *canvas.theme;
    const Color fill = look == Look::selected   ? theme.accent
                       : ImGui::IsItemHovered() ? theme.button_hovered
                                                : theme.button;
    canvas.fill(box, fill, 6);
    const Color text = look == Look::selected ? text_color_on(fill)
                       : look == Look::dimmed ? mix(theme.muted, fill, 0.45F)
                                              : theme.text;
    canvas.text_in(inset(box, canvas.px(3, 0)), styles::body, text, label, Align::center);
    return clicked;
}

bool link(Canvas& canvas, const std::string& id, const ImRect& box, std::string_view label, TextStyle style) {
    const bool clicked = hit_area(canvas, id, box);
    canvas.text_in(box, style, Ink::accent, label);
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        const float baseline = box.GetCenter().y + canvas.px(style.size / 2);
        canvas.fill({box.Min.x, baseline - 1, box.Max.x, baseline}, Ink::accent);
    }
    return clicked;
}

bool row(Canvas& canvas, const std::string& id, const ImRect& box, std::string_view label, Look look) {
    const bool clicked = hit_area(canvas, id, box);
    if (look == Look::selected) log_dialog_selection();
    if (look == Look::selected || ImGui::IsItemHovered()) {
        canvas.fill(box, look == Look::selected ? canvas.theme->selection : canvas.theme->button, 6);
    }
    canvas.text_in(inset(box, canvas.px(10, 0)), styles::body, look == Look::dimmed ? Ink::muted : Ink::text,
                   label);
    if (ImGui::IsItemHovered()) canvas.pointed.reset();  // a glossary tooltip would cover the next rows
    return clicked;
}

bool menu_row(Canvas& canvas, const std::string& id, float width, std::string_view label, Look look) {
    const bool clicked =
        row(canvas, id, next_box(width_in_menu(width), canvas.control_height()), label, look);
    if (look == Look::selected) ImGui::SetItemDefaultFocus();
    if (clicked) ImGui::CloseCurrentPopup();
    return clicked;
}

ImRect next_box(float width, float height) {
    const ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const ImVec2 at(window.DC.CursorStartPos.x, window.DC.CursorMaxPos.y);
    ImGui::SetCursorScreenPos(at);
    ImGui::Dummy({width, height});
    return {at, at + ImVec2(width, height)};
}

void draw_scrolling(Canvas& canvas, const char* id, const ImRect& box,
                    const std::function<void(ImRect&)>& draw, ImVec2 margin) {
    ImGui::SetCursorScreenPos(box.Min);
    ImGui::BeginChild(id, ImMax(box.GetSize(), {1, 1}), ImGuiChildFlags_NavFlattened);
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const ImVec2 origin = window.DC.CursorStartPos;
    // The scroll bar's room is always kept, or its coming would change the layout and so the height.
    const float right = box.Max.x - std::max(margin.x, ImGui::GetStyle().ScrollbarSize + canvas.px(3));
    ImRect rest(origin + margin, {right, FLT_MAX});
    draw(rest);
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({1, 1});
    window.DC.CursorMaxPos.y = rest.Min.y + margin.y;
    canvas.is_animating |= std::abs(window.DC.CursorMaxPos.y - origin.y - window.ContentSize.y) > 1;
    ImGui::EndChild();
}

float width_in_menu(float wanted) {
    const ImGuiStyle& style = ImGui::GetStyle();
    return std::min(wanted,
                    ImGui::GetIO().DisplaySize.x - 2 * style.WindowPadding.x - 2 * style.ScrollbarSize);
}

bool begin_dropdown(Canvas& canvas, const std::string& id, const ImRect& box, std::string_view label) {
    const std::string menu = id + "/menu";
    const bool by_key = canvas.is_activated(id);
    if (by_key) ImGui::SetNavCursorVisible(true);
    if ((box.GetWidth() > 0 && button(canvas, id, box, "")) || by_key) ImGui::OpenPopup(menu.c_str());
    if (box.GetWidth() > 0) {
        ImRect inside = inset(box, canvas.px(canvas.display.is_presenting ? 7 : 10, 0));
        const ImVec2 arrow = cut_right(inside, canvas.px(14)).GetCenter() + canvas.px(2, 0);
        canvas.text_in(inside, styles::body, Ink::text, label);
        ImGui::GetWindowDrawList()->AddTriangleFilled(arrow + canvas.px(-4, -2), arrow + canvas.px(4, -2),
                                                      arrow + canvas.px(0, 3), canvas.color(Ink::muted));
    }
    if (!ImGui::IsPopupOpen(menu.c_str())) return false;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImVec2 pivot(box.Min.x > display.x * 0.55F ? 1 : 0, box.Min.y > display.y * 0.6F ? 1 : 0);
    float x = pivot.x > 0 ? box.Max.x : box.Min.x;
    if (canvas.is_narrow) {
        // A menu that hangs from the same share of its width as of the screen's always fits.
        x = box.GetCenter().x;
        pivot.x = x / display.x;
    }
    ImGui::SetNextWindowPos({x, pivot.y > 0 ? box.Min.y - canvas.px(4) : box.Max.y + canvas.px(4)},
                            ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSizeConstraints(
        {0, 0}, {display.x, (pivot.y > 0 ? box.Min.y : display.y - box.Max.y) - canvas.px(8)});
    return ImGui::BeginPopup(menu.c_str());
}

std::optional<std::string> text_field(Canvas& canvas, const std::string& id, const ImRect& box,
                                      std::string text) {
    ImGui::SetCursorScreenPos(box.Min);
    ImGui::SetNextItemWidth(box.GetWidth());
    if (canvas.is_activated(id)) ImGui::SetKeyboardFocusHere();
    const bool entered = ImGui::InputText(
        ("##" + id).c_str(), &text, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    canvas.note_item(id, box);
    log_dialog_text(box, styles::body, text);
    return entered || ImGui::IsItemDeactivatedAfterEdit() ? std::optional(text) : std::nullopt;
}

ImVec2 badge_size(const Canvas& canvas, const Provenance& provenance) {
    return {canvas.measure(styles::badge, provenance.label()).x + canvas.px(18), canvas.px(22)};
}

std::string label_within(const Canvas& canvas, const Provenance& provenance, float width) {
    constexpr float least_shrunk = 0.85F;
    return provenance.label(canvas.width_of(styles::badge, provenance.label()) *
                                (canvas.display.is_presenting ? 1 : least_shrunk) >
                            width);
}

void badge(Canvas& canvas, ImVec2 at, const Provenance& provenance, const Theme& theme, float widest) {
    const ImRect box(at, at + ImMin(badge_size(canvas, provenance), {widest, FLT_MAX}));
    const Color color = theme.of(provenance.source);
    canvas.fill(box, mix(theme.well, color, 0.1F), 11);
    canvas.outline(box, color, 11, std::max(1.0F, canvas.scale), 0.8F);
    canvas.text_in(inset(box, canvas.px(6, 0)), styles::badge, color,
                   label_within(canvas, provenance, box.GetWidth() - canvas.px(12)), Align::center);
    if (ImGui::IsWindowHovered() && box.Contains(ImGui::GetMousePos()))
        show_tooltip(canvas, provenance.description());
}

std::optional<ImRect> begin_dialog(Canvas& canvas, const std::string& id, std::string_view title,
                                   bool opening, ImVec2 size, bool keeps_escape) {
    if (opening) ImGui::OpenPopup(id.c_str());
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(display / 2, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(ImMin(canvas.px(size.x, size.y * (canvas.is_narrow ? 1.5F : 1)),
                                   display * (canvas.is_narrow ? 1 : 0.94F)));
    if (!ImGui::BeginPopupModal(id.c_str(), nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove))
        return std::nullopt;
    ImGui::GetCurrentContext()->DimBgRatio = 1;  // skip the fade, since frames are drawn on demand
    ImRect box =
        inset(ImGui::GetCurrentWindow()->Rect(), canvas.is_narrow ? canvas.px(12, 10) : canvas.px(22, 18));
    ImRect line = cut_top(box, canvas.control_height());
    if (button(canvas, id + "/close", cut_right(line, line.GetHeight()), "×") ||
        (!keeps_escape && ImGui::IsKeyPressed(ImGuiKey_Escape))) {
        ImGui::CloseCurrentPopup();
    }
    canvas.text_in(line, {Face::bold, 28}, Ink::text, title);
    begin_dialog_log(id, title);
    cut_top(box, canvas.px(12));
    return box;
}

void begin_overlay(const Canvas& canvas, const char* id, ImVec2 at, ImVec2 pivot) {
    ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, canvas.px(1));
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

}  // namespace wg
