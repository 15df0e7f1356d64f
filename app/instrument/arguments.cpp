#include "instrument/arguments.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <random>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "instrument/lesson_fills.h"
#include "ptx/instructions/narrow_floats.h"

namespace wg {
namespace {

constexpr int64_t usual_elements = 1 << 20;
constexpr uint64_t largest_buffer = uint64_t{4} << 30;
constexpr uint64_t largest_indexed = uint64_t{256} << 20;

bool is_real(const Parameter& type) {
    return type.kind == Parameter::Kind::real || type.kind == Parameter::Kind::bfloat;
}

Parameter::Kind kind_of(const ptx::SourceType& type) {
    using enum ptx::SourceType::Kind;
    switch (type.kind) {
        case boolean:
        case unsigned_integer: return Parameter::Kind::unsigned_integer;
        case signed_integer: return Parameter::Kind::signed_integer;
        case real: return type.name == "__nv_bfloat16" ? Parameter::Kind::bfloat : Parameter::Kind::real;
        case pointer: return Parameter::Kind::pointer;
        default: return Parameter::Kind::other;
    }
}

void add_parameters(std::vector<Parameter>& all, const ptx::SourceType& type, Parameter made) {
    if (type.kind == ptx::SourceType::Kind::structure && (!type.parts.empty() || type.bytes <= 1)) {
        for (const ptx::SourceType& member : type.parts) {
            add_parameters(all, member,
                           {.name = made.name + "." + member.member,
                            .index = made.index,
                            .offset = made.offset + member.offset});
        }
        return;
    }
    made.type_name = type.name;
    made.is_buffer = type.kind == ptx::SourceType::Kind::pointer;
    const ptx::SourceType& value = made.is_buffer ? type.parts.at(0) : type;
    // A pointer to void is taken for one to floats.
    made.kind = value.bytes == 0 && made.is_buffer ? Parameter::Kind::real : kind_of(value);
    made.bytes = value.bytes == 0 ? 4 : static_cast<int>(value.bytes);
    // The compiler tells only the size of a parameter that has no name.
    if (!made.is_buffer && type.kind == ptx::SourceType::Kind::other && made.bytes <= 8)
        made.kind = Parameter::Kind::unsigned_integer;
    if (made.bytes > 8 && made.kind != Parameter::Kind::pointer) made.kind = Parameter::Kind::other;
    all.push_back(std::move(made));
}

// A struct is filled as if it were made of floats.
Parameter element_of(Parameter type) {
    if (type.kind != Parameter::Kind::other) return type;
    return type.bytes % 4 == 0 ? Parameter{Parameter::Kind::real, 4}
                               : Parameter{Parameter::Kind::unsigned_integer, 1};
}

void append(Bytes& bytes, const Parameter& type, double real, int64_t integer) {
    const auto narrow = static_cast<float>(real);
    if (is_real(type) && type.bytes == 2)
        integer = type.kind == Parameter::Kind::bfloat ? ptx::to_bf16(real) : ptx::to_half(real);
    const void* value = !is_real(type) || type.bytes == 2 ? static_cast<const void*>(&integer)
                        : type.bytes == 4                 ? static_cast<const void*>(&narrow)
                                                          : &real;
    bytes.resize(bytes.size() + type.bytes);
    std::memcpy(&bytes[bytes.size() - type.bytes], value, type.bytes);
}

// Parses "0xFF" or "0xFFu".
std::optional<uint64_t> parse_hexadecimal(std::string_view text) {
    if (!text.starts_with("0x") && !text.starts_with("0X")) return std::nullopt;
    text = text.substr(2, text.find_last_not_of("uU") - 1);
    uint64_t bits = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bits, 16);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(bits) : std::nullopt;
}

// Parses an integer, or a product such as "1024*1024" or "1024x1024".
std::optional<int64_t> parse_product(std::string_view text) {
    if (const std::optional<uint64_t> bits = parse_hexadecimal(text))
        return *bits >> 53 == 0 ? std::optional(static_cast<int64_t>(*bits)) : std::nullopt;
    double product = 1;
    for (const std::string& factor : split(replaced(replaced(text, "x", "*"), "×", "*"), '*'))
        product *= static_cast<double>(parse_integer(factor).value_or(0)) * (parse_integer(factor) ? 1 : NAN);
    return !text.empty() && std::abs(product) < 0x1p53 ? std::optional(static_cast<int64_t>(product))
                                                       : std::nullopt;
}

void append_typed(Bytes& bytes, const Parameter& type, const std::string& text) {
    if (is_real(type)) {
        const std::optional<double> number =
            parse_number(text.ends_with('f') ? text.substr(0, text.size() - 1) : text);
        if (!number || (type.bytes == 4 && std::abs(*number) > FLT_MAX))
            throw InputError("'{}' is not a number with a decimal point.", text);
        return append(bytes, type, *number, 0);
    }
    if (const std::optional<uint64_t> bits = parse_hexadecimal(text);
        bits && std::cmp_less_equal(std::bit_width(*bits), 8 * type.bytes))
        return append(bytes, type, 0, static_cast<int64_t>(*bits));
    const std::optional<int64_t> number = text == "true" ? 1 : text == "false" ? 0 : parse_product(text);
    // An unsigned parameter accepts a negative number, which wraps around as in C.
    const double span = std::ldexp(1, 8 * type.bytes);
    if (!number || *number < -span / 2 ||
        *number >= (type.kind == Parameter::Kind::signed_integer ? span / 2 : span))
        throw InputError("'{}' is not a whole number that fits in {}.", text, count_of(type.bytes, "byte"));
    append(bytes, type, 0, *number);
}

Bytes pattern_of(const std::string& fill, const Parameter& type, uint64_t buffer_bytes) {
    constexpr uint64_t random_elements = 65521;  // a prime, so that no two rows of a matrix are alike
    if (std::optional<Bytes> bytes = lesson_fill(fill, buffer_bytes)) return std::move(*bytes);
    Bytes pattern;
    if (fill == "random") {
        std::minstd_rand random(buffer_bytes);
        for (uint64_t i = 0; i < std::min(random_elements, buffer_bytes); ++i) {
            const uint64_t bits = random() >> 8;
            append(pattern, type, std::ldexp(static_cast<double>(bits), -23),
                   static_cast<int64_t>(bits % 128));
        }
    } else if (fill == "index") {
        if (buffer_bytes > largest_indexed)
            throw InputError("At most {} MiB can be filled with indices.", largest_indexed >> 20);
        for (int64_t i = 0; pattern.size() < buffer_bytes; ++i)
            append(pattern, type, static_cast<double>(i), i);
    } else {
        for (const std::string& number : split(fill == "zero" || fill == "chain" ? "0"
                                               : fill == "one"                   ? "1"
                                                                                 : fill,
                                               '/'))
            append_typed(pattern, type, number);
    }
    return pattern;
}

Argument buffer_of(const std::string& value, const Parameter& type) {
    const size_t colon = std::min(value.find(':'), value.size());
    const std::string size = value.substr(0, colon);
    const std::string fill = colon + 1 < value.size() ? lower_case(value.substr(colon + 1)) : "random";
    const bool is_in_bytes = size.ends_with('B');
    const int64_t count = parse_product(size.substr(0, size.size() - (is_in_bytes ? 1 : 0))).value_or(0);
    const uint64_t unit = is_in_bytes ? 1 : type.bytes;
    if (count < 1 || static_cast<uint64_t>(count) > largest_buffer / unit)
        throw InputError(
            "A buffer is ELEMENTS:FILL, such as 4096:random, of at most {} GiB. The fill is random, zero, "
            "one, index or a number.",
            largest_buffer >> 30);
    return {.bytes = pattern_of(fill, element_of(type), count * unit),
            .buffer_bytes = count * unit,
            .chain_step = fill == "chain" ? std::max(type.bytes, 8) : 0};
}

}  // namespace

