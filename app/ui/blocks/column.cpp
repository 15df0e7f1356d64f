#include "ui/blocks/column.h"

#include "ui/blocks/cards.h"
#include "ui/blocks/charts.h"
#include "ui/blocks/code_example.h"
#include "ui/blocks/diagram_widget.h"
#include "ui/blocks/figure_text.h"
#include "ui/blocks/form_widget.h"
#include "ui/blocks/legend_widget.h"
#include "ui/blocks/listing_widget.h"
#include "ui/blocks/picture_widget.h"
#include "ui/blocks/text_block.h"
#include "ui/kit/widgets.h"
#include "view/comparison.h"

namespace wg {
namespace {

constexpr float block_gap = 8;

// The minimum and natural heights of a stretchable block. Both are 0 for a block that sets its own height.
struct Stretch {
    float least = 0;
    float natural = 0;
};

const Diagram* form_of(const Diagram* diagram, const Column& column) {
    return diagram->narrow && !column.paired_column.empty() ? diagram->narrow.get() : diagram;
}

Stretch stretch_of(Ui& ui, const Column& column, const Block& block, float width) {
    if (const auto* picture = std::get_if<Picture>(&block)) {
        const Extent size = picture->image->size;
        const float natural = width * std::clamp(static_cast<float>(size.height) / size.width, 0.4F, 1.0F);
        return {std::min(natural, ui.px(ui.display.is_presenting ? 60 : 130)), natural};
    }
    if (const auto* diagram = std::get_if<Diagram>(&block)) {
        if (ui.is_figure()) {
            const float height = form_for_figure(ui, *diagram, *form_of(diagram, column), width).height;
            return {height, height};
        }
        if (ui.is_narrow) {
            const float height = form_for_room(ui, *diagram, {width, FLT_MAX}).height;
            return {std::min(height, ui.px(100)), height};
        }
        const Point size = form_of(diagram, column)->size;
        const float unit = width / size.x;
        const float least_unit = ui.display.is_presenting ? (diagram->may_shrink ? 0.25F : 0.7F)
                                 : diagram->may_shrink    ? 0.5F
                                                          : 1;
        return {size.y * std::min(unit, least_unit * ui.scale), size.y * unit};
    }
    if (const auto* plot = std::get_if<Plot>(&block))
        return {ui.px(120), plot->is_large ? std::max(0.75F * width, ui.is_figure() ? ui.px(340) : 0)
                                           : ui.px(ui.is_figure() ? 230 : 200)};
    if (const auto* listing = std::get_if<Listing>(&block); listing != nullptr && !is_example(*listing)) {
        const float natural = ui.is_figure() ? listing_height(ui, *listing, width) : ui.px(330);
        return {std::min(natural, ui.px(ui.display.is_presenting ? 70 : 170)), natural};
    }
    return {};
}

// Draws one block at the top of `box`, and returns the height used.
struct BlockPainter {
    Ui& ui;
    const Column& column;
    ImRect box;

    float operator()(const Heading& heading) {
        if (is_bare(ui))
            return draw_paragraph(ui, box.Min, box.GetWidth(), {Face::bold, styles::small.size}, Ink::text,
                                  heading.text);
        ui.text_in(cut_top(box, ui.px(styles::heading.size)), styles::heading, Ink::text, heading.text);
        if (heading.detail.empty()) return ui.px(styles::heading.size - 4);
        return ui.px(styles::heading.size) +
               draw_paragraph(ui, box.Min, box.GetWidth(), styles::small, Ink::muted, heading.detail);
    }

    float operator()(const Readout& readout) {
        const float top = box.Min.y;
        // A figure shows the whole pinned panel, so it does not repeat the pinned value here.
        if (const Metric* before =
                ui.is_figure() ? nullptr : leading_metric(ui.shown.pinned_panel.get(), readout.metric.name)) {
            const bool is_same_source = before->provenance == readout.metric.provenance;
            ui.text_in(cut_top(box, ui.px(24)), styles::heading, Ink::muted,
                       is_same_source ? before_text(before)
                                      : fmt::format("{}, {} →", before->text, before->provenance.label()));
        }
        const float height = ui.px(styles::metric.size);
        ImRect line = cut_top(box, height);
        const float value_width = ui.measure(styles::metric, readout.metric.text).x + ui.px(12);
        ui.text_in(cut_left(line, value_width), styles::metric, Ink::text, readout.metric.text);
        ui.text_in(cut_top(line, height / 2), styles::small, Ink::muted, readout.metric.label);
        ui.text_in(line, styles::small, Ink::muted, readout.remark);
        return box.Min.y - top;
    }

    float operator()(const TimingSample& /*newest*/) {
        const float height = ui.px(72);
        draw_running_chart(ui, cut_top(box, height));
        return height;
    }

    float operator()(const Bars& bars) const {
        draw_bars(ui, bars, box);
        return bars_height(ui, bars);
    }

    float operator()(const Text& text) const {
        return draw_text_block(ui, text, box.Min, box.GetWidth(),
                               !column.is_pinned && !ui.display.is_presenting);
    }
    float operator()(const Legend& legend) const { return draw_legend(ui, legend, box.Min, box.GetWidth()); }
    float operator()(const Form& form) const { return draw_form(ui, form, box); }
    float operator()(const Gap& /*gap*/) const { return ui.px(1); }

