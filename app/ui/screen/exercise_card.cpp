#include "ui/screen/exercise_card.h"

#include "core/text.h"
#include "documents/kernel_task.h"
#include "ui/blocks/source_editor.h"
#include "ui/blocks/text_block.h"
#include "ui/kit/widgets.h"
#include "ui/screen/commands.h"

namespace wg {
namespace {

constexpr const char* guess_field = "exercise/guess";
constexpr TextStyle strong_style{Face::bold, styles::body.size};

// Whether the user changed something that the checker ignores. The picture may then show different counts.
bool has_strayed(const Step& step, const State& state) {
    Assignments changed = differences(step.state.settings, state.settings);
    std::erase_if(changed, [&](const auto& each) {
        const SettingSpec& spec = state.settings.spec(each.first);
        return std::ranges::count(step.controls, spec.key) > 0 || spec.placement == Placement::picture ||
               spec.type.play_seconds > 0;
    });
    return !changed.empty() || state.devices.graphics != step.state.devices.graphics;
}

std::string case_text(const std::vector<CaseSetting>& settings) {
    std::vector<std::string> parts;
    parts.reserve(settings.size());
    for (const CaseSetting& each : settings) parts.push_back(each.label + ": " + each.value);
    return join(parts, "  ·  ");
}

std::string tolerance_note(const Prediction& prediction, const Metric& result) {
    if (!prediction.tolerance || !prediction.choices.empty()) return "";
    return fmt::format("An estimate within {:g}{} counts.", 100 * *prediction.tolerance,
                       guess_unit(result) == "%" ? " percentage points" : "%");
}

// Draws rows from the top down. A click takes effect after the card is drawn, since it changes the stage.
class ExerciseCard {
public:
    ExerciseCard(Ui& ui, const Step& step, ImVec2 origin, float width)
        : ui_(ui), step_(step), checker_(ui.session->checker()), rest_(origin, {origin.x + width, FLT_MAX}) {}

    // Returns the bottom of the last row.
    float draw() {
        if (step_.exercise->kernel && !ui_.display.abilities.compiles) {
            draw_needs_compiler();
            return rest_.Min.y;
        }
        switch (checker_.stage()) {
            case ExerciseStage::choosing:
            case ExerciseStage::asking: draw_question(); break;
            case ExerciseStage::answered: draw_answer(); break;
            case ExerciseStage::task:
            case ExerciseStage::checking: draw_task(); break;
            case ExerciseStage::tried: draw_failed_try(); break;
            case ExerciseStage::out_of_cases: draw_out_of_cases(); break;
            default: draw_live_verdict();
        }
        return rest_.Min.y;
    }

    Ink outline() const {
        if (checker_.verdict().is_solved()) return Ink::good;
        if (checker_.stage() == ExerciseStage::answered)
            return checker_.last_try().is_right ? Ink::good : Ink::warning;
        return checker_.hides_result() ? Ink::accent : Ink::faint;
    }

    std::function<void()> action;

private:
    ImRect next_line() { return cut_top(rest_, ui_.control_height()); }

    void add_text(TextStyle style, Ink ink, const std::string& text) {
        if (text.empty()) return;
        cut_top(rest_, draw_paragraph(ui_, rest_.Min, rest_.GetWidth(), style, ink, text) + ui_.px(2));
        ui_.log.card_texts.push_back(text);
    }

    // Takes its room from the right of `line`.
    bool add_button(ImRect& line, const std::string& id, const std::string& label, Look look = Look::plain) {
        const ImRect place = cut_right(line, button_size(ui_, label).x);
        cut_right(line, ui_.px(8));
        if (id != "exercise/check") ui_.log.card_buttons.push_back({id, label});
        return button(ui_, id, place, label, look);
    }

    void continue_with(const std::string& answer) {
        action = [&ui = ui_, answer] { ui.session->continue_exercise(answer); };
    }

    // Enter works too, so that a row of predictions needs no mouse.
    void add_go_on_button(ImRect& line, const std::string& label) {
        const bool by_key = checker_.stage() != ExerciseStage::task && is_enter_pressed() &&
                            !ImGui::GetIO().WantTextInput &&
                            !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && !ImGui::GetIO().NavVisible;
        if (!add_button(line, "exercise/go_on", label, Look::selected) && !by_key) return;
        continue_with("");
        ui_.interaction.drafts[guess_field] = {"", "wants focus"};
    }

