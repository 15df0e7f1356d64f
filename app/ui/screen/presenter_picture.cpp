#include "ui/screen/presenter_picture.h"

#include "ui/blocks/cards.h"
#include "ui/blocks/legend_widget.h"
#include "ui/blocks/main_view.h"
#include "ui/kit/paragraph.h"
#include "ui/kit/widgets.h"
#include "ui/screen/presenter_content.h"

namespace wg {
namespace {

constexpr float column_gap = 8;
constexpr TextStyle row_value_style{Face::bold, 26};

void draw_results_in_column(Ui& ui, const std::vector<Headline>& results, ImRect box) {
    for (const Headline& result : results) {
        const bool is_first = &result == results.data();
        const auto bold_up_to = [&](float size, const std::string& text) {
            while (ui.width_of({Face::bold, size}, text) > box.GetWidth() && size > styles::body.size)
                size -= 1;
            return TextStyle{Face::bold, size};
        };
        const TextStyle style = bold_up_to(is_first ? 60 : 32, result.metric->text);
        const std::string label = result_label(ui, result);
        const std::string before = before_text(result.before);
        const TextStyle before_style = bold_up_to(styles::heading.size, before);
        const float height = paragraph_height(ui, before_style, before, box.GetWidth()) +
                             paragraph_height(ui, style, result.metric->text, box.GetWidth()) +
                             paragraph_height(ui, styles::body, label, box.GetWidth());
        if (!is_first && height > box.GetHeight()) return;
        for (const auto& [part_style, ink, text] : {std::tuple(before_style, Ink::muted, before),
                                                    {style, Ink::text, result.metric->text},
                                                    {styles::body, Ink::muted, label}})
            cut_top(box, draw_paragraph(ui, box.Min, box.GetWidth(), part_style, ink, text));
        cut_top(box, ui.px(14));
    }
}

void draw_blocks(Ui& ui, const BlockList& blocks, const Column& column, const ImRect& box) {
    if (!blocks.empty() || column.is_pinned || !ui.session->is_hidden) {
        draw_column(ui, column, blocks, box);
        return;
    }
    ui.fill(box, ui.theme->card, 8);
    ui.text_in(box, {Face::bold, 90}, Ink::muted, "?", Align::center);
}

// The result and the legend stand beside the picture, in the width that leaves the picture most of the
// screen.
void draw_single(Ui& ui, const PresentedView& view, const std::vector<Headline>& results, ImRect box) {
    constexpr float picture_share = 0.605F;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float spare =
        box.GetWidth() - picture_share * screen.x * screen.y / std::max(box.GetHeight(), 1.0F);
    if (!results.empty()) {
        ImRect column =
            cut_right(box, std::floor(std::clamp(spare - ui.px(column_gap), ui.px(112), ui.px(170))));
        cut_right(box, ui.px(column_gap));
        if (view.legend != nullptr) draw_legend_at_bottom(ui, *view.legend, column);
        draw_results_in_column(ui, results, column);
    } else if (view.legend != nullptr) {
        draw_legend_at_bottom(ui, *view.legend, box);
    }
    draw_blocks(ui, view.picture, {"body", true}, box);
}

// Two images, such as a shader's output and its heatmap, are larger side by side.
void draw_two_images(Ui& ui, const PresentedView& view, const std::vector<Headline>& results, ImRect box) {
    draw_results_in_row(ui, results, box);
    ImRect right = cut_right(box, std::floor((box.GetWidth() - ui.px(column_gap)) / 2));
    cut_right(box, ui.px(column_gap));
    if (view.legend != nullptr) draw_legend_at_bottom(ui, *view.legend, right);
    box.Max.y = right.Max.y;
    draw_column(ui, {"body", true}, {view.picture[0]}, box);
    draw_column(ui, {"second image", true}, {view.picture[1]}, right);
}

bool is_two_images(const PresentedView& view) {
    const auto is_image = [](const Block* block) { return std::holds_alternative<Picture>(*block); };
    return view.picture.size() == 2 && std::ranges::all_of(view.picture, is_image);
}

bool shows_inspector(const Ui& ui) {
    const ViewPtr& main = ui.shown.main;
    const Beside beside = ui.session->beside;
    // Where the side card is the picture, it comes first and the metrics second.
    return main && !main->side.empty() && beside != Beside::nothing &&
           (beside == Beside::inspector) != main->side_is_picture;
}

void draw_pair(Ui& ui, const PresentedView& pinned, const PresentedView& now, ImRect box) {
    // A hidden result has no legend, so the pinned one is drawn as if it were shared, and the sides stay
    // level.
    const Legend* shared = now.legend == nullptr && ui.session->is_hidden
                               ? pinned.legend
                               : shared_legend(pinned.legend, now.legend);
    if (shared != nullptr) draw_legend_at_bottom(ui, *shared, box);
    const float legend_height = std::max(ui.fixed_heights["legend"], ui.fixed_heights["pinned legend"]);
    const auto draw_half = [&](const View* /*view*/, bool is_pinned, ImRect place) {
        const PresentedView& side = is_pinned ? pinned : now;
        if (shared == nullptr && side.legend != nullptr) {
            ImRect strip = cut_bottom(place, legend_height + ui.px(3));
            strip.Max.y -= legend_height - ui.fixed_heights[ui.id_prefix + "legend"];
            draw_legend_at_bottom(ui, *side.legend, strip);
        }
        draw_blocks(ui, side.picture,
                    {ui.id_prefix + "body", true, is_pinned ? "body" : "pinned body", is_pinned}, place);
        return place.GetHeight();
    };
    draw_halves(ui, ui.shown.pinned_main.get(), ui.shown.main.get(), box, draw_half);
}

}  // namespace

std::string result_label(const Ui& ui, const Headline& result) {
    const Metric& metric = *result.metric;
    const Source source = metric.provenance.source;
    if (result.before != nullptr && result.before->provenance.source != source)
        return fmt::format("{} ({} → {})", metric.plain_label(), to_string(result.before->provenance.source),
                           to_string(source));
    const ViewPtr& main = ui.shown.main;
    if (!main || !main->provenance || main->provenance->label() == metric.provenance.label())
        return metric.plain_label();
    return fmt::format("{} ({})", metric.plain_label(), metric.provenance.label());
}

void draw_results_in_row(Ui& ui, const std::vector<Headline>& results, ImRect& box) {
    if (results.empty()) return;
    ImRect line = cut_bottom(box, ui.line_height(row_value_style));
    for (const Headline& result : results) {
        const std::string before = before_text(result.before);
        const float before_width = ui.measure(row_value_style, before).x;
        const float value_width = ui.measure(row_value_style, result.metric->text).x + ui.px(6);
        const std::string label = result_label(ui, result);
        const float label_width = ui.measure(styles::body, label).x;
        const bool fits = before_width + value_width + label_width <= line.GetWidth();
        if (!fits && &result != results.data()) return;
        if (!fits && ui.is_narrow) {
            ui.text_in(line, styles::body, Ink::muted, label);
            return ui.text_in(cut_bottom(box, line.GetHeight()), row_value_style, Ink::text,
                              before + result.metric->text);
        }
        ui.text_in(cut_left(line, before_width), row_value_style, Ink::muted, before);
        ui.text_in(cut_left(line, value_width), row_value_style, Ink::text, result.metric->text);
        // Lowered to the value's baseline.
        ImRect place = cut_left(line, std::min(label_width, line.GetWidth()));
        cut_top(place, ui.px(4));
        ui.text_in(place, styles::body, Ink::muted, label);
        cut_left(line, ui.px(20));
    }
}

void draw_compared_pictures(Ui& ui, const ImRect& box) {
    draw_pair(ui, presented(ui.shown.pinned_main.get()), presented(ui.shown.main.get()), box);
}

std::vector<Headline> results_beside_picture(const Ui& ui) {
    const Beside beside = ui.session->beside;
    if (beside == Beside::nothing || beside == Beside::code || shows_inspector(ui)) return {};
    return presented_results(ui.shown);
}

bool draw_presenter_inspector(Ui& ui, ImRect& box) {
    if (!shows_inspector(ui)) return false;
    const ViewPtr& main = ui.shown.main;
    // Source code needs more width than a card, especially in large text.
    const float width = main->side_share > 0 ? box.GetWidth() * (main->side_is_picture ? 0.58F : 0.68F)
                                             : std::min(ui.px(300), box.GetWidth() * 0.48F);
    draw_side_card(ui, *main, cut_right(box, std::round(width)));
    // A stepper's card is one picture, whatever it holds at this step.
    if (main->side_is_picture) ui.log.picture_areas[""] = width * box.GetHeight();
    cut_right(box, ui.px(column_gap));
    return true;
}

void draw_picture_at_left(Ui& ui, ImRect& box) {
    const ViewPtr& main = ui.shown.main;
    if (!main || ui.session->shows_slide()) return;
    const PresentedView view =
        main->side_is_picture ? PresentedView{blocks_without<Form, Text>(main->side)} : presented(main.get());
    if (view.picture.empty()) return;
    ImRect place = inset(cut_left(box, std::round(0.5F * box.GetWidth())), ui.px(8, 6));
    if (main->provenance)
        ui.text_in(cut_bottom(place, ui.line_height(styles::body)), styles::body,
                   ui.theme->of(main->provenance->source), main->provenance->label());
    if (view.legend != nullptr) draw_legend_at_bottom(ui, *view.legend, place);
    // Half of the screen suits a diagram's narrow form, which a paired column takes.
    draw_column(ui, {"beside explanation", true, "no other"}, view.picture, place);
}

void draw_presenter_picture(Ui& ui, ImRect box) {
    const Results& shown = ui.shown;
    const bool has_inspector = draw_presenter_inspector(ui, box);
    const std::vector<Headline> results = results_beside_picture(ui);
    const PresentedView now = presented(shown.main.get());
    if (!shown.state.pin && !has_inspector && is_two_images(now))
        return draw_two_images(ui, now, results, box);
    if (!shown.state.pin) return draw_single(ui, now, results, box);
    if (std::optional<Plot> plot = merged_plot(shown.pinned_main.get(), shown.main.get())) {
        cut_top(box, draw_merged_heading(ui, box));
        const Block chart = std::move(*plot);
        return draw_single(ui, {{&chart}}, results, box);
    }
    draw_results_in_row(ui, results, box);
    draw_compared_pictures(ui, box);
}

}  // namespace wg
