#include "ui/blocks/main_view.h"

#include "core/text.h"
#include "lessons/phrases.h"
#include "ui/blocks/column.h"
#include "ui/blocks/divider.h"
#include "ui/blocks/legend_widget.h"
#include "ui/blocks/text_block.h"
#include "ui/blocks/timeline_strip.h"
#include "ui/kit/widgets.h"
#include "ui/screen/commands.h"
#include "view/comparison.h"

namespace wg {
namespace {

constexpr TextStyle half_heading_style{Face::bold, 20};

bool is_hidden(const Ui& ui) {
    return !ui.is_figure() && ui.session->is_hidden;
}

// Covers the hidden result. Presenter mode has the question and its button in its last lines.
void draw_curtain(Ui& ui, ImRect box) {
    ui.fill(box, ui.theme->card, 8);
    if (ui.display.is_presenting) return;
    const std::string question = ui.session->question();
    box = inset(box, {box.GetWidth() / 24, ui.px(8)});
    const ImVec2 reveal = button_size(ui, "Reveal");
    const float gap = ui.px(12);
    TextStyle style = styles::title;
    const auto height = [&] {
        return paragraph_height(ui, style, question, box.GetWidth()) + gap + reveal.y;
    };
    while (height() > box.GetHeight() && style.size > styles::body.size) style.size -= 1;
    cut_top(box, std::max((box.GetHeight() - height()) / 2, 0.0F));
    cut_top(box,
            draw_paragraph(ui, box.Min, box.GetWidth(), style, Ink::text, question, Align::center) + gap);
    const ImVec2 at = ImFloor(ImVec2(box.GetCenter().x - reveal.x / 2, box.Min.y));
    if (button(ui, "reveal", {at, at + reveal}, "Reveal", Look::selected)) run_command(ui, "hide");
}

// Moves what both sides of a comparison share out of a side's blocks. `kept` owns the blocks that change.
void remove_common(BlockList& blocks, const std::vector<std::string>& parts, const Legend* legend,
                   std::deque<Block>& kept) {
    const auto own = std::ranges::find_if(
        blocks, [](const Block* block) { return std::holds_alternative<Legend>(*block); });
    if (legend != nullptr && own != blocks.end()) blocks.erase(own);
    for (const Block*& block : blocks) {
        if (const auto* text = std::get_if<Text>(block)) block = &kept.emplace_back(without(*text, parts));
    }
}

// Takes its room from the bottom of `box`, and returns its height.
float draw_common(Ui& ui, const std::vector<std::string>& captions, const std::vector<std::string>& warnings,
                  const Legend* legend, ImRect& box) {
    const float bottom = box.Max.y;
    for (const auto& [said, ink] :
         {std::pair(join(warnings, " "), Ink::warning), {join(captions, " "), Ink::muted}}) {
        if (said.empty()) continue;
        const ImRect place = cut_bottom(box, paragraph_height(ui, styles::small, said, box.GetWidth()));
        draw_paragraph(ui, place.Min, place.GetWidth(), styles::small, ink, said);
        cut_bottom(box, ui.px(4));
    }
    if (legend != nullptr) draw_legend_at_bottom(ui, *legend, box);
    return bottom - box.Max.y;
}

// How one side of a comparison differs from the other.
// With a lesson, it is in that lesson's phrases, and otherwise in the controls' labels.
std::string difference_text(const Pin& own, const Pin& other, const View* view,
                            const Lesson* lesson = nullptr) {
    Assignments changed = differences(other.settings, own.settings);
    if (const SettingSpec* timeline = timeline_of(own.settings)) changed.erase(timeline->key);
    std::string words =
        lesson != nullptr ? in_phrases(*lesson, own.settings, changed) : in_words(own.settings, changed);
    if (!words.empty() || own.devices == other.devices || view == nullptr || !view->provenance) return words;
    const std::string_view api =
        own.devices.graphics != other.devices.graphics ? own.devices.graphics.api() : "";
    return fmt::format("{}{}{}", api, api.empty() ? "" : " on ", short_device_name(view->provenance->device));
}

std::array<std::string, 2> headings_for(const Ui& ui, const View* pinned, const View* now) {
    return (ui.is_figure() ? side_labels : half_headings)(ui.shown.state, pinned, now);
}

// Draws one chart for both sides, and under it what only one side says.
float draw_merged(Ui& ui, Plot plot, const std::vector<std::string>& common, ImRect box) {
    Blocks blocks{ui.is_figure() ? with_lettered_sides(std::move(plot)) : std::move(plot)};
    for (const auto& [word, view] : {std::pair(ui.is_figure() ? "(a)" : "Before:", ui.shown.pinned_main),
                                     {ui.is_figure() ? "(b)" : "After:", ui.shown.main}}) {
        for (const Block& block : view->body) {
            const auto* text = std::get_if<Text>(&block);
            if (const std::string own = text != nullptr ? without(*text, common).text : ""; !own.empty())
                blocks.emplace_back(Text{fmt::format("{} {}", word, own), text->ink});
        }
    }
    const float heading = draw_merged_heading(ui, box);
    cut_top(box, heading);
    return heading + draw_column(ui, {"body", true}, blocks_without<>(blocks), box);
}

}  // namespace

std::array<std::string, 2> half_headings(const State& state, const View* pinned, const View* now) {
    const Pin current{state.settings, state.devices};
    const auto heading = [](const char* word, const std::string& difference) {
        return difference.empty() ? std::string(word) : fmt::format("{}: {}", word, difference);
    };
    const bool of_gpus = compares_with_own_gpu(state);
    return {heading(of_gpus ? "NVIDIA" : "Before", difference_text(*state.pin, current, pinned)),
            heading(of_gpus ? "Yours" : "After", difference_text(current, *state.pin, now))};
}

std::array<std::string, 2> side_labels(const State& state, const View* pinned, const View* now) {
    const Pin current{state.settings, state.devices};
    const auto label = [](const char* letter, const std::string& difference) {
        return difference.empty() ? std::string(letter) : fmt::format("{} {}", letter, difference);
    };
    return {label("(a)", difference_text(*state.pin, current, pinned, state.lesson)),
            label("(b)", difference_text(current, *state.pin, now, state.lesson))};
}

float draw_merged_heading(Ui& ui, const ImRect& box) {
    const auto [before, after] = headings_for(ui, ui.shown.pinned_main.get(), ui.shown.main.get());
    return ui.px(2) + draw_paragraph(ui, box.Min, box.GetWidth(), half_heading_style, Ink::text,
                                     fmt::format("{}  →  {}", before, after));
}

float draw_halves(Ui& ui, const View* pinned, const View* now, ImRect box, const DrawHalf& draw) {
    const float gap = ui.px(16);
    const float width = std::floor((box.GetWidth() - gap) / 2);
    const std::array headings = headings_for(ui, pinned, now);
    constexpr TextStyle style = half_heading_style;
    const float top =
        ui.px(ui.display.is_presenting ? 2 : 4) + std::max(paragraph_height(ui, style, headings[0], width),
                                                           paragraph_height(ui, style, headings[1], width));
    float height = 0;
    for (const bool is_pinned : {true, false}) {
        ImRect half = is_pinned ? cut_left(box, width) : cut_right(box, width);
        draw_paragraph(ui, cut_top(half, top).Min, width, style,
                       is_pinned && !ui.is_figure() ? Ink::muted : Ink::text, headings[is_pinned ? 0 : 1]);
        ui.id_prefix = is_pinned ? "pinned " : "";
        height = std::max(height, draw(is_pinned ? pinned : now, is_pinned, half));
    }
    return top + height;
}

float draw_side_card(Ui& ui, const View& view, const ImRect& box) {
    ui.fill(box, ui.theme->card, 8);
    ui.has_inspector = true;
    const ImVec2 padding = ui.display.is_presenting ? ui.px(8, 6) : ui.px(14, 10);
    return draw_column(ui, {ui.id_prefix + "side"}, blocks_without<>(view.side), inset(box, padding)) +
           2 * padding.y;
}

float draw_main_view(Ui& ui, ImRect box, bool with_side) {
    const Results& shown = ui.shown;
    const bool has_question_picture = is_hidden(ui) && shown.main && !shown.main->body.empty();
    // Beside a question, or with larger text, there may be no room for captions at all.
    const bool is_cramped =
        has_question_picture || (ui.display.is_presenting && ui.display.preferences.text_percent > 100 &&
                                 (shown.state.pin || box.GetHeight() < ui.px(245)));
    // Text that both sides of a comparison share is drawn once, under them.
    const auto in_both = [&](Ink ink) {
        return common_parts(shown.pinned_main.get(), shown.main.get(), ink);
    };
    const std::vector<std::string> captions = is_cramped ? std::vector<std::string>() : in_both(Ink::muted);
    const std::vector<std::string> warnings = in_both(Ink::warning);
    std::vector<std::string> common = captions;
    common.insert(common.end(), warnings.begin(), warnings.end());
    const Legend* legend =
        shared_legend(find_block<Legend>(shown.pinned_main.get()), find_block<Legend>(shown.main.get()));
    if (has_question_picture && !ui.display.is_presenting) {
        draw_curtain(ui, cut_bottom(box, ui.px(96)));
        cut_bottom(box, ui.px(8));
    }
    std::optional<Plot> merged = merged_plot(shown.pinned_main.get(), shown.main.get());
    const auto draw_body = [&](const View* view, bool is_pinned, const ImRect& place) {
        if (!is_pinned && is_hidden(ui) && !has_question_picture) draw_curtain(ui, place);
        if (view == nullptr) return 0.0F;
        // Presenter mode drops the diagrams under a picture, to give the picture more room.
        const bool is_bare = ui.display.is_presenting && find_block<Picture>(view) != nullptr;
        BlockList blocks = is_bare ? blocks_without<Diagram>(view->body) : blocks_without<>(view->body);
        std::erase_if(blocks, [&](const Block* block) {
            return is_cramped && std::holds_alternative<Text>(*block) &&
                   std::get<Text>(*block).ink == Ink::muted;
        });
        std::deque<Block> changed;
        remove_common(blocks, common, legend, changed);
        const char* paired_column = is_pinned ? "body" : "pinned body";
        return draw_column(ui, {ui.id_prefix + "body", true, shown.state.pin ? paired_column : "", is_pinned},
                           blocks, place);
    };
    if (shown.state.pin) {
        const float height = draw_common(ui, captions, warnings, legend, box);
        if (merged) return height + draw_merged(ui, std::move(*merged), common, box);
        return height + draw_halves(ui, shown.pinned_main.get(), shown.main.get(), box, draw_body);
    }
    const float footer =
        with_side && shown.main && shown.main->footer ? draw_timeline_strip(ui, *shown.main->footer, box) : 0;
    float side_height = 0;
    if (with_side && shown.main && !shown.main->side.empty()) {
        const float width = std::round(std::max(shown.main->side_share * box.GetWidth(),
                                                std::clamp(box.GetWidth() * 0.325F, ui.px(270), ui.px(400))));
        side_height = draw_side_card(ui, *shown.main, cut_side(ui, box, width));
    }
    return footer + std::max(side_height, draw_body(shown.main.get(), false, box));
}

}  // namespace wg
