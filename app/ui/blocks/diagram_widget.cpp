#include "ui/blocks/diagram_widget.h"

#include "ui/blocks/figure_text.h"
#include "ui/kit/text_sizes.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace {

constexpr float lines_to_a_box = 1.2F;  // letters are shorter than the line height

struct Placing {
    ImVec2 origin;
    float unit;
    float unit_down;       // larger than `unit` if the diagram is stretched
    float least_text = 0;  // of its labels, in a figure or on a small screen

    // Rounds to whole pixels, so that equal gaps look equal and edges stay sharp.
    ImRect of(const Box& box) const {
        const ImVec2 half(0.5F, 0.5F);
        const ImVec2 units(unit, unit_down);
        return {ImFloor(origin + ImVec2(box.x, box.y) * units + half),
                ImFloor(origin + ImVec2(box.x + box.width, box.y + box.height) * units + half)};
    }
};

// Maps (text size, box height) to the size to draw at, so that similar labels get the same size.
using TextSizes = std::map<std::pair<float, float>, float>;

std::pair<float, float> kind_of(const Shape& shape) {
    return {shape.text_size, shape.box.height};
}

// Enlarges text that would be hard to read, as far as all the boxes with the same key allow.
TextSizes text_sizes(const Ui& ui, const std::vector<const Shape*>& shapes, const Placing& placing) {
    const float readable = ui.display.is_presenting ? styles::body.size : styles::badge.size;
    std::vector<const Shape*> texts;
    std::ranges::copy_if(shapes, std::back_inserter(texts),
                         [](const Shape* shape) { return !shape->text.empty() && !shape->has_fine_print; });
    TextSizes sizes;
    for (const Shape* shape : texts) {
        const ImRect box = placing.of(shape->box);
        float width = 0;
        for (const Shape* other : texts) {
            if (other->box == shape->box)
                width += ui.width_of({Face::regular, readable, true}, other->text) + ui.px(6);
        }
        const float fitting = std::min(
            {readable, readable * box.GetWidth() / width, lines_to_a_box * box.GetHeight() / ui.scale});
        float& size = sizes.try_emplace(kind_of(*shape), fitting).first->second;
        size = std::max(std::min(size, fitting), shape->text_size * placing.unit / ui.scale);
    }
    return sizes;
}

void draw_shape(const Ui& ui, const Shape& shape, const Placing& placing) {
    const ImRect box = placing.of(shape.box);
    const float thickness = std::max(1.0F, std::round(shape.stroke_width * placing.unit));
    if (shape.is_line) {
        ui.line(box.Min, box.Max, shape.stroke, thickness);
        return;
    }
    const float rounding = shape.rounding * placing.unit / ui.scale;
    ui.fill(box, shape.fill, rounding);
    // On white paper an empty cell would vanish.
    const bool needs_edge = shape.fill == Paint(Ink::well) && shape.stroke == Paint(Ink::none) &&
                            ui.theme->well == ui.theme->page;
    ui.outline(box, needs_edge ? Ink::faint : shape.stroke, rounding,
               needs_edge ? std::max(1.0F, ui.px(0.7F)) : thickness);
}

void draw_text_on_screen(Ui& ui, const Shape& shape, const Placing& placing, const TextSizes& sizes) {
    // Presenter mode's scale grows with the screen, whose extra pixels can show more.
    const float smallest_text = ui.display.is_presenting ? 12.5F / ui.scale : 10;
    constexpr float smallest_fine_print = 16;  // in pixels
    const ImRect box = placing.of(shape.box);
    const float size =
        shape.has_fine_print ? shape.text_size * placing.unit / ui.scale : sizes.at(kind_of(shape));
    if (size >= smallest_text && (!shape.has_fine_print || size * ui.scale >= smallest_fine_print))
        ui.text_in(box, {Face::regular, size, true}, shape.text_paint, shape.text, shape.align);
}

bool is_label(const Shape& shape) {
    return !shape.text.empty() && !shape.text_is_optional && !shape.has_fine_print;
}

// It does not round to pixels, so that a figure has the same labels at every scale.
bool fits_in_figure(const Ui& ui, const Shape& shape, const Placing& placing, std::string_view text) {
    const float least = placing.least_text;
    // Unfilled boxes are often tight, with free space above and below.
    const float lines = is_label(shape) ? 1.35F : lines_to_a_box;
    return least * ui.scale <= lines * shape.box.height * placing.unit_down &&
           ui.width_of({Face::regular, least, true}, text) * least * ui.scale / ui.px(least) <=
               shape.box.width * placing.unit;
}

