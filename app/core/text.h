#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wg {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string capitalized(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

std::string replaced(std::string_view text, std::string_view part, std::string_view with);

// Both read the whole text or nothing, with a decimal point whatever the locale.
std::optional<double> parse_number(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);

std::string with_commas(int64_t number);
// "1 warp", "2,080 warps".
std::string count_of(int64_t count, std::string_view noun);
// Three significant digits in a unit that suits the size: "3.41 µs", "12.5 ms".
std::string duration_text(double milliseconds);
// Quoted, where needed, so that a POSIX shell passes it on as one word.
std::string shell_word(std::string_view text);

// Without the control characters that a terminal would obey.
std::string printable(std::string text);
// A line on standard error.
void say(const std::string& text);

// Undoes what editors do to text files: byte-order marks, UTF-16 and other systems' line ends.
std::string normalized_text(std::string_view bytes);

// "48 B", "1.5 KiB", "64 MiB".
std::string size_text(uint64_t bytes);

}  // namespace wg