std::vector<Parameter> parameters_of(const ptx::KernelDeclaration& kernel) {
    std::vector<Parameter> all;
    for (size_t index = 0; index < kernel.parameters.size(); ++index) {
        const auto& [name, type] = kernel.parameters[index];
        add_parameters(all, type,
                       {.name = name.empty() ? fmt::format("arg{}", index) : name, .index = index});
    }
    return all;
}

std::vector<std::string> values_by_name(std::string_view text, const std::vector<std::string>& names) {
    std::vector<std::string> values(names.size());
    size_t next = 0;
    std::string plain = replaced(replaced(replaced(text, ";", " "), " =", "="), "= ", "=");
    for (std::string word : split(plain, ' ')) {
        if (word.ends_with(',')) word.pop_back();
        if (word.empty()) continue;
        const size_t equals = word.find('=');
        if (equals != std::string::npos)
            next = std::ranges::find(names, word.substr(0, equals)) - names.begin();
        if (next >= names.size())
            throw InputError("The kernel has no parameter for '{}'. Its parameters are: {}.", word,
                             names.empty() ? "none" : join(names, ", "));
        values[next++] = word.substr(equals + 1);
    }
    return values;
}

std::string value_of(const UserLaunch& launch, const std::vector<Parameter>& parameters, size_t index) {
    if (index < launch.values.size() && !launch.values[index].empty()) return launch.values[index];
    const Parameter& type = parameters.at(index);
    const int64_t across = int64_t{launch.grid.x} * launch.block.x;
    const int64_t threads = std::min(launch.grid.volume(), usual_elements) * launch.block.volume();
    if (type.is_buffer) return fmt::format("{}:random", std::max(usual_elements, threads));
    return !is_real(type) && type.bytes >= 4 ? std::to_string(std::min<int64_t>(across, INT32_MAX)) : "1";
}

std::vector<Argument> arguments_of(const UserLaunch& launch, const std::vector<Parameter>& parameters) {
    std::vector<Argument> arguments;
    for (size_t i = 0; i < parameters.size(); ++i) {
        const Parameter& type = parameters[i];
        try {
            if (type.kind == Parameter::Kind::pointer)
                throw InputError("It points to pointers, which cannot be filled in. Launch it from a main.");
            if (type.kind == Parameter::Kind::other && !type.is_buffer)
                throw InputError(
                    "It is passed by value, and its type cannot be filled in. Launch it from a main.");
            const std::string value = value_of(launch, parameters, i);
            arguments.push_back(type.is_buffer ? buffer_of(value, type) : Argument());
            if (!type.is_buffer) append_typed(arguments.back().bytes, type, value);
        } catch (const InputError& error) {
            throw InputError("Argument '{}': {}", type.name, error.what());
        }
    }
    return arguments;
}

}  // namespace wg
