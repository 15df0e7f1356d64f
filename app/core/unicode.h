#pragma once

#include <string>
#include <string_view>

namespace wg {

// Stands for a byte that is not UTF-8.
constexpr char32_t no_character = 0xFFFFFFFF;

// Takes the first character off UTF-8 text, which must not be empty.
char32_t take_character(std::string_view& text);
void append_utf8(std::string& text, char32_t code);
bool is_utf8(std::string_view text);

// Whether a line may end between these two: after a space, and almost anywhere in Chinese or Japanese.
bool may_break_between(char32_t before, char32_t after);
// Two lines of one paragraph as one, with a space only in scripts that use them.
std::string joined_lines(std::string_view first, std::string_view second);

}  // namespace wg
