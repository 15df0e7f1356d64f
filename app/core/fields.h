#pragma once

#include <span>
#include <vector>

#include "core/error.h"

// The text that Warpglass's own documents are stored in: a line such as "Warpglass tour 1", then
// lines of "key: value". A line that starts with # is a comment.
namespace wg {

struct TextFormat {
    std::string_view kind;
    int version;

    std::string first_line() const { return fmt::format("Warpglass {} {}\n", kind, version); }
};

struct Field {
    std::string key;
    std::string value;
    int line = 0;
    bool continues = false;  // it has no key of its own, but is indented under the field before it
    std::string as_typed;    // its whole line, where wide and no-break spaces have not become plain ones
};

// Takes a file's bytes as any editor saves them. Errors, here and below, are InputErrors that start "line N:
// ". The lines under a field whose key is `section` are fields of their own, even when they are indented.
std::vector<Field> read_fields(std::string_view bytes, TextFormat format, std::string_view section = {});
// Nothing for an empty value.
std::string field_line(std::string_view key, std::string_view value);

// Puts the field's line in front of any InputError.
template <class Work>
void at_line_of(const Field& field, const Work& work) {
    try {
        work();
    } catch (const InputError& error) {
        throw InputError("line {}: {}", field.line, error.what());
    }
}

// Each starts at a field with this key. Fields before the first are left out.
std::vector<std::span<const Field>> sections_of(std::span<const Field> fields, std::string_view key);
// Refuses any field whose key is not among these.
void require_keys(std::span<const Field> fields, const std::vector<std::string>& keys);
// Each field of this key that has a value, with the lines that continue it.
std::vector<Field> repeated_fields(std::span<const Field> fields, std::string_view key);
// The one field of this key, with the lines that continue it. Its value is empty where there is none.
Field single_field(std::span<const Field> fields, std::string_view key);

}  // namespace wg