    static bool is_enter_pressed() {
        return ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
    }

    void add_hint_button(ImRect& line) {
        const size_t hints = step_.exercise->hints.size();
        if (const size_t seen = checker_.hints_seen();
            seen < hints && add_button(line, "exercise/hint", fmt::format("Hint {} of {}", seen + 1, hints)))
            action = [&ui = ui_] { run_command(ui, "hint"); };
    }

    void add_hints() {
        for (size_t i = 0; i < checker_.hints_seen(); ++i)
            add_text(styles::small, Ink::text, fmt::format("Hint {}: {}", i + 1, step_.exercise->hints[i]));
    }

    // A disc for each try so far and a ring for each prediction to come, then a few words.
    void add_score(ImRect line) {
        constexpr size_t most_marks = 12;
        if (ui_.is_narrow && line.GetWidth() < ui_.px(250)) line = cut_top(rest_, ui_.px(28));
        const Standing standing = checker_.standing();
        std::vector<Ink> marks;
        for (const Try& each : standing.tries()) marks.push_back(each.is_right ? Ink::good : Ink::warning);
        marks.insert(marks.end(), standing.left(), Ink::none);
        for (const Ink mark : std::span(marks).last(std::min(marks.size(), most_marks))) {
            const ImVec2 center = cut_left(line, ui_.px(17)).GetCenter();
            if (mark == Ink::none) {
                ui_.ring(center, ui_.px(5), Ink::muted, ui_.px(1.5F));
            } else if (mark == Ink::good) {
                ui_.disc(center, ui_.px(6), mark);
            } else {
                for (const float side : {-1.0F, 1.0F})
                    ui_.line(center - ui_.px(4 * side, 4), center + ui_.px(4 * side, 4), mark, ui_.px(2));
            }
        }
        cut_left(line, ui_.px(8));
        const int left = standing.left();
        const std::string long_form =
            left > 0              ? fmt::format("{} to go, then the task", count_of(left, "right prediction"))
            : checker_.has_case() ? "The task is next"
                                  : "Set the controls, then check the result";
        const bool fits = ui_.measure(styles::small, long_form).x <= line.GetWidth();
        ui_.text_in(line, styles::small, Ink::muted,
                    fits       ? long_form
                    : left > 0 ? fmt::format("{} to go", left)
                               : "");
    }

    void add_guess_field(ImRect& line) {
        Draft& draft = ui_.interaction.drafts[guess_field];
        bool commits = add_button(line, "exercise/check", "Check", Look::selected);
        const std::string unit = guess_unit(checker_.case_result());
        if (!unit.empty())
            ui_.text_in(cut_right(line, ui_.measure(styles::body, unit).x + ui_.px(6)), styles::body,
                        Ink::muted, unit);
        cut_right(line, ui_.px(unit.empty() ? 0 : 6));
        // A phone's keyboard would cover the picture before the student has seen it.
        if (!std::exchange(draft.over_value, "").empty() && !ui_.display.abilities.has_touch)
            ui_.activate(guess_field);
        // The field also returns its text when it loses the focus, and that must not count as an answer.
        if (const auto typed = text_field(ui_, guess_field, cut_right(line, ui_.px(110)), draft.text)) {
            draft.text = *typed;
            commits |= is_enter_pressed();
        }
        const char* label = "Your prediction";
        ui_.text_in(cut_right(line, ui_.measure(styles::body, label).x + ui_.px(8)), styles::body, Ink::text,
                    label);
        if (commits) continue_with(draft.text);
    }

    void add_choices() {
        const std::vector<PredictionChoice>& choices = checker_.prediction().choices;
        Flow flow(rest_.Min, rest_.GetWidth(), ui_.px(8, 4));
        for (size_t i = 0; i < choices.size(); ++i) {
            const std::string number = std::to_string(i + 1);
            ui_.log.card_buttons.push_back({"exercise/choice=" + number, choices[i].label});
            if (button(ui_, "exercise/choice=" + number,
                       flow.place(ImMin(button_size(ui_, choices[i].label), {rest_.GetWidth(), FLT_MAX})),
                       choices[i].label))
                continue_with(number);
        }
        cut_top(rest_, flow.height() + ui_.px(4));
    }

