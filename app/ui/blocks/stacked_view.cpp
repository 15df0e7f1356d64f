#include "ui/blocks/stacked_view.h"

#include "ui/blocks/column.h"
#include "ui/blocks/main_view.h"
#include "ui/blocks/timeline_strip.h"
#include "ui/kit/paragraph.h"
#include "ui/kit/widgets.h"
#include "ui/screen/presenter_content.h"

namespace wg {
namespace {

constexpr float stack_gap = 8;

BlockList pictures_of(const View& view) {
    BlockList blocks = presented(&view).picture;
    const auto legend = std::ranges::find_if(
        view.body, [](const Block& block) { return std::holds_alternative<Legend>(block); });
    if (legend != view.body.end() && std::ranges::count(blocks, &*legend) == 0) blocks.push_back(&*legend);
    return blocks;
}

void add_stacked(Ui& ui, const BlockList& blocks, ImRect& rest, bool is_pinned = false) {
    ui.id_prefix = is_pinned ? "pinned " : "";
    cut_top(rest, draw_stack(ui, {.id = ui.id_prefix + "body", .is_pinned = is_pinned}, blocks, rest.Min,
                             rest.GetWidth()) +
                      ui.px(stack_gap));
    ui.id_prefix.clear();
}

float draw_stacked_card(Ui& ui, const View& view, ImVec2 origin, float width) {
    const ImVec2 padding = ui.px(10, 10);
    // The height is known only after drawing, so the card has the last frame's.
    float& height = ui.fixed_heights["stacked side"];
    ui.fill({origin, origin + ImVec2(width, height)}, ui.theme->card, 8);
    ui.has_inspector = true;
    // A stepper's lanes should be near its code, so its menus come last.
    BlockList blocks = blocks_without<>(view.side);
    std::ranges::stable_partition(blocks,
                                  [](const Block* block) { return !std::holds_alternative<Form>(*block); });
    const float now =
        2 * padding.y + draw_stack(ui, {"side"}, blocks, origin + padding, width - 2 * padding.x);
    ui.is_animating |= std::exchange(height, now) != now;
    return now;
}

}  // namespace

float draw_stacked_view(Ui& ui, ImVec2 origin, float width) {
    const Results& shown = ui.shown;
    ImRect rest(origin, {origin.x + width, FLT_MAX});
    BlockList body = !shown.main                ? BlockList()
                     : ui.display.is_presenting ? pictures_of(*shown.main)
                                                : blocks_without<>(shown.main->body);
    Block chart;
    if (std::optional<Plot> merged = merged_plot(shown.pinned_main.get(), shown.main.get())) {
        cut_top(rest, draw_merged_heading(ui, rest));
        chart = std::move(*merged);
        std::ranges::replace_if(
            body, [](const Block* block) { return std::holds_alternative<Plot>(*block); }, &chart);
    } else if (shown.state.pin && shown.pinned_main) {
        constexpr TextStyle style{Face::bold, styles::body.size};
        const auto [before, after] = half_headings(shown.state, shown.pinned_main.get(), shown.main.get());
        cut_top(rest, draw_paragraph(ui, rest.Min, width, style, Ink::muted, before) + ui.px(4));
        add_stacked(ui, pictures_of(*shown.pinned_main), rest, true);
        cut_top(rest, draw_paragraph(ui, rest.Min, width, style, Ink::text, after) + ui.px(4));
    }
    add_stacked(ui, body, rest);
    if (shown.main && shown.main->side_is_picture && !shown.main->side.empty())
        cut_top(rest, draw_stacked_card(ui, *shown.main, rest.Min, width) + ui.px(stack_gap));
    if (shown.main && shown.main->footer && !ui.display.is_presenting)
        cut_top(rest, draw_stacked_timeline(ui, *shown.main->footer, rest.Min, width) + ui.px(stack_gap));
    return rest.Min.y - origin.y - ui.px(stack_gap);
}

float draw_stacked_side(Ui& ui, ImVec2 origin, float width) {
    const ViewPtr& main = ui.shown.main;
    return main && !main->side.empty() && !main->side_is_picture ? draw_stacked_card(ui, *main, origin, width)
                                                                 : 0;
}

}  // namespace wg
