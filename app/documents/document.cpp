#include "documents/document.h"

#include "core/files.h"
#include "core/text.h"
#include "devices/recording/recording_file.h"
#include "documents/exercise_file.h"
#include "documents/figure_format.h"
#include "documents/link.h"
#include "documents/named_files.h"
#include "lessons/catalogue.h"
#include "lessons/shader/shader_project.h"
#include "scene/model_file.h"

namespace wg {
namespace {

bool is_figure_file(const std::filesystem::path& path) {
    return picture_format_of(path) != nullptr;
}

State with_model(State state, const std::string& file) {
    if (state.settings.model_spec() == nullptr) state = opening_state(*find_lesson("ids"), state.devices);
    state.settings = with_changes(*state.lesson, state.settings, {{state.settings.model_spec()->key, file}});
    // Reset the camera, because the previous scene's position might show nothing of this model.
    for (const char* key : {picture_keys::distance, picture_keys::shift, picture_keys::pick}) {
        state.settings.set(key, state.settings.default_of(state.settings.spec(key)));
    }
    state.settings.set(picture_keys::zoom, "1");
    if (state.devices.graphics.kind == DeviceKind::recorded) state.devices.graphics = {};
    return state;
}

// Null if no lesson runs such a file.
const Lesson* lesson_for_source(const std::filesystem::path& file) {
    const auto found = std::ranges::find_if(lessons(), [&](const Lesson& lesson) {
        return std::ranges::count(lesson.source_extensions, lower_case_extension(file)) > 0;
    });
    return found != lessons().end() ? &*found : nullptr;
}

State with_source(const Lesson& lesson, const DeviceChoice& devices, const std::string& file) {
    State state = opening_state(lesson, devices);
    state.settings.set(state.settings.code_spec()->key, file);
    // No recording has a user's code, and the model cannot run shaders.
    DeviceName& device = lesson.needs_cuda ? state.devices.compute : state.devices.graphics;
    const bool can_run = lesson.needs_cuda
                             ? device.kind == DeviceKind::cuda || device.kind == DeviceKind::model
                             : device.kind == DeviceKind::vulkan;
    if (!can_run && device.kind != DeviceKind::automatic) device = {};
    return state;
}

// An image goes into the first free channel of the user's shader, unless it is a figure. Null if it does not.
const SettingSpec* channel_for(const Settings& settings, const std::filesystem::path& file) {
    const auto free = std::ranges::find_if(settings.specs(), [&](const SettingSpec& spec) {
        return spec.type.is_texture && settings.matters(spec) && settings.get(spec.key) == spec.default_value;
    });
    if (free == settings.specs().end() || !is_texture_file(file)) return nullptr;
    try {
        if (is_figure_file(file) && !note_in_figure(file).empty()) return nullptr;
    } catch (const InputError&) {
        return &*free;
    }
    return &*free;
}

// Uses the settings of the recording's first kernel and first draw.
State with_recording(const State& before, const std::string& file) {
    const Recording recording = read_recording(file);
    const Lesson* lesson = find_lesson(recording.results.front().lesson);
    if (lesson == nullptr) {
        throw InputError("'{}' is a recording of the lesson '{}', which needs a newer Warpglass.", file,
                         recording.results.front().lesson);
    }
    State state = opening_state(*lesson, before.devices);
    const std::filesystem::path folder = std::filesystem::path(file).parent_path();
    for (const bool draws : {false, true}) {
        const auto first = std::ranges::find_if(recording.results, [&](const RecordedResult& each) {
            return each.lesson == lesson->name && each.is_draw == draws;
        });
        if (first == recording.results.end()) continue;
        state.settings.set(first->workload.settings);
        for (const auto& [key, value] : first->workload.settings) {
            if (state.settings.spec(key).names_file(value) && is_on_another_server(value, folder))
                state.settings.set(key, (folder / std::filesystem::path(value).filename()).string());
        }
        (draws ? state.devices.graphics : state.devices.compute) = parse_graphics("recorded:" + file);
    }
    return state;
}

// Collects `get(step)` from every step, in order and without duplicates.
template <class Get>
std::vector<std::string> from_all_steps(const Tour& tour, const Get& get) {
    std::vector<std::string> all;
    std::set<std::string> seen;
    for (const Step& step : tour.steps) {
        for (const std::string& each : get(step)) {
            if (seen.insert(each).second) all.push_back(each);
        }
    }
    return all;
}

}  // namespace

std::vector<std::string> Document::code_files() const {
    if (!tour) return figure ? code_files_of(state) : std::vector<std::string>();
    return from_all_steps(*tour, [](const Step& each) {
        // An exercise's kernel runs only on the model, and its host code never does.
        return each.exercise && each.exercise->kernel ? std::vector<std::string>()
                                                      : code_files_of(each.state);
    });
}

std::vector<std::string> Document::guesses() const {
    if (link && !link->missing_files.empty())
        return {
            fmt::format("This view was made with '{}', which a link cannot hold. It is shown without that.",
                        join(link->missing_files, "' and '"))};
    if (!tour) return figure ? figure->guesses : std::vector<std::string>();
    return from_all_steps(*tour, [](const Step& each) { return each.guesses; });
}

Document open_document(const State& current, const std::string& target) {
    if (is_link(target)) return read_link(target);
    if (const Lesson* lesson = find_lesson(lower_case(target)))
        return {opening_state(*lesson, current.devices)};
    if (is_model_file(target)) return {with_model(current, target)};
    if (const Lesson* lesson = lesson_for_source(target))
        return {with_source(*lesson, current.devices, target)};
    if (lower_case_extension(target) == recording_extension) return {with_recording(current, target)};
    if (const SettingSpec* channel = channel_for(current.settings, target)) {
        State state = current;
        state.settings.set(channel->key, target);
        return {state};
    }
    if (is_figure_file(target)) {
        const Recipe recipe = read_recipe(target);
        return {.state = recipe.state, .figure = recipe};
    }
    if (is_exercise_file(target) || is_tour_file(target) || std::ranges::count(shipped_tours(), target) > 0) {
        const TourPtr tour = std::make_shared<const Tour>(is_exercise_file(target) ? read_exercises(target)
                                                                                   : read_tour(target));
        return {tour->steps.front().state, tour};
    }
    throw InputError(
        "Cannot open '{}'. Name a lesson ({}), a tour ({}, or a {} file), a figure ({}), a model "
        "({}), a shader (.glsl, .frag, .comp, .hlsl, or Shadertoy's .json), a kernel (.cu), exercises "
        "(.exercises) or a recording ({}).",
        target, lesson_names(), join(shipped_tours(), ", "), tour_extension, picture_extensions(),
        model_formats, recording_extension);
}

bool is_document_file(const std::filesystem::path& path) {
    return is_model_file(path) || is_figure_file(path) || is_tour_file(path) ||
           lesson_for_source(path) != nullptr || is_exercise_file(path) ||
           lower_case_extension(path) == recording_extension;
}

}  // namespace wg
