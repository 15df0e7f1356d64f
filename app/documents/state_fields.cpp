#include "documents/state_fields.h"

#include "core/text.h"
#include "lessons/catalogue.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

// A document that was moved with its files beside it still finds them.
std::string found_from(const fs::path& folder, const std::string& name) {
    std::error_code ignored;
    const fs::path portable = replaced(name, "\\", "/");
    for (const fs::path& path : {folder / name, folder / portable, folder / portable.filename()}) {
        if (fs::exists(path, ignored)) return path.lexically_normal().string();
    }
    return (folder / name).lexically_normal().string();
}

// A wide space is taken for a plain one, unless it is part of a file's name.
std::string file_named(const Field& field, const std::string& plain, const fs::path& folder) {
    const std::string typed(trim(std::string_view(field.as_typed).substr(field.as_typed.find('=') + 1)));
    std::error_code ignored;
    return typed != plain && !typed.empty() && fs::is_regular_file(found_from(folder, typed), ignored)
               ? typed
               : plain;
}

void read_settings(std::span<const Field> fields, std::string_view key, const fs::path& folder,
                   Settings& settings) {
    for (const Field& field : fields) {
        if (field.key != key || field.value.empty()) continue;
        at_line_of(field, [&] {
            const auto [setting, value] = parse_assignment(field.value);
            settings.set(setting,
                         settings.spec(setting).type.opens_files ? file_named(field, value, folder) : value);
        });
    }
}

void read_devices(std::span<const Field> fields, const std::string& prefix, DeviceChoice& devices) {
    if (const Field field = single_field(fields, prefix + "graphics"); !field.value.empty())
        at_line_of(field, [&] { devices.graphics = parse_graphics(field.value); });
    if (const Field field = single_field(fields, prefix + "compute"); !field.value.empty())
        at_line_of(field, [&] { devices.compute = parse_compute(field.value); });
}

std::string device_fields(const std::string& prefix, const DeviceChoice& devices, const DeviceChoice& usual) {
    return field_line(prefix + "graphics", devices.graphics != usual.graphics ? devices.graphics.text : "") +
           field_line(prefix + "compute", devices.compute != usual.compute ? devices.compute.text : "");
}

}  // namespace

const std::vector<std::string>& state_keys() {
    static const std::vector<std::string> keys{"lesson",  "preset", "set",          "graphics",
                                               "compute", "pin",    "pin graphics", "pin compute"};
    return keys;
}

State read_state(std::span<const Field> fields, const fs::path& folder) {
    const Field named = single_field(fields, "lesson");
    const Lesson* lesson = find_lesson(named.value);
    if (named.line == 0) {
        throw InputError("line {}: A line 'lesson:' is missing here. The lessons are: {}.",
                         fields.empty() ? 1 : fields.front().line, lesson_names());
    }
    if (lesson == nullptr)
        throw InputError("line {}: There is no lesson '{}'. The lessons are: {}.", named.line, named.value,
                         lesson_names());
    State state = opening_state(*lesson);
    if (const Field preset = single_field(fields, "preset"); !preset.value.empty())
        at_line_of(preset, [&] { state.settings.set(lesson->preset(preset.value).settings); });
    read_settings(fields, "set", folder, state.settings);
    read_devices(fields, "", state.devices);
    if (std::ranges::any_of(fields, [](const Field& field) { return field.key.starts_with("pin"); })) {
        state.pin = {state.settings, state.devices};
        read_settings(fields, "pin", folder, state.pin->settings);
        read_devices(fields, "pin ", state.pin->devices);
    }
    return with_files(std::move(state), [&](const std::string& name) { return found_from(folder, name); });
}

std::string state_fields(const State& state, const fs::path& folder, Listed listed) {
    const State stored = with_files(state, [&](const std::string& name) {
        return fs::path(name).is_absolute()
                   ? name
                   : fs::proximate(fs::absolute(name), fs::absolute(folder / ".")).generic_string();
    });
    std::string text = field_line("lesson", stored.lesson->name);
    for (const SettingSpec& spec : stored.settings.specs()) {
        const std::string& value = stored.settings.get(spec.key);
        if (listed == Listed::all || (value != spec.default_value && stored.settings.matters(spec)))
            text += field_line("set", spec.key + "=" + value);
    }
    text += device_fields("", stored.devices, {});
    if (!stored.pin) return text;
    std::string pinned = device_fields("pin ", stored.pin->devices, stored.devices);
    for (const SettingSpec& spec : stored.settings.specs()) {
        const std::string& value = stored.pin->settings.get(spec.key);
        const bool is_left_out = listed == Listed::changes && !stored.settings.matters(spec);
        if (value != (is_left_out ? spec.default_value : stored.settings.get(spec.key)))
            pinned += field_line("pin", spec.key + "=" + value);
    }
    return text + (pinned.empty() ? "pin:\n" : pinned);
}

}  // namespace wg
