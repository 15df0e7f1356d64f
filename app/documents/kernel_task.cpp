#include "documents/kernel_task.h"

#include "core/files.h"
#include "core/new_file.h"
#include "core/paths.h"
#include "core/text.h"
#include "documents/named_files.h"
#include "lessons/catalogue.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

// The file need not exist: students may be given the exercises without the solutions.
std::string kernel_path(const Field& field, const fs::path& folder) {
    if (field.value.empty()) return "";
    if (lower_case_extension(field.value) != ".cu")
        throw LineError(field.line, "'{}' is not the name of a .cu file.", field.value);
    if (is_on_another_server(field.value, folder))
        throw LineError(field.line, "'{}' is on another computer. It belongs with the exercises.",
                        field.value);
    return normal_path(path_from(folder, replaced(field.value, "\\", "/"))).string();
}

std::string existing_kernel_path(const Field& field, const fs::path& folder) {
    std::string path = kernel_path(field, folder);
    if (std::error_code ignored; !fs::is_regular_file(path, ignored))
        throw LineError(field.line, "There is no file '{}'. It belongs with the exercises.", path);
    return path;
}

DeviceChoice model_only() {
    return {parse_graphics("model"), parse_compute("model")};
}

// The mark keeps the copy off a GPU even when it is opened outside the exercise.
std::string marked_start(const KernelTask& task) {
    const std::string bytes = read_file(task.start, "kernel");
    const std::string text = in_file(task.start, [&] { return normalized_text(bytes); });
    return text.find(exercise_mark) != std::string::npos ? text
                                                         : fmt::format("// {}\n{}", exercise_mark, text);
}

}  // namespace

KernelTask read_kernel_task(std::span<const Field> fields, const fs::path& folder) {
    const Field solution = single_field(fields, "solution");
    const Field reference = single_field(fields, "reference");
    if (solution.value.empty() && reference.value.empty())
        throw LineError(
            fields.front().line,
            "This exercise needs a line 'reference:' or 'solution:', with a file whose output is right.");
    KernelTask task{.kernel = single_field(fields, "kernel").value,
                    .start = existing_kernel_path(single_field(fields, "start"), folder),
                    .reference = existing_kernel_path(reference.value.empty() ? solution : reference, folder),
                    .solution = kernel_path(solution, folder),
                    .compared = single_field(fields, "compare").value};
    for (const Field& field : repeated_fields(fields, "wrong"))
        task.wrong.push_back(
            field.value.find(change_arrow) != std::string::npos ? field.value : kernel_path(field, folder));
    for (const Field& field : repeated_fields(fields, "test")) {
        at_line_of(field, [&] { parse_kernel_test(field.value); });
        task.tests.push_back(field.value);
    }
    if (const Field tolerance = single_field(fields, "tolerance"); !tolerance.value.empty()) {
        task.tolerance = parse_number(tolerance.value).value_or(-1);
        if (task.tolerance < 0 || task.tolerance >= 1)
            throw LineError(tolerance.line, "A tolerance is a number from 0 to under 1, such as 1e-3.");
    }
    return task;
}

State state_of_test(const KernelTask& task, const std::string& file, size_t test) {
    State state = opening_state(*find_lesson("kernel"), model_only());
    state.settings.set(kernel_test_settings(file, task.kernel, task.tests.at(test)));
    return state;
}

State state_to_check_kernel(const KernelTask& task, const std::string& file) {
    const WatchedFile now(file);
    return {&kernel_check_lesson(),
            kernel_check_settings(
                {.source = file,
                 .version = fmt::format("{} {}", now.saved.time_since_epoch().count(), now.bytes),
                 .reference = task.reference,
                 .kernel = task.kernel,
                 .tests = join(task.tests, "\n"),
                 .compared = task.compared,
                 .tolerance = static_cast<float>(task.tolerance)}),
            model_only()};
}

void make_copy_if_missing(const KernelTask& task) {
    const fs::path copy = work_folder() / task.copy;
    std::error_code reported_by_the_write;
    if (fs::exists(copy, reported_by_the_write)) return;
    fs::create_directories(copy.parent_path(), reported_by_the_write);
    create_file(copy, marked_start(task));
}

fs::path start_again(const KernelTask& task) {
    make_copy_if_missing(task);
    const fs::path copy = work_folder() / task.copy;
    const std::string start = marked_start(task);
    const std::string own = read_file(copy, "kernel");
    if (own == start) return {};
    const fs::path earlier = copy.parent_path() / "earlier";
    std::error_code reported_by_the_write;
    fs::create_directories(earlier, reported_by_the_write);
    fs::path kept = write_new_file(earlier / copy.filename(), own);
    write_file(copy, start);
    return kept;
}

}  // namespace wg
