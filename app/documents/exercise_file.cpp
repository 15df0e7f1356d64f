#include "documents/exercise_file.h"

#include "core/files.h"
#include "core/text.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

fs::path shipped_folder() {
    return data_path("assets/lessons");
}

// Other machines would judge it otherwise, or would have to run its code unasked.
void require_portable(const State& state) {
    if (state.devices.graphics.is_live())
        throw InputError(
            "An exercise is judged on a model or a recording. Leave out 'graphics:', or name one of those.");
    if (!code_files_of(state).empty())
        throw InputError(
            "An exercise cannot name a source file, since no model runs one. Name a shipped example.");
}

Step read_one(std::span<const Field> section, const Field& usual_lesson, const Tour& tour) {
    require_keys(section, {"exercise", "title", "task", "lesson", "preset", "set", "graphics", "controls",
                           "goal", "limit", "hint", "solution", "wrong", "done"});
    const Field& opening = section.front();
    for (const char* key : {"exercise", "task", "controls", "goal"}) {
        if (std::ranges::none_of(
                section, [&](const Field& field) { return field.key == key && !field.value.empty(); }))
            throw InputError("line {}: This exercise needs a line '{}:' with something after it.",
                             opening.line, key);
    }
    at_line_of(opening, [&] { check_step_name(opening.value, tour.steps); });
    std::vector<Field> fields(section.begin(), section.end());
    if (single_field(fields, "lesson").line == 0 && usual_lesson.line > 0) fields.push_back(usual_lesson);

    Step step{.name = opening.value,
              .state = with_devices(read_state(fields, tour.file.parent_path()), {parse_graphics("model")}),
              .title = single_field(fields, "title").value,
              .caption = single_field(fields, "task").value};
    at_line_of(opening, [&] { require_portable(step.state); });
    step.controls = read_controls(fields, step.state.settings);
    step.exercise = read_exercise(fields, step.state.settings, step.controls);
    const fs::path owner =
        tour.file.parent_path() == shipped_folder() ? tour.file.stem() : tour.file.filename();
    step.exercise->id = owner.string() + "/" + step.name;
    return step;
}

}  // namespace

// Notepad adds .txt to whatever it saves.
bool is_exercise_file(const fs::path& path) {
    return lower_case_extension(lower_case_extension(path) == ".txt" ? path.stem() : path) ==
           exercises_extension;
}

Tour read_exercises(const fs::path& file) {
    const std::string bytes = read_file(file, "exercise file");
    try {
        const std::vector<Field> fields = read_fields(bytes, exercises_format, "exercise");
        const std::span<const Field> opening(fields.begin(),
                                             std::ranges::find(fields, "exercise", &Field::key));
        require_keys(opening, {"lesson", "aim", "exercise"});
        Tour tour{.file = file, .title = "Exercises", .aim = single_field(opening, "aim").value};
        for (const std::span<const Field> section : sections_of(fields, "exercise"))
            tour.steps.push_back(read_one(section, single_field(opening, "lesson"), tour));
        if (tour.steps.empty()) throw InputError("which has none. Begin each with a line 'exercise: NAME'.");
        return tour;
    } catch (const InputError& error) {
        throw InputError("Cannot read the exercises '{}', {}", file.string(), error.what());
    }
}

TourPtr exercises_of(const Lesson& lesson) {
    const fs::path file = shipped_folder() / (lesson.name + exercises_extension);
    std::error_code ignored;
    return fs::exists(file, ignored) ? std::make_shared<const Tour>(read_exercises(file)) : nullptr;
}

}  // namespace wg
