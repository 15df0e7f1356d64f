#include "core/fields.h"

#include <algorithm>

#include "core/text.h"
#include "core/unicode.h"

namespace wg {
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
            field.as_typed = raw;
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

std::vector<Field> repeated_fields(std::span<const Field> fields, std::string_view key) {
    std::vector<Field> all;
    for (const Field& field : fields) {
        if (field.key != key) continue;
        if (all.empty() || !field.continues) all.push_back({field.key, "", field.line});
        all.back().value = joined_lines(all.back().value, field.value);
    }
    std::erase_if(all, [](const Field& field) { return field.value.empty(); });
    return all;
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

}  // namespace wg
