#include "ui/blocks/picture_widget.h"

#include "ui/blocks/figure_text.h"
#include "ui/blocks/picture_mouse.h"
#include "ui/kit/text_sizes.h"
#include "ui/kit/widgets.h"
#include "view/heat.h"
#include "view/palette.h"

namespace wg {
namespace {

constexpr Color white = rgb(0xFFFFFF);

// Returns an image pixel's width at UI scale 1. Presenter mode's scale is meant for text, so it is not
// divided out, and a larger screen shows the grid and the numbers sooner.
float pixel_side(const Ui& ui, const Magnifier& magnifier) {
    return ui.display.is_presenting ? magnifier.pixel : magnifier.pixel / ui.scale;
}

// Returns an opacity that rises from 0 to 1 as pixel_side() grows from `from` to `to`.
float fade_in(const Ui& ui, const Magnifier& magnifier, float from, float to) {
    return ImSaturate((pixel_side(ui, magnifier) - from) / (to - from));
}

void draw_image(Ui& ui, const Picture& picture, const Magnifier& magnifier) {
    const ImRect pixels = magnifier.visible_pixels();
    ui.image(
        {magnifier.origin + pixels.Min * magnifier.pixel, magnifier.origin + pixels.Max * magnifier.pixel},
        picture.image, pixels);
}

void draw_grid(const Ui& ui, const Magnifier& magnifier, Extent cell, float thickness, float opacity) {
    if (opacity <= 0 || cell.area() == 0) return;
    const ImRect pixels = magnifier.visible_pixels();
    const ImRect screen(magnifier.origin + pixels.Min * magnifier.pixel,
                        magnifier.origin + pixels.Max * magnifier.pixel);
    for (int x = static_cast<int>(pixels.Min.x) / cell.width * cell.width; x <= pixels.Max.x;
         x += cell.width) {
        const float left = std::round(magnifier.box_of({x, 0}).Min.x - thickness / 2);
        ui.fill({left, screen.Min.y, left + thickness, screen.Max.y}, ui.theme->backdrop, 0, opacity);
    }
    for (int y = static_cast<int>(pixels.Min.y) / cell.height * cell.height; y <= pixels.Max.y;
         y += cell.height) {
        const float top = std::round(magnifier.box_of({0, y}).Min.y - thickness / 2);
        ui.fill({screen.Min.x, top, screen.Max.x, top + thickness}, ui.theme->backdrop, 0, opacity);
    }
}

void draw_numbers(Ui& ui, const Picture& picture, const Magnifier& magnifier) {
    const float side = pixel_side(ui, magnifier);
    // Print and small screens have no use for faint numbers.
    const float least = ui.is_figure() ? least_figure_text(ui) : ui.is_narrow ? least_narrow_text : 0;
    const float opacity = least == 0 ? fade_in(ui, magnifier, 12, 17) : side >= least ? 1.0F : 0.0F;
    if (opacity <= 0) return;
    const TextStyle style{Face::regular,
                          std::clamp(std::round(magnifier.pixel / ui.scale * 0.72F), least, 40.0F), true};
    const ImRect pixels = magnifier.visible_pixels();
    for (int y = static_cast<int>(pixels.Min.y); y < pixels.Max.y; ++y) {
        for (int x = static_cast<int>(pixels.Min.x); x < pixels.Max.x; ++x) {
            const uint16_t number = number_at(picture, {x, y});
            if (number == Picture::no_number) continue;
            Color color = text_color_on((*picture.image)[{x, y}]);
            color.a = static_cast<uint8_t>(255 * opacity);
            ui.text(magnifier.box_of({x, y}).GetCenter() - ImVec2(0, ui.line_height(style) / 2), style, color,
                    std::to_string(number), Align::center);
        }
    }
}

void draw_wireframe(const Ui& ui, const Picture& picture, const Magnifier& magnifier) {
    // A few long edges mostly cross the background, so they have the text's colour. A mesh's edges lie on
    // its light colours, so they are dark.
    const bool is_mesh = picture.wireframe.size() > 50;
    const bool is_fine = is_mesh && magnifier.pixel < ui.px(6);
    for (const Segment& edge : picture.wireframe) {
        const ImVec2 from = magnifier.to_screen(edge.from);
        const ImVec2 to = magnifier.to_screen(edge.to);
        if (!magnifier.viewport.Overlaps(inset({ImMin(from, to), ImMax(from, to)}, {-1, -1}))) continue;
        ui.line(from, to, is_mesh ? picture_background : ui.theme->text, ui.scale * (is_fine ? 1 : 2),
                is_fine ? 0.6F : 0.9F);
    }
}

// Draws in white with a dark border, which is visible on any colour.
template <class Draw>
void draw_with_rim(const Ui& ui, const Draw& draw) {
    draw(picture_background, ui.px(5));
    draw(white, ui.px(2));
}

void draw_outline(const Ui& ui, const std::vector<Pixel>& pixels, const Magnifier& magnifier) {
    draw_with_rim(ui, [&](Color color, float thickness) {
        for (const Pixel at : pixels) {
            const ImRect box = magnifier.box_of(at);
            const std::array<std::pair<Pixel, ImRect>, 4> sides{
                {{{at.x - 1, at.y}, {box.GetTL(), box.GetBL()}},
                 {{at.x + 1, at.y}, {box.GetTR(), box.GetBR()}},
                 {{at.x, at.y - 1}, {box.GetTL(), box.GetTR()}},
                 {{at.x, at.y + 1}, {box.GetBL(), box.GetBR()}}}};
            for (auto [neighbour, side] : sides) {
                if (std::ranges::count(pixels, neighbour) > 0) continue;
                side.Expand(thickness / 2);
                ui.fill(side, color);
            }
        }
    });
}

void draw_selection(const Ui& ui, const Picture& picture, const Magnifier& magnifier) {
    // An automatic selection would only distract, unless an inspector explains it.
    const Settings& settings = ui.shown.state.settings;
    const bool is_wanted =
        ui.has_inspector || (settings.has(picture_keys::pick) && settings.get(picture_keys::pick) != "auto");
    for (const Point& dot : is_wanted ? std::span(picture.dots) : std::span<const Point>()) {
        draw_with_rim(ui, [&](Color color, float thickness) {
            ui.disc(magnifier.to_screen(dot), ui.px(2) + thickness / 2, color);
        });
    }
    if (picture.lit.empty()) return;
    if (pixel_side(ui, magnifier) >= 6) {
        for (const Pixel at : picture.hollow) {
            if (std::ranges::count(picture.lit, at) > 0) continue;
            const ImRect box = inset(magnifier.box_of(at), ImVec2(1, 1) * (1 + magnifier.pixel / 14));
            ui.outline(box, Ink::text, 0, ui.scale, 0.8F);
        }
        draw_outline(ui, picture.lit, magnifier);
        return;
    }
    if (!is_wanted) return;
    // The pixels are too small to outline, so paint them white and draw a ring around them.
    ImRect bounds = magnifier.box_of(picture.lit.front());
    for (const Pixel at : picture.lit) {
        ui.fill(magnifier.box_of(at), white);
        bounds.Add(magnifier.box_of(at));
    }
    const float radius = std::hypot(bounds.GetWidth(), bounds.GetHeight()) / 2 + ui.px(9);
    draw_with_rim(
        ui, [&](Color color, float thickness) { ui.ring(bounds.GetCenter(), radius, color, thickness); });
}

void draw_corner_grips(const Ui& ui, const Magnifier& magnifier) {
    for (const ImVec2& corner : points_setting(ui.session->settings(), picture_keys::corners)) {
        draw_with_rim(ui, [&](Color color, float thickness) {
            ui.ring(magnifier.origin + corner * magnifier.size * magnifier.pixel, ui.px(8), color, thickness);
        });
    }
}

// Draws a short label in a corner of the picture, on a background that keeps it readable.
ImRect draw_tag(Ui& ui, const ImRect& viewport, ImVec2 corner, std::string_view text, const Paint& paint) {
    const ImVec2 size(ui.measure(styles::badge, text).x + ui.px(16), ui.px(22));
    const ImVec2 at = viewport.Min + ui.px(8, 8) + (viewport.GetSize() - ui.px(16, 16) - size) * corner;
    ui.fill({at, at + size}, ui.theme->backdrop, 6);
    ui.text_in({at, at + size}, styles::badge, paint, text, Align::center);
    return {at, at + size};
}

void draw_hints(Ui& ui, const Picture& picture, const Magnifier& magnifier) {
    if (ui.display.is_presenting) return;
    if (picture.provenance && !ui.shown.state.pin)
        draw_tag(ui, magnifier.viewport, {0, 1}, mouse_hint(ui, picture, magnifier), Ink::muted);
    if (magnifier.zoom > 1) {
        const ImRect reset = draw_tag(ui, magnifier.viewport, {1, 1},
                                      fmt::format("{:.3g}× · show all", magnifier.zoom), Ink::accent);
        if (hit_area(ui, picture.id + "/reset", reset)) ui.session->set(magnifier.holding({}, {}, 1));
    }
}

}  // namespace

void draw_picture(Ui& ui, const Picture& picture, const ImRect& viewport, bool is_pinned) {
    // A click earlier in this frame may have opened another lesson.
    const bool is_live = !ui.is_figure() && ui.session->state().lesson == ui.shown.state.lesson;
    const Settings& settings = is_live ? ui.session->settings() : ui.shown.state.settings;
    const bool can_act = is_live && picture.magnifies;
    const Picture frozen{picture.id, picture.image};
    if (can_act)
        handle_picture_mouse(ui, is_pinned ? frozen : picture, Magnifier(settings, viewport, picture));
    const Magnifier magnifier(settings, viewport, picture);
    ui.begin_clip(viewport);
    if (!is_bare(ui)) ui.fill(viewport, ui.theme->backdrop);
    draw_image(ui, picture, magnifier);
    draw_grid(ui, magnifier, {1, 1}, 1, 0.3F * fade_in(ui, magnifier, 8, 16));
    draw_grid(ui, magnifier, picture.grid, ui.px(magnifier.pixel > ui.px(12) ? 2 : 1),
              0.85F * fade_in(ui, magnifier, 4, 10));
    draw_wireframe(ui, picture, magnifier);
    draw_numbers(ui, picture, magnifier);
    draw_selection(ui, picture, magnifier);
    const bool shows_grips = !ui.display.is_presenting || viewport.Contains(ImGui::GetMousePos());
    if (picture.has_corners && can_act && !is_pinned && shows_grips) draw_corner_grips(ui, magnifier);
    // Presenter mode names the source in its last line.
    if (picture.provenance && !is_bare(ui) && (!ui.display.is_presenting || ui.display.shows_details))
        badge(ui, viewport.Min + ui.px(6, 6), *picture.provenance, *ui.theme,
              viewport.GetWidth() - ui.px(12));
    if (can_act) draw_hints(ui, picture, magnifier);
    ui.end_clip();
}

}  // namespace wg
