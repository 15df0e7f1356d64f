#include "ui/screen/lesson_rows.h"

#include "documents/course.h"
#include "ui/screen/commands.h"
#include "ui/screen/course_marks.h"
#include "ui/screen/menus.h"
#include "ui/screen/own_tours.h"

namespace wg {
namespace {

const std::vector<TourPtr>& tours() {
    static const std::vector<TourPtr> all = [] {
        std::vector<TourPtr> read;
        for (const std::string& name : shipped_tours())
            read.push_back(std::make_shared<const Tour>(read_tour(name)));
        return read;
    }();
    return all;
}

Look look_if(bool is_current) {
    return is_current ? Look::selected : Look::plain;
}

// Returns the room at the heading's right.
ImRect draw_heading(Ui& ui, ImVec2 size, const std::string& name) {
    ImRect heading = next_box(size.x, size.y);
    cut_top(heading, ui.px(4));
    draw_group_label(ui, heading, name);
    cut_right(heading, ui.px(6));
    return heading;
}

bool draw_path(Ui& ui, const CoursePath& path, ImVec2 row_size) {
    Session& session = *ui.session;
    ImRect heading = draw_heading(ui, row_size, path.name);
    bool chosen = false;
    int visited = 0;
    for (const Lesson* lesson : path.lessons) {
        ImRect box = next_box(row_size.x, row_size.y);
        const bool is_current = lesson == session.state().lesson && !session.shows_slide();
        if (row(ui, "lesson/" + lesson->name, box, "", look_if(is_current))) {
            session.open_lesson(*lesson);
            chosen = true;
        }
        const bool is_hovered = ImGui::IsItemHovered();
        const LessonProgress progress = progress_in(ui, *lesson);
        visited += progress.is_visited ? 1 : 0;
        const ImRect stop = cut_left(box, ui.px(28));
        if (stop.Contains(ImGui::GetMousePos())) tooltip(ui, progress.text());
        draw_stop(ui, stop, progress, lesson != path.lessons.front(), lesson != path.lessons.back());
        ui.text_in(box, styles::small, Ink::text, lesson->menu_label);
        if (is_hovered) ui.pointed.reset();  // a glossary tooltip would cover the next rows
    }
    ui.text_in(cut_right(heading, ui.px(44)), styles::group, Ink::muted,
               fmt::format("{}/{}", visited, path.lessons.size()), Align::right);
    return chosen;
}

bool draw_tours(Ui& ui, ImVec2 row_size) {
    Session& session = *ui.session;
    ImRect heading = draw_heading(ui, row_size, "Tours");
    const char* adding = "Add step";
    bool chosen =
        link(ui, "add_step", cut_right(heading, ui.measure(styles::badge, adding).x), adding, styles::badge);
    command_tooltip(ui, "add_step");
    if (chosen) run_command(ui, "add_step");
    const auto chooses = [&](const std::string& id, const std::string& label,
                             const std::filesystem::path& file) {
        const ImRect box = next_box(row_size.x, row_size.y);
        const bool clicked = row(ui, id, box, "", look_if(session.tour() && session.tour()->file == file));
        ui.text_in(inset(box, ui.px(10, 0)), styles::small, Ink::text, label);
        chosen |= clicked;
        return clicked;
    };
    for (const TourPtr& tour : tours()) {
        if (chooses("tour/" + tour->file.stem().string(), tour->title, tour->file)) session.go_to(tour, 0);
    }
    for (const std::filesystem::path& file : own_tours(ui)) {
        if (chooses("own_tour/" + file.string(), file.stem().string(), file))
            session.open_file(file.string());
    }
    return chosen;
}

}  // namespace

bool draw_lesson_rows(Ui& ui, float width, float height) {
    const size_t headings = course().size() + 1;
    const size_t rows = headings + course_order().size() + tours().size() + own_tours(ui).size();
    const float fitting = std::clamp(std::floor(height / static_cast<float>(rows)), ui.px(19),
                                     ui.px(ui.display.is_presenting ? 26 : 28));
    const ImVec2 row_size(width,
                          ui.is_narrow || ui.display.abilities.has_touch ? ui.control_height() : fitting);
    bool chosen = false;
    for (const CoursePath& path : course()) chosen |= draw_path(ui, path, row_size);
    return draw_tours(ui, row_size) || chosen;
}

}  // namespace wg