bool labels_fit(const Ui& ui, const std::vector<const Shape*>& shapes, const Placing& placing) {
    const auto text_of = [&](const Shape* shape) {
        return std::string(ui.reworded({Face::regular}, shape->text));
    };
    const Shape* before = nullptr;
    for (const Shape* shape : shapes) {
        if (!is_label(*shape)) continue;
        // Two labels may share a box, one at each end.
        const bool shares_box = before != nullptr && before->box == shape->box;
        if (!fits_in_figure(ui, *shape, placing,
                            shares_box ? text_of(before) + "  " + text_of(shape) : shape->text))
            return false;
        before = shape;
    }
    return true;
}

// Returns the least size that the labels are drawn at, or 0 if they do not fit. A small screen wants larger
// ones than a figure, and takes what fits.
float fitting_text(const Ui& ui, const std::vector<const Shape*>& shapes, Placing placing) {
    const float least = least_figure_text(ui);
    for (placing.least_text = ui.is_narrow ? least_narrow_text : least; placing.least_text >= least;
         --placing.least_text) {
        if (labels_fit(ui, shapes, placing)) return placing.least_text;
    }
    return 0;
}

// Of cells of one size, all are numbered or none is.
std::set<std::tuple<float, float, float>> unnumbered_cells(const Ui& ui,
                                                           const std::vector<const Shape*>& shapes,
                                                           const Placing& placing) {
    std::set<std::tuple<float, float, float>> kinds;
    for (const Shape* shape : shapes) {
        if (!shape->text.empty() && !is_label(*shape) && !fits_in_figure(ui, *shape, placing, shape->text))
            kinds.emplace(shape->text_size, shape->box.width, shape->box.height);
    }
    return kinds;
}

void draw_text_in_figure(Ui& ui, const Shape& shape, const Placing& placing, const ImRect& whole) {
    ImRect box = placing.of(shape.box);
    const float least = placing.least_text;
    // A compact form may be enlarged a lot, and its text should still match the page's.
    const float most = is_bare(ui) ? 1.4F * least : FLT_MAX;
    TextStyle style{Face::regular, std::clamp(shape.text_size * placing.unit / ui.scale, least, most), true};
    while (style.size > least && ui.width_of(style, shape.text) > box.GetWidth())
        style.size = std::max(style.size - 0.5F, least);
    // A line that is taller than its box must not stick out of the diagram.
    const float half = ui.line_height(style) / 2;
    box.TranslateY(ImClamp(box.GetCenter().y, whole.Min.y + half, whole.Max.y - half) - box.GetCenter().y);
    // The slack is for rounding, since fits_in_figure() has found room.
    const ImVec2 slack(shape.align == Align::left ? 0 : ui.px(2), shape.align == Align::right ? 0 : ui.px(2));
    ui.text_in({box.Min.x - slack.x, box.Min.y, box.Max.x + slack.y, box.Max.y}, style, shape.text_paint,
               shape.text, shape.align);
}

std::vector<const Shape*> shapes_inside(const Diagram& diagram) {
    std::vector<const Shape*> shapes;
    for (const Shape& shape : diagram.shapes) {
        const Point middle{shape.box.x + shape.box.width / 2, shape.box.y + shape.box.height / 2};
        if (middle.x >= 0 && middle.y >= 0 && middle.x <= diagram.size.x && middle.y <= diagram.size.y)
            shapes.push_back(&shape);
    }
    return shapes;
}

void draw_shapes(Ui& ui, const Diagram& diagram, const std::vector<const Shape*>& shapes, Placing placing) {
    if (ui.is_figure() || ui.is_narrow) placing.least_text = fitting_text(ui, shapes, placing);
    if (placing.least_text > 0) {
        const auto unnumbered = unnumbered_cells(ui, shapes, placing);
        for (const Shape* shape : shapes) {
            draw_shape(ui, *shape, placing);
            if (is_label(*shape) ||
                (!shape->text.empty() &&
                 !unnumbered.contains({shape->text_size, shape->box.width, shape->box.height})))
                draw_text_in_figure(ui, *shape, placing, placing.of({0, 0, diagram.size.x, diagram.size.y}));
        }
        return;
    }
    if (is_bare(ui)) {
        placing.least_text = least_figure_text(ui);
        for (const Shape* shape : shapes) {
            if (is_label(*shape) && !fits_in_figure(ui, *shape, placing, shape->text))
                ui.log.misfits.emplace_back(ui.reworded({Face::regular}, shape->text));
        }
    }
    // Small labels are better than none, so the least size does not hold here.
    const float least = std::exchange(ui.least_text, 0.0F);
    const TextSizes sizes = text_sizes(ui, shapes, placing);
    for (const Shape* shape : shapes) {
        draw_shape(ui, *shape, placing);
        if (!shape->text.empty()) draw_text_on_screen(ui, *shape, placing, sizes);
    }
    ui.least_text = least;
}

