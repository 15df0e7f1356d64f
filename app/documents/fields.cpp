#include "documents/fields.h"

#include "core/text.h"
#include "core/unicode.h"
#include "lessons/catalogue.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

void check_first_line(std::string_view line, TextFormat format) {
    const std::string start = fmt::format("warpglass {} ", format.kind);
    const std::optional<int64_t> version =
        lower_case(line).starts_with(start) ? parse_integer(line.substr(start.size())) : std::nullopt;
    if (!version || *version < 1)
        throw InputError("It must begin with the line '{}'.", trim(format.first_line()));
    if (*version > format.version) {
        throw InputError("It has format version {}, which needs a newer Warpglass; this one reads up to {}.",
                         *version, format.version);
    }
}

// Keyboards for Chinese and Japanese type wider colons and spaces, and pasted text brings no-break spaces.
std::string with_plain_spaces(std::string_view line) {
    return replaced(replaced(line, "\u3000", " "), "\u00A0", " ");
}

std::pair<std::string, std::string> key_and_value(std::string_view line) {
    constexpr std::string_view wide_colon = "：";
    const size_t colon = std::min(line.find(':'), line.find(wide_colon));
    if (colon == std::string_view::npos)
        throw InputError("'{}' has no colon. Write KEY: VALUE, or indent it to continue the line above.",
                         line);
    return {lower_case(trim(line.substr(0, colon))),
            std::string(trim(line.substr(colon + (line[colon] == ':' ? 1 : wide_colon.size()))))};
}

// A document that was moved with its files beside it still finds them.
std::string found_from(const fs::path& folder, const std::string& name) {
    std::error_code ignored;
    const fs::path portable = replaced(name, "\\", "/");
    for (const fs::path& path : {folder / name, folder / portable, folder / portable.filename()}) {
        if (fs::exists(path, ignored)) return path.lexically_normal().string();
    }
    return (folder / name).lexically_normal().string();
}

void read_settings(std::span<const Field> fields, std::string_view key, Settings& settings) {
    for (const Field& field : fields) {
        if (field.key != key || field.value.empty()) continue;
        at_line_of(field, [&] {
            const auto [setting, value] = parse_assignment(field.value);
            settings.set(setting, value);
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

std::vector<Field> read_fields(std::string_view bytes, TextFormat format, std::string_view section) {
    std::vector<Field> fields;
    bool has_begun = false;
    size_t key_indent = 0;
    Field field;
    for (const std::string& raw : split(normalized_text(bytes), '\n')) {
        ++field.line;
        const std::string spaced = with_plain_spaces(raw);
        const std::string_view line = trim(spaced);
        const size_t indent = spaced.find_first_not_of(" \t");
        field.continues = !fields.empty() && indent > key_indent && field.key != section;
        if (line.empty() || line.starts_with('#')) continue;
        at_line_of(field, [&] {
            if (!is_utf8(line) || line.find('\0') != std::string_view::npos)
                throw InputError("This is not UTF-8 text. Save the file with the encoding UTF-8.");
            if (!std::exchange(has_begun, true)) return check_first_line(line, format);
            if (field.continues) {
                field.value = line;
            } else {
                std::tie(field.key, field.value) = key_and_value(line);
                key_indent = indent;
            }
            fields.push_back(field);
        });
    }
    if (!has_begun)
        throw InputError("line 1: It is empty. It must begin with '{}'.", trim(format.first_line()));
    return fields;
}

std::string field_line(std::string_view key, std::string_view value) {
    if (value.find_first_of("\r\n") != std::string_view::npos || !is_utf8(value))
        throw InputError(
            "Cannot store '{}': it is not one line of UTF-8 text. If it names a file, rename that.", value);
    return value.empty() ? "" : fmt::format("{}: {}\n", key, value);
}

std::vector<std::span<const Field>> sections_of(std::span<const Field> fields, std::string_view key) {
    std::vector<std::span<const Field>> sections;
    for (auto start = std::ranges::find(fields, key, &Field::key); start != fields.end();) {
        const auto end = std::ranges::find(start + 1, fields.end(), key, &Field::key);
        sections.emplace_back(std::exchange(start, end), end);
    }
    return sections;
}

void require_keys(std::span<const Field> fields, const std::vector<std::string>& keys) {
    for (const Field& field : fields) {
        if (std::ranges::count(keys, field.key) > 0) continue;
        throw InputError("line {}: '{}' is not a key here. The keys are: {}.", field.line, field.key,
                         join(keys, ", "));
    }
}

Field single_field(std::span<const Field> fields, std::string_view key) {
    Field whole;
    for (const Field& field : fields) {
        if (field.key != key) continue;
        if (whole.line > 0 && !field.continues)
            throw InputError("line {}: '{}' was already given on line {}.", field.line, key, whole.line);
        whole = {field.key, joined_lines(whole.value, field.value), whole.line > 0 ? whole.line : field.line};
    }
    return whole;
}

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
    read_settings(fields, "set", state.settings);
    read_devices(fields, "", state.devices);
    if (std::ranges::any_of(fields, [](const Field& field) { return field.key.starts_with("pin"); })) {
        state.pin = {state.settings, state.devices};
        read_settings(fields, "pin", state.pin->settings);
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
