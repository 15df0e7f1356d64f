#include "core/command_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>

#include "core/text.h"
#include "core/unicode.h"

namespace wg {
namespace {

constexpr std::string_view code_start = "{U+";
constexpr size_t code_digits = 4;

// Leaves an option's name outside the quotes.
std::string posix_argument(const std::string& word) {
    const size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
    return word.substr(0, value) + shell_word(word.substr(value));
}

// The characters that are not plain text between double quotes.
std::u32string special_characters(const std::vector<std::string>& words, Shell shell) {
    std::u32string special = U"\"“”„$`";
    if (std::ranges::count(join(words, ""), '%') > 1) special += U'%';
    return shell == Shell::any ? special + U"\\!" : special;
}

std::string with_codes(std::string_view word, std::u32string_view special, bool escapes_braces) {
    std::string text;
    while (!word.empty()) {
        const std::string_view rest = word;
        const char32_t code = take_character(word);
        // A backslash at the end would escape the closing quote.
        const bool is_special = special.find(code) != std::u32string_view::npos || is_control(code) ||
                                rest == "\\" || (escapes_braces && rest.starts_with(code_start));
        text += is_special ? fmt::format("{}{:04X}}}", code_start, static_cast<uint32_t>(code))
                           : std::string(rest.substr(0, rest.size() - word.size()));
    }
    return text;
}

std::string double_quoted_if_needed(const std::string& word) {
    // PowerShell makes a list at a comma, and may split an option at a dot or a colon.
    const std::string_view signs = word.starts_with('-') ? "_-+=/" : "_-+=/\\.:";
    const bool is_plain = !word.empty() && std::ranges::all_of(word, [&](unsigned char letter) {
        return std::isalnum(letter) != 0 || signs.find(static_cast<char>(letter)) != std::string_view::npos;
    });
    return is_plain ? word : '"' + word + '"';
}

std::string without_codes(std::string_view word) {
    std::string text;
    for (size_t at = word.find(code_start); at != std::string_view::npos; at = word.find(code_start)) {
        text += word.substr(0, at);
        word.remove_prefix(at + code_start.size());
        uint16_t code = 0;
        const auto digits = static_cast<size_t>(
            std::from_chars(word.data(), word.data() + word.size(), code, 16).ptr - word.data());
        if (digits != code_digits || code == 0 || !word.substr(digits).starts_with('}') ||
            (code >= 0xD800 && code <= 0xDFFF)) {
            text += code_start;
            continue;
        }
        append_utf8(text, code);
        word.remove_prefix(digits + 1);
    }
    return text.append(word);
}

}  // namespace

std::string command_line(const std::vector<std::string>& words, Shell shell) {
    const std::u32string special = special_characters(words, shell);
    const bool is_escaped = shell != Shell::posix && std::ranges::any_of(words, [&](const std::string& word) {
                                return with_codes(word, special, false) != word;
                            });
    std::vector<std::string> written;
    written.reserve(words.size() + 1);
    for (const std::string& word : words) {
        written.push_back(shell == Shell::posix
                              ? posix_argument(word)
                              : double_quoted_if_needed(with_codes(word, special, is_escaped)));
    }
    if (is_escaped) written.emplace_back(escaped_flag);
    return join(written, " ");
}

std::vector<std::string> without_escapes(std::vector<std::string> words) {
    if (std::ranges::count(words, escaped_flag) > 0)
        std::ranges::transform(words, words.begin(), without_codes);
    return words;
}

}  // namespace wg
