#include "ui/dialogs/tour_dialog.h"

#include "documents/tour_edits.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/system_dialog.h"
#include "ui/export/saving.h"
#include "ui/kit/paragraph.h"
#include "ui/kit/widgets.h"
#include "ui/screen/own_tours.h"

namespace wg {
namespace {

void show_edited(Session& session, size_t step, const std::function<Tour()>& edit) {
    session.attempt([&] { session.go_to(std::make_shared<const Tour>(edit()), step); });
}

void offer_copy(Ui& ui, const Tour& tour, ImRect box) {
    ImRect line = cut_bottom(box, ui.control_height());
    draw_paragraph(ui, box.Min, box.GetWidth(), styles::body, Ink::text,
                   "This tour comes with Warpglass. Make a copy of your own, and edit that.");
    if (!dialog_button(ui, line, "steps/copy", "Edit a copy", Look::selected)) return;
    Session& session = *ui.session;
    session.attempt([&] {
        // The menu lists the tours in this folder, so the system's dialog should start there too.
        const std::filesystem::path folder =
            has_system_dialog() ? "." / folder_to_save_in() : folder_to_save_in();
        const auto file = save_users_file(folder / ("my_" + tour.file.filename().string()),
                                          [&](const std::filesystem::path&) { return tour.bytes; });
        if (!file) return;
        list_own_tour(ui, *file);
        session.go_to(std::make_shared<const Tour>(read_tour(file->string())), session.step_number());
    });
}

// Returns true if the step is to be edited.
bool draw_step_row(Ui& ui, const TourPtr& tour, size_t index, ImRect line) {
    Session& session = *ui.session;
    const size_t count = tour->steps.size();
    const auto offers = [&](const char* id, std::string_view label, bool is_possible) {
        return dialog_button(ui, line, fmt::format("steps/{}_{}", id, index + 1), label,
                             is_possible ? Look::plain : Look::dimmed) &&
               is_possible;
    };
    if (offers("delete", "Delete", count > 1))
        show_edited(session, std::min(index, count - 2), [&] { return delete_step(*tour, index); });
    const bool edits = offers("edit", "Edit", true);
    if (offers("down", "↓", index + 1 < count))
        show_edited(session, index + 1, [&] { return move_step(*tour, index, index + 1); });
    if (offers("up", "↑", index > 0))
        show_edited(session, index - 1, [&] { return move_step(*tour, index, index - 1); });
    const Step& step = tour->steps[index];
    const bool is_chosen = row(ui, fmt::format("steps/show_{}", index + 1), line, "",
                               index == session.step_number() ? Look::selected : Look::plain);
    line = inset(line, ui.px(10, 0));
    ui.text_in(cut_right(line, ui.px(130)), styles::small, Ink::muted, step.name, Align::right);
    ui.text_in(line, styles::body, Ink::text, fmt::format("{}  {}", index + 1, step.heading()));
    if (is_chosen || edits) session.go_to(tour, index);
    return edits;
}

void replace_with_screen(Session& session, const Tour& tour) {
    const size_t index = session.step_number();
    Step step = tour.steps[index];
    step.state = session.state();
    if (!session.shows_slide()) step.slide.reset();
    std::erase_if(step.controls, [&](const std::string& key) { return !step.state.settings.has(key); });
    show_edited(session, index, [&] { return change_step(tour, index, step); });
}

// Returns true if a step is to be edited.
bool draw_steps(Ui& ui, const TourPtr& tour, ImRect box) {
    Session& session = *ui.session;
    ImRect line = cut_bottom(box, ui.control_height());
    if (dialog_button(ui, line, "steps/redo", "Redo")) session.redo();
    if (dialog_button(ui, line, "steps/undo", "Undo")) session.undo();
    const std::string replace = fmt::format("Replace step {} with the screen", session.step_number() + 1);
    if (button(ui, "steps/replace", cut_left(line, button_size(ui, replace).x), replace) &&
        session.tour() == tour)
        replace_with_screen(session, *tour);
    const bool has_problem = session.message.is_error;
    const std::string remark =
        has_problem ? session.message.text
                    : "Each change is saved at once in " + tour->file.filename().string() + ".";
    const ImRect place =
        cut_bottom(box, paragraph_height(ui, styles::small, remark, box.GetWidth()) + ui.px(16));
    draw_paragraph(ui, place.Min + ui.px(0, 8), place.GetWidth(), styles::small,
                   has_problem ? Ink::bad : Ink::muted, remark);

    ImGui::SetCursorScreenPos(box.Min);
    ImGui::BeginChild("steps", ImMax(box.GetSize(), {1, 1}), ImGuiChildFlags_NavFlattened);
    bool edits = false;
    for (size_t index = 0; index < tour->steps.size(); ++index) {
        const ImRect row_box = next_box(ImGui::GetContentRegionAvail().x, ui.control_height() + ui.px(4));

        edits |= draw_step_row(ui, tour, index, inset(row_box, ui.px(0, 2)));
    }

    ImGui::EndChild();
    return edits;
}

}  // namespace

void draw_tour_dialog(Ui& ui) {
    Session& session = *ui.session;
    const TourPtr tour = session.tour();
    const bool has_steps = tour && !tour->has_exercises();
    const bool opening = ui.is_opening(Dialog::tour);
    if (opening && !has_steps) session.message = {"Open a tour first, or begin one with \"Add this step\"."};
    const std::optional<ImRect> box =
        begin_dialog(ui, "steps", has_steps ? tour->title : "", opening && has_steps,
                     {860, can_edit_tour(session) ? 620.0F : 190.0F});
    if (!box) return;
    if (!has_steps) {
        ImGui::CloseCurrentPopup();
    } else if (is_shipped(*tour)) {
        offer_copy(ui, *tour, *box);
    } else if (draw_steps(ui, tour, *box)) {
        ImGui::CloseCurrentPopup();
        ui.open(Dialog::step);
    }
    ui.is_animating |= session.tour() != tour;
    ImGui::EndPopup();
}

}  // namespace wg
