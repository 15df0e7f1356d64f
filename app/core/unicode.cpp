#include "core/unicode.h"

#include <bit>
#include <cstdint>

namespace wg {
namespace {

bool is_written_without_spaces(char32_t code) {
    return (code >= 0x2E80 && code <= 0x9FFF) || (code >= 0xFE30 && code <= 0xFE4F) ||
           (code >= 0xFF00 && code <= 0xFFEF);
}

bool is_among(char32_t code, std::u32string_view codes) {
    return codes.find(code) != std::u32string_view::npos;
}

}  // namespace

char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<uint8_t>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    const auto trailing = static_cast<size_t>(std::countl_one(lead) - 1);
    if (trailing == 0 || trailing > 3 || text.size() < trailing) return no_character;
    char32_t code = lead & (0x3F >> trailing);
    for (const char byte : text.substr(0, trailing)) {
        if ((byte & 0xC0) != 0x80) return no_character;
        code = code << 6 | (byte & 0x3F);
    }
    const char32_t least = trailing == 1 ? 0x80 : trailing == 2 ? 0x800 : 0x10000;
    if (code < least || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return no_character;
    text.remove_prefix(trailing);
    return code;
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
    for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (take_character(text) == no_character) return false;
    }
    return true;
}

bool may_break_between(char32_t before, char32_t after) {
    if (before == ' ') return after != ' ';
    return (is_written_without_spaces(before) || is_written_without_spaces(after)) &&
           !is_among(after, U" ,.;:!?)，。、；：！？）》」』】”’ー…") && !is_among(before, U"(（《「『【“‘");
}

std::string joined_lines(std::string_view first, std::string_view second) {
    if (first.empty() || second.empty()) return std::string(first).append(second);
    char32_t last = 0;
    for (std::string_view rest = first; !rest.empty();) last = take_character(rest);
    std::string_view rest = second;
    const bool run_on = is_written_without_spaces(last) && is_written_without_spaces(take_character(rest));
    return std::string(first).append(run_on ? "" : " ").append(second);
}

}  // namespace wg
