#include "ui/screen/narrow_bars.h"

#include "ui/screen/commands.h"
#include "ui/screen/menus.h"
#include "ui/screen/sliders.h"

namespace wg {
namespace {

constexpr float bar_gap = 6;

ImRect cut_bar(Ui& ui, ImRect& box, ImRect (*cut)(ImRect&, float)) {
    const ImRect bar = cut(box, ui.control_height() + 2 * ui.px(bar_gap));
    ui.fill(bar, ui.theme->sidebar);
    return inset(bar, ui.px(12, bar_gap));
}

ImRect place_at_right(const Ui& ui, ImRect& line, std::string_view label, float extra = 0) {
    const ImRect place = cut_right(line, button_size(ui, label).x + ui.px(extra));
    cut_right(line, ui.px(bar_gap));
    return place;
}

// Returns the room that is left in the middle.
ImRect draw_top_bar(Ui& ui, ImRect line) {
    const Session& session = *ui.session;
    draw_command_menu(ui, place_at_right(ui, line, "Menu", dropdown_arrow_width));
    const TourPtr tour = session.tour();
    if (!tour || tour->has_exercises()) {
        const char* label = tour ? "Leave" : "Exercises";
        command_button(ui, "exercises", place_at_right(ui, line, label), label);
    }
    if (!session.shows_slide()) command_button(ui, "why", place_at_right(ui, line, "Why?"), "Why?");
    if (tour) {
        ui.text_in(line, styles::small, Ink::muted, tour->has_exercises() ? "Exercises" : tour->title);
        return {};
    }
    draw_contents_menu(ui, cut_left(line, button_size(ui, "Lessons").x + ui.px(dropdown_arrow_width)));
    return line;
}

// Returns the room that is left at the left, if the bar is wide.
ImRect draw_steps_bar(Ui& ui, ImRect room) {
    const Session& session = *ui.session;
    ImRect line = cut_right(room, room.GetWidth() > ui.px(760) ? ui.px(340) : room.GetWidth());
    if (ui.display.is_presenting) command_button(ui, "present", place_at_right(ui, line, "×"), "×");
    const float arrow = std::floor(line.GetWidth() * (session.tour() ? 0.3F : 0.49F));
    command_button(ui, "previous", cut_left(line, arrow), "←");
    command_button(ui, "next", cut_right(line, arrow), session.is_hidden ? "Reveal" : "→", Look::selected);
    if (session.tour()) draw_contents_menu(ui, inset(line, ui.px(bar_gap, 0)));
    return room;
}

}  // namespace

void draw_narrow_bars(Ui& ui, ImRect& box) {
    const Session& session = *ui.session;
    ImRect spare;
    if (!ui.display.is_presenting) spare = draw_top_bar(ui, cut_bar(ui, box, cut_top));
    if (session.tour() || ui.display.is_presenting) {
        spare = draw_steps_bar(ui, cut_bar(ui, box, cut_bottom));
    } else if (session.is_hidden) {
        if (button(ui, "reveal", cut_bar(ui, box, cut_bottom), "Reveal", Look::selected))
            run_command(ui, "hide");
    }
    const SettingSpec* timeline = timeline_of(session.settings());
    if (timeline == nullptr || session.shows_slide() || session.is_hidden || session.checker().hides_result())
        return;
    // A phone on its side has little height, so the timeline shares a bar if it can.
    ImRect line = spare.GetWidth() > ui.px(400) ? inset(spare, ui.px(16, 0)) : cut_bar(ui, box, cut_bottom);
    ui.text_in(cut_left(line, ui.measure(styles::body, timeline->label).x + ui.px(8)), styles::body,
               Ink::muted, timeline->label);
    draw_timeline(ui, *timeline, line);
}

}  // namespace wg
