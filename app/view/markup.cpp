#include "view/markup.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "core/unicode.h"

namespace wg {
namespace {

constexpr std::array<std::pair<char, std::string_view>, 4> entities{
    {{'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'&', "&amp;"}}};

}  // namespace

// XML cannot hold most control characters, or bytes that are not UTF-8.
std::string escaped(std::string_view text) {
    constexpr char32_t replacement = 0xFFFD;
    std::string safe;
    while (!text.empty()) {
        const char32_t code = take_character(text);
        const auto entity = std::ranges::find_if(
            entities, [&](const auto& each) { return static_cast<char32_t>(each.first) == code; });
        const bool is_allowed = (code >= ' ' || code == '\n' || code == '\t') && code != no_character &&
                                code != 0xFFFE && code != 0xFFFF;
        entity != entities.end() ? void(safe += entity->second)
                                 : append_utf8(safe, is_allowed ? code : replacement);
    }
    return safe;
}

std::string unescaped(std::string text) {
    for (const auto& [letter, entity] : entities) text = replaced(text, entity, {&letter, 1});
    return text;
}

}  // namespace wg
