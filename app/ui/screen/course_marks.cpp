#include "ui/screen/course_marks.h"

#include "core/text.h"
#include "documents/exercise_file.h"

namespace wg {
namespace {

struct ListedExercise {
    std::string id;
    bool needs_compiler = false;
};

// The lesson's file is read once.
const std::vector<ListedExercise>& listed_exercises(const Lesson& lesson) {
    static std::map<const Lesson*, std::vector<ListedExercise>> known;
    const auto [entry, is_new] = known.try_emplace(&lesson);
    if (!is_new) return entry->second;
    try {
        if (const TourPtr set = exercises_of(lesson)) {
            for (const Step& step : set->steps)
                entry->second.push_back({step.exercise->id, step.exercise->kernel.has_value()});
        }
    } catch (const InputError&) {
        entry->second.clear();  // opening the exercises reports the mistake
    }
    return entry->second;
}

}  // namespace

std::string LessonProgress::text() const {
    const char* visit = is_visited ? "Visited" : "Not visited yet";
    return exercises > 0 ? fmt::format("{} · {} of {} solved", visit, solved, count_of(exercises, "exercise"))
                         : visit;
}

LessonProgress progress_in(const Ui& ui, const Lesson& lesson) {
    LessonProgress progress{.is_visited = ui.interaction.visited.contains(lesson.name)};
    for (const auto& [id, needs_compiler] : listed_exercises(lesson)) {
        if (needs_compiler && !ui.display.abilities.compiles) continue;
        ++progress.exercises;
        progress.solved += ui.session->checker().progress.solved.contains(id) ? 1 : 0;
    }
    progress.is_visited |= progress.solved > 0;
    return progress;
}

void draw_stop(Ui& ui, const ImRect& box, const LessonProgress& progress, bool has_previous, bool has_next) {
    const ImVec2 center = ImFloor(box.GetCenter());
    const float radius = (progress.solved > 0 ? 7 : 4.5F) * ui.scale;
    const float stroke = ui.px(2);
    const auto join_at = [&](float top, float bottom) {
        ui.fill({center.x - stroke / 2, top, center.x + stroke / 2, bottom}, Ink::faint);
    };
    if (has_previous) join_at(box.Min.y, center.y - radius);
    if (has_next) join_at(center.y + radius, box.Max.y);

    ImDrawList& draws = *ImGui::GetWindowDrawList();
    if (progress.is_complete()) {
        ui.disc(center, radius + ui.scale, Ink::good);
        for (const ImVec2 corner : {ImVec2(-4, 0), ImVec2(-1.2F, 3), ImVec2(4, -3)})
            draws.PathLineTo(center + corner * ui.scale);
        draws.PathStroke(ui.color(ui.theme->sidebar), 0, stroke);
    } else if (progress.solved > 0) {
        ui.ring(center, radius, Ink::faint, stroke);
        const float turn =
            2 * IM_PI * static_cast<float>(progress.solved) / static_cast<float>(progress.exercises);
        draws.PathArcTo(center, radius - 0.5F, -IM_PI / 2, turn - IM_PI / 2);
        draws.PathStroke(ui.color(Ink::good), 0, 2.6F * ui.scale);
        ui.disc(center, 3 * ui.scale, Ink::accent);
    } else if (progress.is_visited) {
        ui.disc(center, radius + ui.scale / 2, Ink::accent);
    } else {
        ui.ring(center, radius, Ink::muted, 1.5F * ui.scale);
    }
}

}  // namespace wg
