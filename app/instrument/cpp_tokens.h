#pragma once

#include <string_view>
#include <vector>

namespace wg {

struct Token {
    enum class Kind {
        word,
        literal,
        mark,
        directive
    };  // a mark is one character, and a directive a whole line

    Kind kind;
    std::string_view text;  // within the source

    bool operator==(std::string_view other) const { return text == other; }
};

// C++ as written, before any macro is expanded, without its comments.
std::vector<Token> tokens_of(std::string_view source);
// Those after the # of a directive.
inline std::vector<Token> tokens_within(const Token& directive) {
    return tokens_of(directive.text.substr(1));
}

inline size_t offset_of(const Token& token, std::string_view source) {
    return token.text.begin() - source.begin();
}

}  // namespace wg
