#include "ui/dialogs/step_dialog.h"

#include <imgui_stdlib.h>

#include "core/paths.h"
#include "core/text.h"
#include "documents/tour_edits.h"
#include "platform/system.h"
#include "settings/spelling.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/system_dialog.h"
#include "ui/export/saving.h"
#include "ui/kit/dialog_log.h"
#include "ui/kit/paragraph.h"
#include "ui/kit/widgets.h"
#include "ui/screen/own_tours.h"
#include "view/png_file.h"

namespace wg {
namespace {

constexpr float step_label_width = 84;

// A new tour is created in the folder where figures are saved.
std::filesystem::path tour_path(std::string_view typed) {
    std::filesystem::path file = typed_path(unquoted(typed));
    if (!is_tour_file(file)) file += tour_extension;
    std::error_code ignored;
    return file.has_parent_path() || std::filesystem::exists(file, ignored) ? file
                                                                            : folder_to_save_in() / file;
}

// Places a button at the right of `line`, which fills a field from the system's dialog.
void offer_browsing(Ui& ui, ImRect& line, const std::string& id, std::string& field,
                    const FileQuestion& question) {
    if (!dialog_button(ui, line, id, "Browse…")) return;
    ui.session->attempt([&] {
        if (const auto file = ask_for_file(question)) field = file->string();
    });
}

// Starts a row of buttons at the top of `box`.
Flow labelled_flow(Ui& ui, ImRect box, std::string_view label) {
    ImRect left = cut_left(box, ui.px(step_label_width));
    ui.text_in(cut_top(left, ui.control_height()), styles::body, Ink::muted, label);
    return {box.Min, box.GetWidth(), ui.px(6, 6)};
}

}  // namespace

void StepDialog::begin_adding(const Session& session) {
    if (can_edit_tour(session)) file_ = session.tour()->file.string();
    step_ = {.name = session.state().lesson->name, .state = session.state()};
    try {
        const StepNames earlier(read_tour(tour_path(file_).string()).steps);
        for (int number = 2; earlier.has(step_.name); ++number)
            step_.name = fmt::format("{}-{}", step_.state.lesson->name, number);
    } catch (const InputError&) {
        return;  // the tour does not exist yet, or save() will report the error
    }
}

Step StepDialog::typed_step() const {
    Step step = step_;
    step.name = trim(step.name);
    if (!is_slide_) return step;
    Slide slide{split(slide_text_, '\n')};
    std::erase_if(slide.lines, [](const std::string& line) { return trim(line).empty(); });
    if (!trim(slide_image_).empty()) {
        slide.image = typed_path(unquoted(trim(slide_image_))).string();
        read_png(slide.image);  // throws now, and not in front of the class
    }
    return {.name = step.name,
            .state = step.state,
            .title = step.title,
            .caption = step.caption,
            .notes = step.notes,
            .slide = slide};
}

bool StepDialog::save(Ui& ui) {
    Session& session = *ui.session;
    try {
        const Step step = typed_step();
        if (!is_adding_) {
            if (!can_edit_tour(session)) throw InputError("The tour is no longer open.");
            const size_t index = session.step_number();
            session.go_to(std::make_shared<const Tour>(change_step(*session.tour(), index, step)), index);
            return true;
        }
        if (trim(file_).empty()) throw InputError("Name the tour's file.");
        const std::filesystem::path file = tour_path(file_);
        const TourPtr tour = std::make_shared<const Tour>(add_step(file, step));
        if (session.tour() && is_same_file(session.tour()->file, file))
            session.go_to(tour, tour->steps.size() - 1);
        list_own_tour(ui, file);
        session.message = {fmt::format("Added step {} to {}", tour->steps.size(), full_path(file).string())};
        return true;
    } catch (const Error& error) {
        problem_ = error.what();
        return false;
    }
}

bool StepDialog::draw_texts(Ui& ui, ImRect& box) {
    std::vector<std::tuple<const char*, std::string*, const char*>> fields{
        {"Tour file", &file_, ""},
        {"Name", &step_.name, ""},
        {"Title", &step_.title, is_slide_ ? "" : "the lesson's question, if left empty"},
        {"Caption", &step_.caption, "what the class reads"}};
    if (is_slide_) {
        fields.emplace_back("Image", &slide_image_, "a PNG file, if you want one");
    } else {
        fields.emplace_back("Question", &step_.question, "hides the result until you reveal it");
        fields.emplace_back("Answer", &step_.answer, "takes the caption's place then");
    }
    fields.emplace_back("Notes", &step_.notes, "for you");
    bool is_entered = false;
    for (const auto& [label, text, hint] : std::span(fields).subspan(is_adding_ ? 0 : 1)) {
        ImRect line = cut_top(box, ImGui::GetFrameHeight());
        cut_top(box, ui.px(6));
        ui.text_in(cut_left(line, ui.px(step_label_width)), styles::body, Ink::muted, label);
        const std::string id = "new_step/" + lower_case(label);
        if (text == &file_ && has_system_dialog())
            offer_browsing(ui, line, "new_step/browse_tour", file_,
                           {FilePurpose::add_to,
                            "Choose a tour, or name a new one",
                            {{"Tours", {tour_extension, ".txt"}}},
                            "." / tour_path(file_)});
        if (text == &slide_image_ && has_system_dialog())
            offer_browsing(ui, line, "new_step/browse_image", slide_image_,
                           {FilePurpose::open, "Choose the slide's image", {{"PNG", {".png"}}}});
        ImGui::SetCursorScreenPos(line.Min);
        ImGui::SetNextItemWidth(line.GetWidth());
        if (ImGui::IsWindowAppearing() && text == &step_.caption) ImGui::SetKeyboardFocusHere();
        is_entered |= ImGui::InputTextWithHint(
            ("##" + id).c_str(), hint, text,
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        ui.note_item(id, line);
        log_dialog_text(line, styles::body, *text);
    }
    return is_entered;
}

void StepDialog::draw_kind(Ui& ui, ImRect line) {
    for (const auto& [is_slide, id, label] :
         {std::tuple(false, "new_step/screen", "What is on screen"), {true, "new_step/slide", "A slide"}}) {
        const bool is_chosen = is_slide_ == is_slide;
        if (button(ui, id, cut_left(line, button_size(ui, label).x), label,
                   is_chosen ? Look::selected : Look::plain))
            is_slide_ = is_slide;
        cut_left(line, ui.px(6));
    }
}

void StepDialog::draw_slide_text(Ui& ui, ImRect& box) {
    ImRect area = cut_top(box, std::min(ui.px(120), box.GetHeight()));
    ImRect label = cut_left(area, ui.px(step_label_width));
    ui.text_in(cut_top(label, ImGui::GetFrameHeight()), styles::body, Ink::muted, "Points");
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::InputTextMultiline("##new_step/points", &slide_text_, ImMax(area.GetSize(), {1, 1}));
    ui.note_item("new_step/points", area);
    cut_top(box, ui.px(6));
}

void StepDialog::draw_choices(Ui& ui, ImRect& box) {
    const auto offers = [&](Flow& flow, const std::string& id, std::string_view label, bool is_on) {
        return button(ui, id, flow.place(button_size(ui, label)), label,
                      is_on ? Look::selected : Look::plain);
    };
    Flow controls = labelled_flow(ui, box, "Controls");
    if (offers(controls, "new_step/usual_controls", "The usual ones", step_.controls.empty()))
        step_.controls.clear();
    const Settings& settings = step_.state.settings;
    for (const SettingSpec& spec : settings.specs()) {
        const bool is_chosen = std::ranges::count(step_.controls, spec.key) > 0;
        const bool is_usual = spec.placement == Placement::main || spec.placement == Placement::panel;
        if (!is_chosen && !(is_usual && settings.matters(spec))) continue;
        if (!offers(controls, "new_step/control=" + spec.key, spec.label, is_chosen)) continue;
        if (std::erase(step_.controls, spec.key) == 0) step_.controls.push_back(spec.key);
    }
    cut_top(box, controls.height() + ui.px(6));
    Flow beside = labelled_flow(ui, box, "Beside it");
    for (const auto& [choice, label] : {std::pair(Beside::metrics, "Result"),
                                        {Beside::inspector, "Inspector"},
                                        {Beside::nothing, "Nothing"},
                                        {Beside::code, "Only the code"}}) {
        if (offers(beside, "new_step/beside=" + lower_case(label), label, step_.beside == choice))
            step_.beside = choice;
    }
    cut_top(box, beside.height() + ui.px(6));
}

void StepDialog::draw(Ui& ui) {
    const bool adds = ui.is_opening(Dialog::new_step);
    const bool edits = ui.is_opening(Dialog::step) && can_edit_tour(*ui.session);
    if (adds) begin_adding(*ui.session);
    if (edits) step_ = *ui.session->step();
    if (adds || edits) {
        is_adding_ = adds;
        problem_.clear();
        is_slide_ = step_.slide.has_value();
        slide_text_ = join(step_.slide.value_or(Slide()).lines, "\n");
        slide_image_ = step_.slide.value_or(Slide()).image;
    }
    std::optional<ImRect> box = begin_dialog(
        ui, "new_step", is_adding_ ? "Add this step to a tour" : "Edit this step", adds || edits, {820, 560});
    if (!box) return;
    ImRect line = cut_bottom(*box, ui.control_height());
    bool is_entered = draw_texts(ui, *box);
    is_slide_ ? draw_slide_text(ui, *box) : draw_choices(ui, *box);
    if (is_adding_) draw_kind(ui, line);
    is_entered |= dialog_button(ui, line, "new_step/add", is_adding_ ? "Add" : "Save", Look::selected);
    draw_paragraph(ui, box->Min, line.GetWidth(), styles::small, Ink::bad, problem_);
    if (is_entered && save(ui)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace wg
