#include "ui/blocks/timeline_strip.h"

#include "ui/blocks/diagram_widget.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace {

void draw_jump(Ui& ui, const Action& jump, const ImRect& box) {
    const bool can_jump = !jump.settings.empty();
    if (button(ui, jump.label, box, jump.label, can_jump ? Look::plain : Look::dimmed) && can_jump)
        ui.session->perform(jump);
}

// Two buttons to a column.
void draw_jumps(Ui& ui, const std::vector<Action>& jumps, ImRect& box) {
    const float gap = ui.px(4);
    const float height = std::floor((box.GetHeight() - gap) / 2);
    for (size_t first = 0; first < jumps.size(); first += 2) {
        const std::span pair =
            std::span(jumps).subspan(first).first(std::min<size_t>(jumps.size() - first, 2));
        float width = 0;
        for (const Action& jump : pair) width = std::max(width, button_size(ui, jump.label).x);
        ImRect column = cut_left(box, width);
        cut_left(box, gap);
        for (const Action& jump : pair) {
            draw_jump(ui, jump, cut_top(column, height));
            cut_top(column, gap);
        }
    }
    cut_left(box, 3 * gap);
}

}  // namespace

float draw_timeline_strip(Ui& ui, const Timeline& timeline, ImRect& box) {
    const float height = ui.px(72);
    ImRect strip = cut_bottom(box, height);
    cut_top(strip, ui.px(8));
    if (!ui.is_figure()) draw_jumps(ui, timeline.jumps, strip);
    const Point size = timeline.bars.size;
    const float spare = strip.GetHeight() - size.y * strip.GetWidth() / size.x;
    cut_top(strip, std::floor(std::max(spare / 2, 0.0F)));
    draw_diagram(ui, timeline.bars, strip);
    return height;
}

float draw_stacked_timeline(Ui& ui, const Timeline& timeline, ImVec2 origin, float width) {
    const float bars = std::ceil(width * timeline.bars.size.y / timeline.bars.size.x);
    draw_diagram(ui, timeline.bars, {origin, origin + ImVec2(width, bars)});
    Flow flow(origin + ImVec2(0, bars + ui.px(6)), width, ui.px(6, 6));
    for (const Action& jump : timeline.jumps) draw_jump(ui, jump, flow.place(button_size(ui, jump.label)));
    return bars + ui.px(6) + flow.height();
}

}  // namespace wg