    void add_case() {
        cut_top(rest_, ui_.px(3));
        add_text(strong_style, Ink::text, case_text(checker_.shown_settings()));
    }

    void draw_question() {
        const bool is_ready = checker_.stage() == ExerciseStage::asking;
        add_case();
        if (is_ready && !checker_.prediction().choices.empty()) add_choices();
        ImRect line = next_line();
        if (is_ready && checker_.prediction().choices.empty()) add_guess_field(line);
        add_score(line);
        if (is_ready)
            add_text(styles::small, Ink::muted,
                     tolerance_note(checker_.prediction(), checker_.case_result()));
    }

    void draw_answer() {
        const Prediction& prediction = checker_.prediction();
        const Metric& result = checker_.case_result();
        const Try& made = checker_.last_try();
        const std::string right = guess_text(prediction, result, right_guess(prediction, result));
        const std::string guess = guess_text(prediction, result, made.guess);
        ui_.interaction.drafts.erase(guess_field);
        add_case();
        ImRect line = next_line();
        add_go_on_button(line, checker_.standing().left() > 0 ? "Next case" : "To the task");
        add_score(line);
        add_finding(
            {.now =
                 !made.is_right
                     ? fmt::format("You predicted {}, but the answer is {}. A miss adds one more prediction.",
                                   guess, right)
                 : guess == right
                     ? fmt::format("Right: the answer is {}.", right)
                     : fmt::format("Close enough: you predicted {}, and the answer is {}.", guess, right),
             .is_met = made.is_right,
             .provenance = result.provenance},
            "");
        if (!made.is_right) add_text(styles::small, Ink::text, prediction.rule);
    }

    void draw_task() {
        ImRect line = next_line();
        add_go_on_button(line, "Check");
        add_hint_button(line);
        add_score(line);
        add_text(styles::small, Ink::warning, checker_.verdict().problem);
        add_hints();
    }

    void draw_failed_try() {
        add_case();
        ImRect line = next_line();
        add_go_on_button(line, "Next case");
        add_hint_button(line);
        add_score(line);
        for (const Finding& finding : checker_.verdict().findings) add_finding(finding);
        add_hints();
    }

    void draw_out_of_cases() {
        if (!checker_.verdict().problem.empty())
            return add_text(styles::body, Ink::warning,
                            "No case can be asked. " + checker_.verdict().problem);
        add_text(styles::body, Ink::warning,
                 "Too few new cases are left to solve this exercise today. They all come back tomorrow.");
        add_text(styles::small, Ink::text,
                 "Until then the results are shown, so you can try the controls and read “Why?”. " +
                     step_.exercise->predictions.front().rule);
    }

    // Its source stands at the right. If `place` is given, the finding starts there.
    void add_finding(const Finding& finding, const char* if_unmet = "Not met: ", float room_at_right = 0) {
        ImRect place = rest_;
        cut_right(place, room_at_right);
        const std::string text = (finding.is_met ? "✓ " : if_unmet) + finding.text();
        ui_.log.card_texts.push_back(text);
        const bool has_badge =
            finding.provenance && !ui_.display.is_presenting && finding.provenance != last_source_;
        if (has_badge) last_source_ = finding.provenance;
        if (has_badge && !ui_.is_narrow) {
            const float width = badge_size(ui_, *finding.provenance).x;
            badge(ui_, cut_right(place, width).Min + ui_.px(0, 4), *finding.provenance, *ui_.theme);
            cut_right(place, ui_.px(10));
        }
        const float top = ui_.px(ui_.display.is_presenting ? 1 : 4);
        cut_top(rest_, top + draw_paragraph(ui_, place.Min + ImVec2(0, top), place.GetWidth(), styles::body,
                                            finding.is_met ? Ink::good : Ink::warning, text));
        if (has_badge && ui_.is_narrow)
            badge(ui_, cut_top(rest_, ui_.px(28)).Min + ui_.px(0, 2), *finding.provenance, *ui_.theme);
    }