bool takes_mouse(const Shape& shape) {
    return !shape.tooltip.empty() || !shape.on_click.empty() || !shape.highlighted_tags.empty();
}

}  // namespace

FigureForm form_for_figure(const Ui& ui, const Diagram& diagram, const Diagram& preferred, float width) {
    FigureForm form{&preferred};
    std::vector<const Diagram*> forms{&preferred};
    for (const Diagram* next = diagram.compact.get(); next != nullptr; next = next->compact.get())
        forms.push_back(next);
    for (const Diagram* next : forms) {
        const float unit = width / next->size.x;
        const std::vector<const Shape*> shapes = shapes_inside(*next);
        form = {next, std::ceil(next->size.y * unit)};
        for (const float stretch : {1.0F, 1.15F, 1.3F}) {
            if ((stretch == 1 || next->may_stretch) &&
                fitting_text(ui, shapes, {{}, unit, stretch * unit}) > 0)
                return {next, std::ceil(next->size.y * unit * stretch), true};
        }
    }
    return form;
}

FigureForm form_for_room(const Ui& ui, const Diagram& diagram, ImVec2 room) {
    constexpr float most_enlarged = 1.15F;
    room = ImMax(room, {1, 1});  // in a tiny window, the margins can be wider than the page
    FigureForm best{&diagram};
    std::pair largest_text(0.0F, -1.0F);  // that fits its box, and that does not
    for (const Diagram* next = &diagram; next != nullptr; next = next->compact.get()) {
        const float unit = std::min({room.x / next->size.x, room.y / next->size.y, most_enlarged * ui.scale});
        const std::vector<const Shape*> shapes = shapes_inside(*next);
        const float fitting = fitting_text(ui, shapes, {{}, unit, unit});
        const FigureForm form{next, std::ceil(next->size.y * unit), fitting > 0};
        if (fitting >= least_narrow_text) return form;
        float text = FLT_MAX;
        for (const Shape* shape : shapes)
            text = is_label(*shape) ? std::min(text, shape->text_size * unit) : text;
        const std::pair sizes(fitting, form.fits ? 0 : text);
        if (sizes <= largest_text) continue;
        largest_text = sizes;
        best = form;
    }
    return best;
}

void draw_diagram(Ui& ui, const Diagram& diagram, const ImRect& box) {
    const float unit = std::min(box.GetWidth() / diagram.size.x, box.GetHeight() / diagram.size.y);
    const Placing placing{{box.GetCenter().x - diagram.size.x / 2 * unit, box.Min.y},
                          unit,
                          diagram.may_stretch ? box.GetHeight() / diagram.size.y : unit};
    const std::vector<const Shape*> shapes = shapes_inside(diagram);
    draw_shapes(ui, diagram, shapes, placing);
    const bool clicked = hit_area(ui, diagram.id, box, 0);
    const bool has_mouse = ImGui::IsItemHovered();
    const bool is_dragged = diagram.is_scrubbed && ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0;
    const Shape* hovered = nullptr;
    for (const Shape* shape : shapes) {
        if (!takes_mouse(*shape)) continue;
        if (shape->tag >= 0)
            ui.log_item(fmt::format("{}/{}", diagram.id, shape->tag), placing.of(shape->box));
        if (has_mouse && placing.of(shape->box).Contains(ImGui::GetMousePos())) hovered = shape;
    }
    if (hovered == nullptr) return;
    for (const Shape* shape : shapes) {
        if (std::ranges::count(hovered->highlighted_tags, shape->tag) == 0) continue;
        const ImRect lit = inset(placing.of(shape->box), {-1, -1});
        ui.outline(lit, Ink::text, 0, ui.px(2));
        ui.log_item(fmt::format("{}/lit/{}", diagram.id, shape->tag), lit);
    }
    show_tooltip(ui, hovered->tooltip);
    if (hovered->on_click.empty()) return;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (clicked || is_dragged) ui.session->set(hovered->on_click);
}

}  // namespace wg
