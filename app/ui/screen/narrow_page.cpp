#include "ui/screen/narrow_page.h"

#include "ui/blocks/cards.h"
#include "ui/blocks/stacked_view.h"
#include "ui/kit/paragraph.h"
#include "ui/screen/commands.h"
#include "ui/screen/controls.h"
#include "ui/screen/exercise_card.h"
#include "ui/screen/lesson_page.h"
#include "ui/screen/messages.h"
#include "ui/screen/narrow_bars.h"
#include "ui/screen/panel.h"
#include "ui/screen/presenter.h"
#include "ui/screen/presenter_content.h"
#include "ui/screen/presenter_controls.h"
#include "ui/screen/presenter_picture.h"
#include "ui/screen/slide.h"

namespace wg {
namespace {

constexpr float section_gap = 12;

void add_paragraph(Ui& ui, ImRect& rest, TextStyle style, const Paint& paint, const std::string& text) {
    if (!text.empty())
        cut_top(rest, draw_paragraph(ui, rest.Min, rest.GetWidth(), style, paint, text) + ui.px(4));
}

void end_section(Ui& ui, ImRect& rest, float height) {
    if (height > 0) cut_top(rest, height + ui.px(section_gap));
}

// The timeline is in the bar at the bottom, where it stays in reach while the page scrolls.
void add_controls_and_task(Ui& ui, ImRect& rest, std::vector<SettingSpec> controls) {
    std::erase_if(controls, [](const SettingSpec& spec) { return spec.type.play_seconds > 0; });
    if (ui.session->is_hidden)
        add_paragraph(ui, rest, {Face::bold, styles::body.size}, Ink::accent, ui.session->question());
    cut_top(rest, ui.px(4));
    end_section(ui, rest, draw_controls(ui, controls, rest.Min, rest.GetWidth()));
    if (const Step* step = ui.session->step_on_screen(); step != nullptr && step->exercise)
        end_section(ui, rest, draw_exercise_card(ui, *step, rest.Min, rest.GetWidth()));
}

void add_things_to_try(Ui& ui, ImRect& rest) {
    const std::vector<ThingToTry> things = things_to_try(ui);
    if (things.empty()) return;
    add_paragraph(ui, rest, styles::heading, Ink::text, "Try");
    Flow flow(rest.Min, rest.GetWidth(), ui.px(6, 6));
    for (const ThingToTry& thing : things) {
        const ImVec2 size = ImMin(button_size(ui, thing.label), {rest.GetWidth(), FLT_MAX});
        if (!button(ui, thing.id, flow.place(size), thing.label)) continue;
        thing.choose();
        ImGui::SetScrollY(0);  // to the picture, which has just changed
    }
    end_section(ui, rest, flow.height());
}

void add_next_lesson(Ui& ui, ImRect& rest) {
    const Lesson* next = lesson_after(*ui.shown.state.lesson);
    if (next != nullptr)
        command_button(ui, "next_lesson", cut_top(rest, ui.control_height()),
                       "Next: " + next->menu_label + " →", Look::selected);
}

void draw_narrow_lesson(Ui& ui, ImRect& rest) {
    const Session& session = *ui.session;
    const Step* step = session.step_on_screen();
    const Lesson& lesson = *ui.shown.state.lesson;
    add_paragraph(ui, rest, {Face::bold, 28}, Ink::text, step != nullptr ? step->heading() : lesson.question);
    if (step != nullptr) add_paragraph(ui, rest, styles::body, Ink::text, session.caption());
    const bool has_own_controls = step != nullptr && (step->exercise || !step->controls.empty());
    add_controls_and_task(
        ui, rest,
        has_own_controls ? numbered_controls(ui) : controls_placed(session.settings(), Placement::main));
    end_section(ui, rest, draw_stacked_view(ui, rest.Min, rest.GetWidth()));
    const float cards = cards_height(ui, rest.GetWidth());
    draw_cards(ui, {rest.Min, {rest.Max.x, rest.Min.y + cards}});
    end_section(ui, rest, cards);
    end_section(ui, rest, draw_stacked_side(ui, rest.Min, rest.GetWidth()));
    if (!session.tour()) add_things_to_try(ui, rest);
    if (lesson.has_panel) end_section(ui, rest, draw_stacked_panel(ui, rest.Min, rest.GetWidth()));
    if (!session.tour()) add_next_lesson(ui, rest);
}

void draw_narrow_presenter(Ui& ui, ImRect& rest) {
    const Session& session = *ui.session;
    const Step* step = session.step_on_screen();
    add_paragraph(ui, rest, {Face::bold, 28}, Ink::text,
                  step != nullptr ? step->heading() : ui.shown.state.lesson->question);
    add_controls_and_task(ui, rest, presented_controls(ui, FLT_MAX));
    end_section(ui, rest, draw_stacked_view(ui, rest.Min, rest.GetWidth()));
    const std::vector<Headline> results = presented_results(ui.shown);
    for (const Headline& result : results) {
        add_paragraph(ui, rest, styles::metric, Ink::text, before_text(result.before) + result.metric->text);
        cut_top(rest, -ui.px(8));
        add_paragraph(ui, rest, styles::body, Ink::muted, result_label(ui, result));
    }
    add_paragraph(ui, rest, styles::body, Ink::text, presented_sentence(ui, FLT_MAX));
    if (session.beside == Beside::inspector)
        end_section(ui, rest, draw_stacked_side(ui, rest.Min, rest.GetWidth()));
    if (session.beside == Beside::code)
        end_section(ui, rest, draw_stacked_panel(ui, rest.Min, rest.GetWidth()));
    for (const Provenance& source : presented_sources(ui.shown, results))
        add_paragraph(ui, rest, styles::small, ui.theme->of(source.source), source.label());
    for (const Text& caveat : presented_caveats(ui.shown, session.panel_message))
        add_paragraph(ui, rest, styles::small, caveat.ink, caveat.text);
}

}  // namespace

void NarrowPage::draw(Ui& ui, ImRect box) {
    const Session& session = *ui.session;
    const TourPtr keeps_step = session.tour();  // a click below may leave the tour
    draw_narrow_bars(ui, box);
    const ImRect page = inset(box, ui.px(12, 8));
    if (session.shows_slide()) {
        draw_slide(ui, *session.step(), page);
    } else {
        const std::pair now(session.state().lesson, session.step());
        if (std::exchange(shown_, now) != now) ImGui::SetNextWindowScroll({0, 0});
        draw_scrolling(
            ui, "narrow page", box,
            [&](ImRect& rest) {
                (ui.display.is_presenting ? draw_narrow_presenter : draw_narrow_lesson)(ui, rest);
            },
            ui.px(12, 8));
    }
    draw_progress(ui, "progress", page.GetTR(),
                  std::max(session.main_stale_seconds(), session.panel_stale_seconds()),
                  session.progress(Side::main));
    draw_overlay(ui, page, {page.Min, {page.Max.x, page.Min.y}});
}

}  // namespace wg
