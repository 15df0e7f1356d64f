#include "core/expression.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "core/error.h"

namespace wg {
namespace {

// Signed values stay within this, so that no single operation can overflow 64 bits.
constexpr int64_t largest = INT32_MAX;

// A 32-bit int or unsigned.
struct Integer {
    int64_t value = 0;
    bool is_unsigned = false;
};

Integer converted(int64_t value, bool is_unsigned) {
    return {is_unsigned ? static_cast<uint32_t>(value) : value, is_unsigned};
}

// A shift has the type of its left operand. A test (comparison, && or ||) is always an int.
enum class Kind { arithmetic, shift, test };

struct Operator {
    std::string_view symbol;
    int precedence;
    Kind kind;
    int64_t (*on_signed)(int64_t, int64_t);
    int64_t (*on_unsigned)(uint32_t, uint32_t);
};

#define WG_OPERATOR(symbol, precedence, kind)                                                        \
    Operator {                                                                                       \
        #symbol, precedence, Kind::kind, [](int64_t a, int64_t b) -> int64_t { return a symbol b; }, \
            [](uint32_t a, uint32_t b) -> int64_t { return a symbol b; }                             \
    }
// The longer symbols come first, so that << is not read as <.
constexpr std::array operators{
    WG_OPERATOR(||, 1, test),       WG_OPERATOR(&&, 2, test),       WG_OPERATOR(==, 6, test),
    WG_OPERATOR(!=, 6, test),       WG_OPERATOR(<=, 7, test),       WG_OPERATOR(>=, 7, test),
    WG_OPERATOR(<<, 8, shift),      WG_OPERATOR(>>, 8, shift),      WG_OPERATOR(|, 3, arithmetic),
    WG_OPERATOR(^, 4, arithmetic),  WG_OPERATOR(&, 5, arithmetic),  WG_OPERATOR(<, 7, test),
    WG_OPERATOR(>, 7, test),        WG_OPERATOR(+, 9, arithmetic),  WG_OPERATOR(-, 9, arithmetic),
    WG_OPERATOR(*, 10, arithmetic), WG_OPERATOR(/, 10, arithmetic), WG_OPERATOR(%, 10, arithmetic)};
#undef WG_OPERATOR

// A recursive descent parser. In an operand that C would skip, `live` is false, and arithmetic errors are
// ignored.
class Parser {
public:
    Parser(std::string_view text, std::string_view name, int64_t value)
        : text_(text), name_(name), value_(value) {}

    int64_t whole() {
        constexpr size_t longest = 400;  // this also limits the recursion depth
        if (text_.size() > longest) throw InputError("It is longer than {} characters.", longest);
        const Integer result = conditional(true);
        if (!rest().empty()) fail(at_, "An operator is missing");
        return result.value;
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

    Integer conditional(bool live) {
        const Integer condition = binary(1, live);
        if (!take('?')) return condition;
        const Integer if_true = conditional(live && condition.value != 0);
        expect(':');
        const Integer if_false = conditional(live && condition.value == 0);
        return converted(condition.value != 0 ? if_true.value : if_false.value,
                         if_true.is_unsigned || if_false.is_unsigned);
    }

    Integer binary(int least_precedence, bool live) {
        Integer left = unary(live);
        while (true) {
            const auto next = std::ranges::find_if(
                operators, [ahead = rest()](const Operator& each) { return ahead.starts_with(each.symbol); });
            if (next == operators.end() || next->precedence < least_precedence) return left;
            const size_t position = std::exchange(at_, at_ + next->symbol.size());
            const bool decided =
                (next->symbol == "&&" && left.value == 0) || (next->symbol == "||" && left.value != 0);
            const Integer right = binary(next->precedence + 1, live && !decided);
            const bool is_unsigned = left.is_unsigned || (right.is_unsigned && next->kind != Kind::shift);
            left = {live ? checked(*next, left.value, right.value, is_unsigned, position) : 0,
                    is_unsigned && next->kind != Kind::test};
        }
    }

    int64_t checked(const Operator& operation, int64_t left, int64_t right, bool is_unsigned,
                    size_t position) const {
        const auto fault = [&](std::string_view what) {
            fail(position, fmt::format("When {} is {}, {}", name_, value_, what));
        };
        if ((operation.symbol == "/" || operation.symbol == "%") && right == 0) fault("it divides by zero");
        if (operation.kind == Kind::shift && (right < 0 || right > 31))
            fault("the shift is not from 0 to 31");
        if (is_unsigned)
            return operation.on_unsigned(static_cast<uint32_t>(left), static_cast<uint32_t>(right));
        const int64_t result = operation.on_signed(left, right);
        if (std::abs(result) > largest) fault("it overflows");
        return result;
    }

    Integer unary(bool live) {
        if (const bool negates = take('-'); negates || take('~')) {
            const Integer operand = unary(live);
            return converted(negates ? -operand.value : ~operand.value, operand.is_unsigned);
        }
        if (take('+')) return unary(live);
        if (take('!')) return {unary(live).value == 0 ? 1 : 0};
        if (!take('(')) return word();
        const Integer inner = conditional(live);
        expect(')');
        return inner;
    }

    Integer word() {
        const size_t start = at_;
        while (at_ < text_.size() && (std::isalnum(static_cast<unsigned char>(text_[at_])) != 0 ||
                                      text_[at_] == '_' || text_[at_] == '.'))
            ++at_;
        std::string_view token = text_.substr(start, at_ - start);
        if (token == name_) return {value_};
        if (token.empty()) fail(start, fmt::format("A number or '{}' is missing", name_));
        if (std::isdigit(static_cast<unsigned char>(token[0])) == 0)
            fail(start, fmt::format("The only name is '{}', but there is '{}'", name_, token));
        const bool has_suffix = token.ends_with('u') || token.ends_with('U');
        if (has_suffix) token.remove_suffix(1);
        const int base = token.starts_with("0x") || token.starts_with("0X") ? 16
                         : token.starts_with("0b")                          ? 2
                         : token.starts_with('0')                           ? 8
                                                                            : 10;
        if (base == 16 || base == 2) token.remove_prefix(2);
        uint32_t number = 0;
        const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), number, base);
        // In C, a decimal literal too large for an int is a long. In other bases it is an unsigned.
        const bool is_long = number > largest && base == 10 && !has_suffix;
        if (error != std::errc() || end != token.data() + token.size() || is_long)
            fail(start, "There is a number that is not a 32-bit integer");
        return {number, has_suffix || number > largest};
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
