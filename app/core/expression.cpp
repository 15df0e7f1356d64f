#include "core/expression.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "core/error.h"

namespace wg {
namespace {

// Values stay within this, so that no single operation can overflow 64 bits.
constexpr int64_t largest = INT32_MAX;

struct Operator {
    std::string_view symbol;
    int precedence;
    int64_t (*apply)(int64_t, int64_t);
};

#define WG_OPERATOR(symbol, precedence)                                                 \
    Operator {                                                                          \
        #symbol, precedence, [](int64_t a, int64_t b) -> int64_t { return a symbol b; } \
    }
// The longer symbols come first, so that << is not read as <.
constexpr std::array operators{WG_OPERATOR(||, 1), WG_OPERATOR(&&, 2), WG_OPERATOR(==, 6), WG_OPERATOR(!=, 6),
                               WG_OPERATOR(<=, 7), WG_OPERATOR(>=, 7), WG_OPERATOR(<<, 8), WG_OPERATOR(>>, 8),
                               WG_OPERATOR(|, 3),  WG_OPERATOR(^, 4),  WG_OPERATOR(&, 5),  WG_OPERATOR(<, 7),
                               WG_OPERATOR(>, 7),  WG_OPERATOR(+, 9),  WG_OPERATOR(-, 9),  WG_OPERATOR(*, 10),
                               WG_OPERATOR(/, 10), WG_OPERATOR(%, 10)};
#undef WG_OPERATOR

// Recursive descent. Where C would not evaluate a part, `live` is false and its faults do not count.
class Parser {
public:
    Parser(std::string_view text, std::string_view name, int64_t value)
        : text_(text), name_(name), value_(value) {}

    int64_t whole() {
        constexpr size_t longest = 400;  // which also bounds the recursion
        if (text_.size() > longest) throw InputError("It is longer than {} characters.", longest);
        const int64_t result = conditional(true);
        if (!rest().empty()) fail(at_, "An operator is missing");
        return result;
    }

private:
    [[noreturn]] void fail(size_t position, std::string_view problem) const {
        throw InputError("{} {}", problem, pointing_at(text_, position));
    }

    std::string_view rest() {
        while (at_ < text_.size() && std::isspace(static_cast<unsigned char>(text_[at_])) != 0) ++at_;
        return text_.substr(at_);
    }

    bool take(char symbol) {
        const bool found = rest().starts_with(symbol);
        at_ += found ? 1 : 0;
        return found;
    }

    void expect(char symbol) {
        if (!take(symbol)) fail(at_, fmt::format("A '{}' is missing", symbol));
    }

    int64_t conditional(bool live) {
        const int64_t condition = binary(1, live);
        if (!take('?')) return condition;
        const int64_t if_true = conditional(live && condition != 0);
        expect(':');
        const int64_t if_false = conditional(live && condition == 0);
        return condition != 0 ? if_true : if_false;
    }

    int64_t binary(int least_precedence, bool live) {
        int64_t left = unary(live);
        while (true) {
            const auto* next = std::ranges::find_if(
                operators, [ahead = rest()](const Operator& each) { return ahead.starts_with(each.symbol); });
            if (next == operators.end() || next->precedence < least_precedence) return left;
            const size_t position = std::exchange(at_, at_ + next->symbol.size());
            const bool decided = (next->symbol == "&&" && left == 0) || (next->symbol == "||" && left != 0);
            const int64_t right = binary(next->precedence + 1, live && !decided);
            left = live ? checked(*next, left, right, position) : 0;
        }
    }

    int64_t checked(const Operator& operation, int64_t left, int64_t right, size_t position) const {
        const auto fault = [&](std::string_view what) {
            fail(position, fmt::format("When {} is {}, {}", name_, value_, what));
        };
        if ((operation.symbol == "/" || operation.symbol == "%") && right == 0) fault("it divides by zero");
        if ((operation.symbol == "<<" || operation.symbol == ">>") && (right < 0 || right > 31))
            fault("the shift is not from 0 to 31");
        const int64_t result = operation.apply(left, right);
        if (std::abs(result) > largest) fault("it overflows");
        return result;
    }

    int64_t unary(bool live) {
        if (take('-')) return -unary(live);
        if (take('+')) return unary(live);
        if (take('~')) return ~unary(live);
        if (take('!')) return unary(live) == 0 ? 1 : 0;
        if (!take('(')) return word();
        const int64_t inner = conditional(live);
        expect(')');
        return inner;
    }

    int64_t word() {
        const size_t start = at_;
        while (at_ < text_.size() && (std::isalnum(static_cast<unsigned char>(text_[at_])) != 0 ||
                                      text_[at_] == '_' || text_[at_] == '.'))
            ++at_;
        std::string_view token = text_.substr(start, at_ - start);
        if (token == name_) return value_;
        if (token.empty()) fail(start, fmt::format("A number or '{}' is missing", name_));
        if (std::isdigit(static_cast<unsigned char>(token[0])) == 0)
            fail(start, fmt::format("The only name is '{}', but there is '{}'", name_, token));
        if (token.ends_with('u') || token.ends_with('U')) token.remove_suffix(1);
        const int base = token.starts_with("0x") || token.starts_with("0X") ? 16
                         : token.starts_with("0b")                          ? 2
                         : token.starts_with('0')                           ? 8
                                                                            : 10;
        if (base == 16 || base == 2) token.remove_prefix(2);
        int32_t number = 0;
        const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), number, base);
        if (error != std::errc() || end != token.data() + token.size())
            fail(start, "There is a number that is not a 32-bit integer");
        return number;
    }

    std::string_view text_;
    std::string_view name_;
    int64_t value_;
    size_t at_ = 0;
};

}  // namespace

int64_t evaluate(std::string_view expression, std::string_view name, int64_t value) {
    return Parser(expression, name, value).whole();
}

std::string pointing_at(std::string_view text, size_t position) {
    return fmt::format("at character {}: {}▶{}", position + 1, text.substr(0, position),
                       text.substr(position));
}

}  // namespace wg
