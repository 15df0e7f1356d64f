#include "ui/state.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "lessons/catalogue.h"
#include "scene/import.h"
#include "trace/recording_file.h"

namespace wg {
namespace {

State with_model(State state, const std::string& file) {
    if (!state.settings.has("scene")) state = opening_state(lessons().front(), state.devices);
    state.settings.set("scene", file);
    // A view that suited the last scene could show nothing of this one.
    for (const char* key : {picture_keys::distance, picture_keys::shift, picture_keys::pick}) {
        state.settings.set(key, state.settings.spec(key).default_value);
    }
    state.settings.set(picture_keys::zoom, "1");
    if (state.devices.graphics.kind == DeviceKind::recorded) state.devices.graphics = {};
    return state;
}

// Opens on the first things that the recording holds.
State with_recording(const State& before, const std::string& file) {
    const Recording recording = read_recording(file);
    const Lesson* lesson = find_lesson(recording.results.front().lesson);
    if (lesson == nullptr) {
        throw InputError("'{}' is a recording of the lesson '{}', which needs a newer Warpglass.", file,
                         recording.results.front().lesson);
    }
    State state = opening_state(*lesson, before.devices);
    for (const bool draws : {false, true}) {
        const auto first = std::ranges::find_if(recording.results, [&](const RecordedResult& each) {
            return each.lesson == lesson->name && each.is_draw == draws;
        });
        if (first == recording.results.end()) continue;
        state.settings.set(first->workload.settings);
        (draws ? state.devices.graphics : state.devices.compute) = parse_graphics("recorded:" + file);
    }
    return state;
}

}  // namespace

State opening_state(const Lesson& lesson, DeviceChoice devices) {
    return {&lesson, lesson.defaults, std::move(devices)};
}

State opened(State state, const std::string& target) {
    if (const Lesson* lesson = find_lesson(target)) return opening_state(*lesson, state.devices);
    if (is_model_file(target)) return with_model(std::move(state), target);
    if (lower_case_extension(target) == recording_extension) return with_recording(state, target);
    throw InputError("Cannot open '{}'. Name a lesson ({}), a model ({}) or a recording ({}).", target,
                     lesson_names(), model_formats, recording_extension);
}

std::string figure_command(const State& state, const std::string& output) {
    std::string command = "warpglass shot " + state.lesson->name;
    for (const auto& [key, value] : state.settings.changes()) {
        if (state.settings.matters(state.settings.spec(key)))
            command += " --set " + shell_word(fmt::format("{}={}", key, value));
    }
    if (state.devices.graphics != DeviceName())
        command += " --graphics " + shell_word(state.devices.graphics.text);
    if (state.devices.compute != DeviceName())
        command += " --compute " + shell_word(state.devices.compute.text);
    return command + " -o " + shell_word(output);
}

}  // namespace wg