    float operator()(const Picture& picture) const {
        draw_picture(ui, picture, box, column.is_pinned);
        return box.GetHeight();
    }

    float operator()(const Diagram& diagram) const {
        const Diagram& form =
            ui.is_narrow ? *form_for_room(ui, diagram, box.GetSize()).diagram : *form_of(&diagram, column);
        draw_diagram(ui, ui.is_figure() ? *form_for_figure(ui, diagram, form, box.GetWidth()).diagram : form,
                     box);
        return box.GetHeight();
    }

    float operator()(const Plot& plot) const {
        draw_plot(ui, plot, box);
        return box.GetHeight();
    }

    float operator()(const Listing& listing) const {
        if (is_example(listing)) return draw_example(ui, listing.shown.text, box.Min, box.GetWidth());
        draw_listing(ui, listing, box);
        return box.GetHeight();
    }
};

}  // namespace

float draw_stack(Ui& ui, const Column& column, const BlockList& blocks, ImVec2 origin, float width) {
    const float gap = ui.px(block_gap);
    float bottom = origin.y;
    ImGui::PushID(column.id.c_str());
    for (const Block* block : blocks) {
        float height = std::floor(stretch_of(ui, column, *block, width).natural);
        if (std::holds_alternative<Plot>(*block)) height = std::max(height, ui.px(260));
        if (const auto* listing = std::get_if<Listing>(block); listing != nullptr && height > 0)
            height = std::min(listing->shown.current_line ? ui.px(270) : height,
                              listing_height(ui, *listing, width) + ui.px(72));
        // Only a diagram's labels would suffer from fitting it on the screen at once.
        if (!std::holds_alternative<Diagram>(*block))
            height = std::min(height, std::floor(0.62F * ImGui::GetIO().DisplaySize.y));
        ImGui::PushID(static_cast<int>(block->index()));
        const float taken = std::visit(
            BlockPainter{ui, column, {origin.x, bottom, origin.x + width, bottom + height}}, *block);
        ImGui::PopID();
        if (taken > 0) bottom += taken + gap;
    }
    ImGui::PopID();
    return std::max(bottom - origin.y - gap, 0.0F);
}

float draw_column(Ui& ui, const Column& column, const BlockList& blocks, const ImRect& box) {
    ImGui::SetCursorScreenPos(box.Min);
    ImGui::BeginChild(column.id.c_str(), ImMax(box.GetSize(), {1, 1}), ImGuiChildFlags_NavFlattened);
    const float width =
        ImGui::GetContentRegionAvail().x - (ImGui::GetCurrentWindow()->ScrollbarY ? ui.px(4) : 0);
    const float gap = ui.px(ui.display.is_presenting ? block_gap / 2 : block_gap);
    Stretch total;
    for (const Block* block : blocks) {
        const Stretch stretch = stretch_of(ui, column, *block, width);
        total = {total.least + stretch.least, total.natural + stretch.natural};
    }
    // The height of text is known only after drawing it, so use the last frame's.
    const float last_fixed = ui.fixed_heights[column.id];
    const float twins_fixed = column.paired_column.empty() ? 0 : ui.fixed_heights[column.paired_column];
    const float room = box.GetHeight() - std::max(last_fixed, twins_fixed);
    const float share =
        total.natural > total.least ? ImSaturate((room - total.least) / (total.natural - total.least)) : 1;
    float spare = std::max(room - total.natural, 0.0F);

    ImVec2 at = ImGui::GetCursorScreenPos();
    float fixed = -gap;
    for (const Block* block : blocks) {
        const Stretch stretch = stretch_of(ui, column, *block, width);
        float height = std::floor(std::lerp(stretch.least, stretch.natural, share));
        if ((std::holds_alternative<Listing>(*block) && stretch.natural > 0) ||
            (column.fills &&
             (std::holds_alternative<Picture>(*block) || std::holds_alternative<Plot>(*block)))) {
            height += std::floor(std::exchange(spare, 0.0F));
        }
        const auto* diagram = std::get_if<Diagram>(block);
        if (diagram != nullptr && diagram->may_stretch && column.fills && ui.display.is_presenting &&
            !ui.display.shows_details)
            height += std::floor(std::exchange(spare, 0.0F));
        ImGui::PushID(static_cast<int>(block->index()));
        const float taken = std::visit(BlockPainter{ui, column, {at, at + ImVec2(width, height)}}, *block);
        ImGui::PopID();
        if (taken == 0) continue;
        if (stretch.natural > 0) ui.log.picture_areas[ui.id_prefix] += width * taken;
        fixed += taken - height + gap;
        at.y += taken + gap;
    }
    ui.fixed_heights[column.id] = fixed;
    ui.is_animating |= fixed != last_fixed;
    // Clamp the content height if the blocks will fit next frame, so that no scroll bar flickers meanwhile.
    const bool will_fit = fixed + total.least <= box.GetHeight();
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    ImGui::SetCursorScreenPos(window.DC.CursorStartPos);
    ImGui::Dummy({1, 1});
    window.DC.CursorMaxPos.y = will_fit ? window.DC.CursorStartPos.y + 1 : at.y - gap;
    if (!will_fit) ui.log.scrolling.push_back(column.id);
    ImGui::EndChild();
    return fixed + total.natural;
}

}  // namespace wg
