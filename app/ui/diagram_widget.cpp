#include "ui/diagram_widget.h"

#include "ui/widgets.h"

namespace wg {
namespace {

struct Placing {
    ImVec2 origin;
    float unit;

    // On whole pixels, so that equal gaps look equal and edges stay sharp.
    ImRect of(const Box& box) const {
        const ImVec2 half(0.5F, 0.5F);
        return {ImFloor(origin + ImVec2(box.x, box.y) * unit + half),
                ImFloor(origin + ImVec2(box.x + box.width, box.y + box.height) * unit + half)};
    }
};

void draw_shape(Canvas& canvas, const Shape& shape, const Placing& placing) {
    constexpr float smallest_text = 10;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect box = placing.of(shape.box);
    const float thickness = std::max(1.0F, std::round(shape.stroke_width * placing.unit));
    if (shape.is_line) {
        list.AddLine(box.Min, box.Max, canvas.color(shape.stroke), thickness);
        return;
    }
    list.AddRectFilled(box.Min, box.Max, canvas.color(shape.fill), shape.rounding * placing.unit);
    list.AddRect(box.Min, box.Max, canvas.color(shape.stroke), shape.rounding * placing.unit, 0, thickness);
    const TextStyle style{Face::regular, shape.text_size * placing.unit / canvas.scale};
    if (!shape.text.empty() && style.size >= smallest_text)
        canvas.text_in(box, style, shape.text_paint, shape.text, shape.align);
}

bool takes_mouse(const Shape& shape) {
    return !shape.tooltip.empty() || !shape.on_click.empty() || !shape.lights.empty();
}

}  // namespace

void draw_diagram(Canvas& canvas, const Diagram& diagram, const ImRect& box) {
    const float unit = std::min(box.GetWidth() / diagram.size.x, box.GetHeight() / diagram.size.y);
    const Placing placing{{box.GetCenter().x - diagram.size.x * unit / 2, box.Min.y}, unit};
    const bool clicked = hit_area(canvas, diagram.id, box, 0);
    const bool has_mouse = ImGui::IsItemHovered();
    const Shape* hovered = nullptr;
    for (const Shape& shape : diagram.shapes) {
        draw_shape(canvas, shape, placing);
        if (!takes_mouse(shape)) continue;
        if (shape.tag >= 0)
            canvas.log.items[fmt::format("{}/{}", diagram.id, shape.tag)] = placing.of(shape.box);
        if (has_mouse && placing.of(shape.box).Contains(ImGui::GetMousePos())) hovered = &shape;
    }
    if (hovered == nullptr) return;
    for (const Shape& shape : diagram.shapes) {
        if (std::ranges::count(hovered->lights, shape.tag) == 0) continue;
        const ImRect lit = inset(placing.of(shape.box), {-1, -1});
        ImGui::GetWindowDrawList()->AddRect(lit.Min, lit.Max, canvas.color(Ink::text), 0, 0, canvas.px(2));
        canvas.log.items[fmt::format("{}/lit/{}", diagram.id, shape.tag)] = lit;
    }
    show_tooltip(canvas, hovered->tooltip);
    if (hovered->on_click.empty()) return;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (clicked) canvas.session.set(hovered->on_click);
}

}  // namespace wg
