#include "documents/state_fields.h"

#include "core/text.h"
#include "documents/document.h"
#include "documents/named_files.h"
#include "lessons/catalogue.h"
#include "settings/spelling.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

// Returns the text after `separator`, as typed, if it names an existing file. The whole field may be quoted.
std::optional<std::string> file_after(std::string_view separator, const Field& field,
                                      const NamedFiles& files) {
    for (const std::string_view typed :
         {std::string_view(field.as_typed), unquoted(without_comment(field.as_typed))}) {
        const size_t at = typed.find(separator);
        if (at == std::string_view::npos) continue;
        if (auto name = files.existing_name(typed.substr(at + separator.size()))) return name;
    }
    return std::nullopt;
}

void read_setting(const Field& field, const NamedFiles& files, Settings& settings) {
    const auto [key, value] = parse_assignment(field.value);
    if (!settings.spec(key).type.opens_files) return settings.set(key, unquoted(value));
    for (const char* equals : {"=", "＝"}) {
        if (const auto name = file_after(equals, field, files)) return settings.set(key, *name);
    }
    try {
        settings.set(key, unquoted(value));
    } catch (const InputError&) {
        // A missing file such as "take #2.obj" should fail only its own step, not the whole tour.
        const std::string whole = parse_assignment(field.as_typed).second;
        if (!is_document_file(whole)) throw;
        settings.set(key, whole);
    }
}

void read_settings(std::span<const Field> fields, std::string_view key, const NamedFiles& files,
                   Settings& settings) {
    for (const Field& field : fields) {
        if (field.key == key && !field.value.empty())
            at_line_of(field, [&] { read_setting(field, files, settings); });
    }
}

std::string device_text(const Field& field, const NamedFiles& files) {
    const size_t colon = field.value.find(':');
    if (lower_case(field.value.substr(0, colon)) != "recorded" || colon == std::string::npos)
        return field.value;
    return field.value.substr(0, colon + 1) +
           file_after(":", field, files)
               .value_or(std::string(unquoted(std::string_view(field.value).substr(colon + 1))));
}

void read_devices(std::span<const Field> fields, const std::string& prefix, const NamedFiles& files,
                  DeviceChoice& devices) {
    if (const Field field = single_field(fields, prefix + "graphics"); !field.value.empty())
        at_line_of(field, [&] { devices.graphics = parse_graphics(device_text(field, files)); });
    if (const Field field = single_field(fields, prefix + "compute"); !field.value.empty())
        at_line_of(field, [&] { devices.compute = parse_compute(device_text(field, files)); });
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

State read_state(std::span<const Field> fields, const fs::path& folder, Search search,
                 std::vector<std::string>& guesses) {
    const NamedFiles files{folder, search};
    const Field named = single_field(fields, "lesson");
    const Lesson* lesson = find_lesson(lower_case(named.value));
    if (named.line == 0) {
        throw LineError(fields.empty() ? 1 : fields.front().line,
                        "A line 'lesson:' is missing here. The lessons are: {}.", lesson_names());
    }
    if (lesson == nullptr)
        throw LineError(named.line, "There is no lesson '{}'. The lessons are: {}.", named.value,
                        lesson_names());
    State state = opening_state(*lesson);
    if (const Field preset = single_field(fields, "preset"); !preset.value.empty())
        at_line_of(preset, [&] { state.settings.set(lesson->preset(lower_case(preset.value)).settings); });
    read_settings(fields, "set", files, state.settings);
    read_devices(fields, "", files, state.devices);
    if (std::ranges::any_of(fields, [](const Field& field) { return field.key.starts_with("pin"); })) {
        state.pin = {state.settings, state.devices};
        read_settings(fields, "pin", files, state.pin->settings);
        read_devices(fields, "pin ", files, state.pin->devices);
    }
    return with_files(std::move(state),
                      [&](const std::string& name) { return files.path_of(name, guesses); });
}

std::string state_fields(const State& state, const fs::path& folder, Listed listed) {
    const Search search = listed == Listed::all ? Search::all_files : Search::files_from_outside;
    const State stored =
        with_files(state, [&](const std::string& name) { return stored_name(name, folder, search); });
    std::string text = field_line("lesson", stored.lesson->name);
    for (const SettingSpec& spec : stored.settings.specs()) {
        const std::string& value = stored.settings.get(spec.key);
        if (listed == Listed::all ||
            (value != stored.settings.default_of(spec) && stored.settings.matters(spec)))
            text += field_line("set", spec.key + "=" + value);
    }
    text += device_fields("", stored.devices, {});
    if (!stored.pin) return text;
    std::string pinned = device_fields("pin ", stored.pin->devices, stored.devices);
    for (const SettingSpec& spec : stored.settings.specs()) {
        const std::string& value = stored.pin->settings.get(spec.key);
        const bool is_left_out = listed == Listed::changes && !stored.settings.matters(spec);
        const bool has_own_default =
            stored.pin->settings.default_of(spec) != stored.settings.default_of(spec);
        if (has_own_default || value != (is_left_out ? spec.default_value : stored.settings.get(spec.key)))
            pinned += field_line("pin", spec.key + "=" + value);
    }
    return text + (pinned.empty() ? "pin:\n" : pinned);
}

}  // namespace wg
