#include "documents/exercise_file.h"

#include "core/files.h"
#include "core/paths.h"
#include "core/text.h"
#include "documents/kernel_task.h"
#include "documents/sweep.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

fs::path exercises_folder() {
    return data_path("assets/lessons");
}

// The file's name without its extensions.
std::string set_name(const fs::path& file) {
    return (lower_case_extension(file) == ".txt" ? file.stem() : file).stem().string();
}

// Rejects live devices, whose results vary by machine, and source files, which would run without consent.
void require_portable(const State& state) {
    if (state.devices.graphics.is_live())
        throw InputError(
            "An exercise is judged on a model or a recording. Leave out 'graphics:', or name one of those.");
    if (!code_files_of(state).empty())
        throw InputError(
            "An exercise cannot name a source file, since it would run without consent. Name a shipped "
            "example, or give it 'kernel:' and 'start:' lines.");
}

const FieldKeys& exercise_keys() {
    // 'compute' and 'pin' are valid only in tours. They are listed so that they are rejected even if
    // indented.
    static const FieldKeys keys{
        .values = {"lesson",   "preset", "set",       "graphics", "controls", "goal",     "limit",
                   "solution", "wrong",  "compute",   "pin",      "hide",     "predict",  "cases",
                   "kernel",   "start",  "reference", "test",     "compare",  "tolerance"},
        .texts = {"exercise", "aim", "title", "task", "hint", "done", "question", "choice", "rule"},
        .heading = "title"};
    return keys;
}

void require_values(std::span<const Field> section, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        if (std::ranges::none_of(
                section, [&](const Field& field) { return field.key == key && !field.value.empty(); }))
            throw LineError(section.front().line, "This exercise needs a line '{}:' with something after it.",
                            key);
    }
}

void read_with_controls(std::span<const Field> section, const Field& usual_lesson, const fs::path& folder,
                        Step& step) {
    require_keys(section, {"exercise", "title",   "task",     "lesson", "preset",   "set",   "graphics",
                           "controls", "goal",    "limit",    "hint",   "solution", "wrong", "done",
                           "hide",     "predict", "question", "cases",  "choice",   "rule"});
    require_values(section, {"controls", "goal"});
    std::vector<Field> fields(section.begin(), section.end());
    if (single_field(fields, "lesson").line == 0 && usual_lesson.line > 0) fields.push_back(usual_lesson);
    step.state = with_devices(read_state(fields, folder, Search::files_from_outside, step.guesses),
                              {parse_graphics("model")});
    at_line_of(section.front(), [&] { require_portable(step.state); });
    step.controls = read_controls(fields, step.state.settings);
    step.exercise = read_exercise(fields, step.state.settings, step.controls);
}

void read_with_kernel(std::span<const Field> section, const fs::path& file, Step& step) {
    require_keys(section, {"exercise", "title", "task", "kernel", "start", "reference", "test", "compare",
                           "tolerance", "goal", "hint", "solution", "wrong", "done"});
    require_values(section, {"kernel", "start", "test"});
    step.exercise = read_goals_and_hints(section);
    KernelTask& task = step.exercise->kernel.emplace(read_kernel_task(section, file.parent_path()));
    task.copy = fs::path(allowed_file_name(set_name(file))) / allowed_file_name(step.name + ".cu");
    at_line_of(single_field(section, "kernel"), [&] { step.state = state_of_test(task, task.start, 0); });
    step.controls = {timeline_of(step.state.settings)->key};
}

Step read_one(std::span<const Field> section, const Field& usual_lesson, const Tour& tour, StepNames& names) {
    Step step{.title = single_field(section, "title").value, .caption = single_field(section, "task").value};
    require_values(section, {"exercise"});
    at_line_of(section.front(), [&] { step.name = names.add(section.front().value); });
    if (std::ranges::any_of(
            section, [](const Field& field) { return field.key == "kernel" || field.key == "start"; })) {
        read_with_kernel(section, tour.file, step);
    } else {
        read_with_controls(section, usual_lesson, tour.file.parent_path(), step);
    }
    require_values(section, {"task"});
    const fs::path owner = is_shipped_exercises(tour) ? tour.file.stem() : tour.file.filename();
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
    return in_file(file, [&] {
        const std::vector<Field> fields = read_fields(bytes, exercises_format, "exercise", exercise_keys());
        const std::span<const Field> opening(fields.begin(),
                                             std::ranges::find(fields, "exercise", &Field::key));
        require_keys(opening, {"title", "lesson", "aim", "exercise"});
        Tour tour{.file = file,
                  .title = single_field(opening, "title").value,
                  .aim = single_field(opening, "aim").value};
        if (tour.title.empty()) tour.title = "Exercises";
        const Field usual_lesson = single_field(opening, "lesson");
        StepNames names;
        for (const std::span<const Field> section : sections_of(fields, "exercise"))
            tour.steps.push_back(read_one(section, usual_lesson, tour, names));
        if (tour.steps.empty())
            throw InputError("It has no exercises. Begin each with a line 'exercise: NAME'.");
        return tour;
    });
}

bool is_shipped_exercises(const Tour& exercises) {
    return exercises.file.parent_path() == exercises_folder();
}

const Lesson& lesson_of(const Tour& exercises, size_t step) {
    const Step& own = exercises.steps.at(step);
    const auto other =
        std::ranges::find_if(exercises.steps, [](const Step& each) { return !each.exercise->kernel; });
    return *(own.exercise->kernel && other != exercises.steps.end() ? *other : own).state.lesson;
}

TourPtr exercises_of(const Lesson& lesson) {
    const fs::path file = exercises_folder() / (lesson.name + exercises_extension);
    std::error_code ignored;
    return fs::exists(file, ignored) ? std::make_shared<const Tour>(read_exercises(file)) : nullptr;
}

}  // namespace wg
