#include "ui/screen/explanation.h"

#include "documents/exercise_file.h"
#include "ui/blocks/column.h"
#include "ui/screen/commands.h"

namespace wg {

void Explanation::read(Session& session) {
    lesson_ = session.state().lesson;
    tour_ = session.tour();
    text_ = lesson_->explanation();
    session.attempt([&] {
        const TourPtr set = tour_ && !tour_->aim.empty() ? tour_ : exercises_of(*lesson_);
        if (set && !set->aim.empty())
            text_.insert(text_.begin(), {Text{.text = set->aim, .ink = Ink::good, .is_prose = true}, Gap()});
    });
}

void Explanation::draw(Ui& ui, ImRect box) {
    Session& session = *ui.session;
    if (lesson_ != session.state().lesson || tour_ != session.tour()) read(session);
    const State before = session.state();
    ui.fill(box, ui.theme->sidebar);
    box = inset(box, ui.display.is_presenting ? ui.px(8, 6) : ui.px(18, 14));
    ImRect line = cut_top(box, ui.control_height());
    if (button(ui, "explanation/close", cut_right(line, line.GetHeight()), "×")) run_command(ui, "why");
    ui.text_in(line, styles::heading, Ink::text, "Why?");
    cut_top(box, ui.px(8));
    if (const Lesson* next = lesson_after(*lesson_); next != nullptr && !tour_ && !ui.display.is_presenting) {
        if (button(ui, "explanation/next", cut_bottom(box, ui.control_height()),
                   "Next: " + next->menu_label + " →"))
            run_command(ui, "next_lesson");
        cut_bottom(box, ui.px(10));
    }
    // Each lesson's text keeps its own scroll position.
    ImGui::PushID(lesson_);
    draw_column(ui, {"explanation"}, blocks_without<>(text_), box);
    ImGui::PopID();
    // On a narrow screen this text covers the lesson, which a link or "Next" has just changed.
    if (ui.is_narrow && session.state() != before) ui.display.shows_explanation = false;
}

}  // namespace wg
