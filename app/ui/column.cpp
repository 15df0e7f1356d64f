#include "ui/column.h"

#include "core/text.h"
#include "ui/charts.h"
#include "ui/diagram_widget.h"
#include "ui/legend_widget.h"
#include "ui/listing_widget.h"
#include "ui/picture_widget.h"
#include "ui/widgets.h"

namespace wg {
namespace {

constexpr float block_gap = 8;

// The heights that a stretchable block can live with. Both are 0 for a block that sets its own.
struct Stretch {
    float least = 0;
    float natural = 0;
};

Stretch stretch_of(const Canvas& canvas, const Block& block, float width) {
    if (const auto* picture = std::get_if<Picture>(&block)) {
        const Extent size = picture->image->size;
        const float natural = width * std::clamp(static_cast<float>(size.height) / size.width, 0.4F, 1.0F);
        return {std::min(natural, canvas.px(150)), natural};
    }
    if (const auto* diagram = std::get_if<Diagram>(&block)) {
        const float unit = width / diagram->size.x;
        return {diagram->size.y * std::min(unit, (diagram->may_shrink ? 0.62F : 1) * canvas.scale),
                diagram->size.y * unit};
    }
    if (const auto* plot = std::get_if<Plot>(&block))
        return {canvas.px(120), plot->is_large ? 0.75F * width : canvas.px(200)};
    if (std::holds_alternative<Listing>(block)) return {canvas.px(170), canvas.px(330)};
    return {};
}

// Draws one block at the top of `box`, and returns the height that it took.
struct BlockPainter {
    Canvas& canvas;
    ImRect box;

    float operator()(const Heading& heading) {
        canvas.text_in(cut_top(box, canvas.px(styles::heading.size)), styles::heading, Ink::text,
                       heading.text);
        if (heading.detail.empty()) return canvas.px(styles::heading.size - 4);
        canvas.text_in({box.Min, {box.Max.x, box.Min.y + canvas.px(20)}}, styles::small, Ink::muted,
                       heading.detail);
        return canvas.px(styles::heading.size + 20);
    }

    float operator()(const Readout& readout) {
        const float height = canvas.px(styles::figure.size);
        ImRect line = cut_top(box, height);
        const float value_width = canvas.measure(styles::figure, readout.figure.text).x + canvas.px(12);
        canvas.text_in(cut_left(line, value_width), styles::figure, Ink::text, readout.figure.text);
        canvas.text_in(cut_top(line, height / 2), styles::small, Ink::muted, readout.figure.label);
        canvas.text_in(line, styles::small, Ink::muted, readout.remark);
        return height;
    }

    float operator()(const Pulse& /*newest*/) {
        const float height = canvas.px(72);
        draw_running_chart(canvas, cut_top(box, height));
        return height;
    }

    float operator()(const Text& text) const {
        return draw_text_block(canvas, text, box.Min, box.GetWidth());
    }
    float operator()(const Legend& legend) const {
        return draw_legend(canvas, legend, box.Min, box.GetWidth());
    }
    float operator()(const Gap& /*gap*/) const { return canvas.px(1); }

    float operator()(const Picture& picture) const {
        draw_picture(canvas, picture, box);
        return box.GetHeight();
    }

    float operator()(const Diagram& diagram) const {
        draw_diagram(canvas, diagram, box);
        return box.GetHeight();
    }

    float operator()(const Plot& plot) const {
        draw_plot(canvas, plot, box);
        return box.GetHeight();
    }

    float operator()(const Listing& listing) const {
        draw_listing(canvas, listing, box);
        return box.GetHeight();
    }
};

}  // namespace

float draw_text_block(Canvas& canvas, const Text& text, ImVec2 origin, float width) {
    const TextStyle style = text.is_prose ? styles::body : styles::small;
    const float line = canvas.px(style.size + 2);
    Flow flow(origin, width, {canvas.measure(style, " ").x, 0});
    // Word by word, so that links can follow on the last line.
    const std::vector<std::string> lines = split(text.text, '\n');
    for (const std::string& paragraph : lines) {
        if (&paragraph != &lines.front()) flow.place({width, 0});
        for (const std::string& word : split(paragraph, ' ')) {
            if (word.empty()) continue;
            const ImVec2 size = canvas.measure(style, word, width);
            canvas.text(flow.place({size.x, std::max(line, size.y)}).Min + canvas.px(0, 1), style, text.ink,
                        word, width);
        }
    }
    canvas.log.texts.push_back(text.text);
    for (const Action& action : text.actions) {
        if (canvas.is_figure) break;
        ImRect box = flow.place({canvas.measure(style, action.label).x + canvas.px(6), line});
        cut_right(box, canvas.px(6));
        if (link(canvas, action.label, box, action.label, style)) canvas.session.perform(action);
    }
    return flow.height();
}

float draw_column(Canvas& canvas, const std::string& id, const Blocks& blocks, const ImRect& box,
                  bool fills) {
    ImGui::SetCursorScreenPos(box.Min);
    ImGui::BeginChild(id.c_str(), ImMax(box.GetSize(), {1, 1}), ImGuiChildFlags_NavFlattened);
    const float width =
        ImGui::GetContentRegionAvail().x - (ImGui::GetCurrentWindow()->ScrollbarY ? canvas.px(4) : 0);
    const float gap = canvas.px(block_gap);
    Stretch total;
    for (const Block& block : blocks) {
        const Stretch stretch = stretch_of(canvas, block, width);
        total = {total.least + stretch.least, total.natural + stretch.natural};
    }
    // Text's height is known only once it is drawn, so this is the last frame's.
    const ImGuiID remembered = ImGui::GetID("fixed height");
    const float last_fixed = ImGui::GetStateStorage()->GetFloat(remembered);
    const float room = box.GetHeight() - last_fixed;
    const float share =
        total.natural > total.least ? ImSaturate((room - total.least) / (total.natural - total.least)) : 1;
    float spare = std::max(room - total.natural, 0.0F);

    ImVec2 at = ImGui::GetCursorScreenPos();
    float fixed = -gap;
    for (const Block& block : blocks) {
        const Stretch stretch = stretch_of(canvas, block, width);
        float height = std::floor(std::lerp(stretch.least, stretch.natural, share));
        if (std::holds_alternative<Listing>(block) || (fills && std::holds_alternative<Picture>(block))) {
            height += std::floor(std::exchange(spare, 0.0F));
        }
        ImGui::PushID(static_cast<int>(block.index()));
        const float taken = std::visit(BlockPainter{canvas, {at, at + ImVec2(width, height)}}, block);
        ImGui::PopID();
        if (taken == 0) continue;
        fixed += taken - height + gap;
        at.y += taken + gap;
    }
    ImGui::GetStateStorage()->SetFloat(remembered, fixed);
    canvas.is_animating |= fixed != last_fixed;
    // Clamped where the blocks will fit next frame, so that no scroll bar flashes up in between.
    const bool will_fit = fixed + total.least <= box.GetHeight();
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    ImGui::SetCursorScreenPos(window.DC.CursorStartPos);
    ImGui::Dummy({1, 1});
    window.DC.CursorMaxPos.y = will_fit ? window.DC.CursorStartPos.y + 1 : at.y - gap;
    if (!will_fit) canvas.log.scrolling.push_back(id);
    ImGui::EndChild();
    return fixed + total.natural;
}

}  // namespace wg
