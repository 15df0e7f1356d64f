#include "ui/screen/lesson_page.h"

#include "core/text.h"
#include "ui/blocks/cards.h"
#include "ui/blocks/main_view.h"
#include "ui/blocks/text_block.h"
#include "ui/export/saving.h"
#include "ui/screen/commands.h"
#include "ui/screen/controls.h"
#include "ui/screen/exercise_card.h"
#include "ui/screen/menus.h"
#include "ui/screen/messages.h"
#include "ui/screen/slide.h"

namespace wg {
namespace {

// Places the buttons at the right of `line`, and shrinks `line`.
void draw_toolbar(Ui& ui, ImRect& line) {
    const Session& session = *ui.session;
    const auto place = [&](std::string_view label, float extra = 0) {
        const ImRect box = inset(cut_right(line, button_size(ui, label).x + ui.px(extra)), ui.px(0, 2));
        cut_right(line, ui.px(6));
        return box;
    };
    command_button(ui, "present", place("Present"), "Present");
    draw_save_menu(ui, place("Save", dropdown_arrow_width));
    if (!ui.display.abilities.own_address.empty() &&
        button(ui, "toolbar/copy_link", place("Copy link"), "Copy link"))
        run_command(ui, "copy_link");
    if (session.checker().is_strict()) return;
    command_button(ui, "hide", place("Predict"), "Predict", session.is_hidden ? Look::selected : Look::plain);
    command_button(ui, "pin", place("Pin"), "Pin", session.state().pin ? Look::selected : Look::plain);
    draw_more(ui, place("More", dropdown_arrow_width));
    const bool is_comparing = compares_with_own_gpu(session.state());
    if (is_comparing || session.can_compare_with_own_gpu())
        command_button(ui, "own_gpu", place("My GPU"), "My GPU", is_comparing ? Look::selected : Look::plain);
}

// Returns the rectangle of the title and the line under it.
ImRect draw_header(Ui& ui, ImRect& box, bool has_sidebar) {
    const Session& session = *ui.session;
    const Lesson& lesson = *ui.shown.state.lesson;
    const TourPtr keeps_step = session.tour();  // keeps `step` alive if a click below leaves the tour
    const Step* step = session.step_on_screen();
    const std::string title = step != nullptr ? step->heading() : lesson.question;
    ImRect line = cut_top(box, ui.px(36));
    // Without the sidebar, its commands have only their keys, and a tablet has none.
    const bool needs_menu = !has_sidebar && ui.display.abilities.has_touch;
    needs_menu ? draw_command_menu(ui, inset(cut_right(line, ui.px(104)), ui.px(0, 2)))
               : draw_toolbar(ui, line);
    if (!has_sidebar && !session.tour()) {
        draw_contents_menu(ui, inset(cut_left(line, ui.px(96)), ui.px(0, 2)));
        cut_left(line, ui.px(8));
    }
    if (!has_sidebar && !needs_menu) {
        draw_graphics_menu(ui, {line.Min, line.Min});
        draw_compute_menu(ui, {line.Min, line.Min});
    }
    if (ui.measure(styles::title, title).x * (has_sidebar ? 0.75F : 1) > line.GetWidth())
        line = cut_top(box, ui.px(36));
    ui.text_in(line, styles::title, Ink::text, title);
    if (step != nullptr) {
        cut_top(box, draw_paragraph(ui, box.Min, box.GetWidth(), styles::body, Ink::text, session.caption()) +
                         ui.px(2));
    } else if (has_sidebar) {
        ui.text_in(cut_top(box, ui.px(24)), styles::body, Ink::muted, lesson.summary);
    }
    const ImRect title_box(line.Min, {line.Max.x, std::min(box.Min.y, line.Min.y + ui.px(60))});
    cut_top(box, ui.px(8));
    const bool is_exercise = step != nullptr && step->exercise;
    const std::vector<SettingSpec> controls =
        is_exercise ? numbered_controls(ui) : controls_placed(session.settings(), Placement::main);
    if (!is_exercise || !controls.empty())
        cut_top(box, draw_controls(ui, controls, box.Min, box.GetWidth()) + ui.px(10));
    if (is_exercise) cut_top(box, draw_exercise_card(ui, *step, box.Min, box.GetWidth()) + ui.px(10));
    return title_box;
}

// Places the links at the right of `line`, and shrinks `line`.
void draw_links(Ui& ui, ImRect& line, const std::vector<std::pair<const char*, const char*>>& links) {
    for (const auto& [id, label] : links) {
        const TextStyle style{std::string_view(id) == "why" ? Face::bold : Face::regular, styles::body.size};
        if (link(ui, id, cut_right(line, ui.measure(style, label).x), label, style)) run_command(ui, id);
        command_tooltip(ui, id);
        cut_right(line, ui.px(14));
    }
}

// The things to try fill whole lines, and the links follow at the right of the last line.
void draw_lesson_foot(Ui& ui, ImRect& box) {
    const std::vector<ThingToTry> things = things_to_try(ui);
    const float line = ui.px(22);
    const float indent = ui.px(38);
    const Lesson* next = lesson_after(*ui.shown.state.lesson);
    const float next_width = next != nullptr ? button_size(ui, "Next →").x : 0;
    const auto lay_out = [&](ImVec2 origin) {
        Flow flow(origin, box.GetWidth() - indent, ui.px(18, 0));
        std::vector<ImRect> places;
        places.reserve(things.size());
        for (const ThingToTry& thing : things)
            places.push_back(flow.place({ui.measure(styles::body, thing.label).x, line}));
        flow.place({ui.px(230) + next_width, line});
        return std::pair(places, flow.height());
    };
    ImRect area = cut_bottom(box, lay_out({}).second);
    if (!things.empty())
        ui.text_in({area.Min, area.Min + ImVec2(indent, line)}, styles::body, Ink::muted, "Try");
    const std::vector<ImRect> places = lay_out(area.Min + ImVec2(indent, 0)).first;
    for (size_t i = 0; i < things.size(); ++i) {
        if (i > 0 && places[i].Min.y == places[i - 1].Min.y) {
            ui.text_in({places[i - 1].GetTR(), places[i].GetBL()}, styles::body, Ink::muted, "·",
                       Align::center);
        }
        if (link(ui, things[i].id, places[i], things[i].label, styles::body)) things[i].choose();
    }
    ImRect last_line = cut_bottom(area, line);
    if (next != nullptr) {
        ImRect place = cut_right(last_line, next_width);
        place.Max.y += ui.px(4);
        place.Min.y -= area.GetHeight() > 0 ? 0 : ui.px(4);
        if (button(ui, "next_lesson", place, "Next →")) run_command(ui, "next_lesson");
        tooltip(ui, fmt::format("Next lesson: {} ({})", next->menu_label, key_of("next_lesson")));
        cut_right(last_line, ui.px(14));
    }
    draw_links(ui, last_line,
               {{"why", "Why?"}, {"exercises", "Exercises"}, {"reset", "Reset"}, {"undo", "Undo"}});
}

std::string score_of(const Session& session, const Tour& set) {
    const auto solved = std::ranges::count_if(set.steps, [&](const Step& step) {
        return session.checker().progress.solved.contains(step.exercise->id);
    });
    return fmt::format("{} of {} solved", solved, count_of(std::ssize(set.steps), "exercise"));
}

void draw_tour_bar(Ui& ui, ImRect line) {
    const TourPtr tour = ui.session->tour();
    const auto place = [&](float width) {
        const ImRect box = cut_left(line, ui.px(width));
        cut_left(line, ui.px(6));
        return box;
    };
    command_button(ui, "previous", place(40), "←");
    draw_contents_menu(ui, place(98));
    command_button(ui, "next", place(40), "→");
    std::vector<std::pair<const char*, const char*>> links{
        {"why", "Why?"}, {"reset", "Reset"}, {"undo", "Undo"}, {"notes", "Notes"}};
    if (tour->has_exercises()) {
        links.back() = {"exercises", "Leave"};
    } else {
        links.emplace_back("edit_tour", "Edit tour");
    }
    draw_links(ui, line, links);
    ui.text_in(inset(line, ui.px(8, 0)), styles::body, Ink::muted,
               tour->has_exercises() ? score_of(*ui.session, *tour) : tour->title);
}

void draw_slide_page(Ui& ui, ImRect box) {
    const TourPtr keeps_step = ui.session->tour();
    const Step& step = *ui.session->step();
    ImRect line = cut_top(box, ui.px(36));
    command_button(ui, "present", inset(cut_right(line, button_size(ui, "Present").x), ui.px(0, 2)),
                   "Present");
    draw_tour_bar(ui, cut_bottom(box, ui.control_height()));
    box = inset(box, ui.px(0, 10));
    ui.fill(box, ui.theme->card, 8);
    draw_slide(ui, step, inset(box, ui.px(0, 24)));
    draw_overlay(ui, box, line);
}

}  // namespace

std::vector<ThingToTry> things_to_try(Ui& ui) {
    Session& session = *ui.session;
    const Lesson& lesson = *ui.shown.state.lesson;
    std::vector<ThingToTry> things;
    things.reserve(lesson.presets.size() + 2);
    for (const Preset& preset : lesson.presets)
        things.push_back({"try/" + preset.name, preset.label, [&] { session.apply(preset); }});
    const auto pick_file = [&] { ui.open(Dialog::file_picker); };
    if (lesson.defaults.model_spec() != nullptr) things.push_back({"try/model", "your own model", pick_file});
    if (lesson.defaults.code_spec() != nullptr && ui.display.abilities.compiles)
        things.push_back({"try/model", "your own file", pick_file});
    return things;
}

void draw_lesson_page(Ui& ui, ImRect box, bool has_sidebar) {
    const Session& session = *ui.session;
    if (session.shows_slide()) return draw_slide_page(ui, box);
    const ImRect title = draw_header(ui, box, has_sidebar);
    session.tour() ? draw_tour_bar(ui, cut_bottom(box, ui.control_height())) : draw_lesson_foot(ui, box);
    cut_bottom(box, ui.px(10));
    const ImRect whole = box;
    const float cards = cards_height(ui, box.GetWidth());
    if (cards > 0) {
        draw_cards(ui, cut_bottom(box, cards));
        cut_bottom(box, ui.px(10));
    }
    draw_main_view(ui, box, true);
    draw_progress(ui, "progress", {box.GetCenter().x, box.Min.y + ui.px(8)}, session.main_stale_seconds(),
                  session.progress(Side::main));
    draw_overlay(ui, whole, title, cards);  // covers the cards, not the picture
}

}  // namespace wg