    void add_kernel_buttons(ImRect& line, const KernelTask& task) {
        const std::filesystem::path copy = work_folder() / task.copy;
        const bool is_open = ui_.interaction.edited && ui_.interaction.edited->path() == copy;
        if (!is_open && !ui_.display.is_presenting &&
            add_button(line, "exercise/edit", "Edit",
                       checker_.verdict().is_solved() ? Look::plain : Look::selected))
            ui_.activate("edit/open");
        if (!is_open) return;
        // It takes the place of "Edit", so that a double click on that does not start again.
        if (add_button(line, "exercise/save", "Save and check",
                       ui_.interaction.edited->is_saved() ? Look::plain : Look::selected))
            action = [&ui = ui_] { save_open_edits(ui); };
        if (add_button(line, "exercise/again", "Start again")) {
            action = [&ui = ui_, task] {
                ui.session->attempt([&] {
                    // Saved first, so that what is kept includes the newest edits.
                    if (!ui.interaction.edited->is_saved()) ui.interaction.edited->save();
                    const std::filesystem::path kept = start_again(task);
                    if (!kept.empty()) ui.session->message = {"Your version is kept as " + kept.string()};
                });
            };
        }
        tooltip(ui_,
                "Goes back to the starting kernel, and keeps your version in another file. Your file is " +
                    copy.string());
    }

    void add_next_button(ImRect& line) {
        const bool is_last = ui_.session->step_number() + 1 == ui_.session->tour()->steps.size();
        if (add_button(line, "exercise/next", is_last ? "Back to the lesson" : "Next", Look::selected))
            action = [&ui = ui_, is_last] { run_command(ui, is_last ? "exercises" : "next"); };
    }

    void draw_needs_compiler() {
        add_text(styles::body, Ink::text, "In this exercise you edit a kernel, which needs the desktop app.");
        ImRect line = next_line();
        add_next_button(line);
    }

    void draw_live_verdict() {
        const Session& session = *ui_.session;
        const Verdict& verdict = checker_.verdict();
        const std::optional<KernelTask>& kernel = step_.exercise->kernel;
        ImRect line(rest_.Min, {rest_.Max.x, rest_.Min.y + ui_.control_height()});
        verdict.is_solved() ? add_next_button(line) : add_hint_button(line);
        if (kernel) add_kernel_buttons(line, *kernel);
        if (ui_.is_narrow && line.Max.x < rest_.Max.x) rest_.Min.y = line.Max.y;
        for (const Finding& finding : verdict.findings)
            add_finding(finding,
                        "Not met: ", rest_.Min.y < line.Max.y - ui_.px(4) ? rest_.Max.x - line.Max.x : 0);
        if (verdict.findings.empty() && verdict.problem.empty())
            ui_.text_in(line, styles::body, Ink::muted, "Checking…");
        rest_.Min.y = std::max(rest_.Min.y, line.Max.y);
        if (verdict.is_solved())
            return add_text(styles::small, Ink::good, "Solved. " + step_.exercise->explanation);
        add_text(styles::small, Ink::warning, verdict.problem);
        if (!kernel && has_strayed(step_, session.state()))
            add_text(styles::small, Ink::warning,
                     "Only the controls above count. Reset takes back your other changes.");
        add_hints();
    }

    Ui& ui_;
    const Step& step_;
    const ExerciseChecker& checker_;
    ImRect rest_;
    std::optional<Provenance> last_source_;
};

}  // namespace

float draw_exercise_card(Ui& ui, const Step& step, ImVec2 origin, float width) {
    const ImVec2 padding = ui.px(12, 6);
    ExerciseCard card(ui, step, origin + padding, width - 2 * padding.x);
    const ImRect box(origin, {origin.x + width, card.draw() + padding.y});
    ui.outline(box, card.outline(), 8, ui.px(card.outline() == Ink::faint ? 1 : 2));
    if (card.action) card.action();
    ui.is_animating |= card.action != nullptr;
    return box.GetHeight();
}

}  // namespace wg
