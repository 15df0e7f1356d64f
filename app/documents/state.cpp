#include "documents/state.h"

#include "core/text.h"
#include "devices/recording/recorded_device.h"

namespace wg {

State opening_state(const Lesson& lesson, DeviceChoice devices) {
    return {&lesson, lesson.defaults, std::move(devices)};
}

bool compares_with_own_gpu(const State& state) {
    return state.pin && state.pin->devices.graphics.prefers_nvidia() &&
           state.devices.graphics.kind == DeviceKind::vulkan;
}

State with_devices(State state, const DeviceChoice& chosen) {
    for (DeviceName DeviceChoice::* role : {&DeviceChoice::graphics, &DeviceChoice::compute}) {
        if ((state.devices.*role).kind != DeviceKind::automatic || chosen.*role == DeviceName() ||
            (state.pin && state.pin->devices.*role != state.devices.*role))
            continue;
        state.devices.*role = chosen.*role;
        if (state.pin) state.pin->devices.*role = chosen.*role;
    }
    return state;
}

State with_files(State state, const std::function<std::string(const std::string&)>& renamed) {
    const auto rename_in = [&](Settings& settings, DeviceChoice& devices) {
        for (const SettingSpec& spec : settings.specs()) {
            if (spec.names_file(settings.get(spec.key)))
                settings.set(spec.key, renamed(settings.get(spec.key)));
        }
        for (DeviceName* name : {&devices.graphics, &devices.compute}) {
            if (name->kind == DeviceKind::recorded &&
                std::ranges::count(shipped_recordings(), name->detail) == 0)
                *name = parse_graphics("recorded:" + renamed(name->detail));
        }
    };
    rename_in(state.settings, state.devices);
    if (state.pin) rename_in(state.pin->settings, state.pin->devices);
    return state;
}

Settings with_changes(const Lesson& lesson, const Settings& settings, const Assignments& changes) {
    const bool changes_source = std::ranges::any_of(changes, [&](const auto& change) {
        return settings.spec(change.first).type.runs_file && settings.get(change.first) != change.second;
    });
    Settings changed = changes_source ? lesson.defaults : settings;
    // A model's parts and cameras mean nothing in another scene.
    const SettingSpec* scene = changed.model_spec();
    if (const auto next = scene != nullptr ? changes.find(scene->key) : changes.end();
        next != changes.end() && next->second != changed.get(scene->key)) {
        if (changed.has("parts")) changed.set("parts", "all");
        if (changed.has("camera") && changed.get("camera").starts_with("file"))
            changed.set("camera", "orbit");
    }
    changed.set(changes);
    return changed;
}

std::vector<std::string> code_files_of(const State& state) {
    std::vector<std::string> files;
    for (const Settings* settings : {&state.settings, state.pin ? &state.pin->settings : &state.settings}) {
        for (const SettingSpec& spec : settings->specs()) {
            const std::string& value = settings->get(spec.key);
            if (spec.type.runs_file && spec.names_file(value) && std::ranges::count(files, value) == 0)
                files.push_back(value);
        }
    }
    return files;
}

Assignments differences(const Settings& from, const Settings& to) {
    Assignments changed;
    for (const SettingSpec& spec : to.specs()) {
        if (to.matters(spec) && from.get(spec.key) != to.get(spec.key)) changed[spec.key] = to.get(spec.key);
    }
    return changed;
}

std::string in_words(const Settings& settings, const Assignments& assignments) {
    std::vector<std::string> parts;
    for (const SettingSpec& spec : settings.specs()) {
        const auto assigned = assignments.find(spec.key);
        if (assigned == assignments.end() || spec.placement == Placement::picture) continue;
        const std::string& value = assigned->second;
        const auto choice = std::ranges::find(spec.type.choices, value, &Choice::value);
        parts.push_back(spec.label + " " +
                        (choice != spec.type.choices.end() ? choice->label
                         : spec.type.shown_as != nullptr   ? spec.type.shown_as(parse_number(value).value())
                         : spec.names_file(value)          ? std::filesystem::path(value).filename().string()
                                                           : value));
    }
    return join(parts, " · ");
}

}  // namespace wg
