#include "ptx/instructions/widening.h"

#include "ptx/instructions/narrow_floats.h"

namespace wg::ptx {
namespace {

// What converts one format to a double and back.
struct Conversions {
    std::string_view type;
    FloatFormat format;
    Formula widen;
    Formula narrow;
    Formula narrow_to_nearest;
    Formula flush;
};

// `Widen` and `Narrow` do the usual conversions quickly.
template <FloatFormat Format, class Widen, class Narrow>
Conversions conversions_for(std::string_view type, Widen /*widen*/, Narrow narrow) {
    constexpr Tier tier = Format.sign() > 0x80 ? Tier::vector : Tier::scalar;
    const auto widen = [](uint32_t bits, uint32_t shift, uint32_t least_kept) -> double {
        bits >>= shift;
        return Widen()((bits & Format.nan()) < least_kept ? bits & Format.sign() : bits);
    };
    const auto narrow_as_asked = [](double x, uint32_t rounding, uint32_t stays_finite) {
        return rounded(Format, x, rounding, stays_finite != 0);
    };
    // The GPU flushes what would be subnormal even after rounding to full precision.
    const auto flush = [](double x, uint32_t rounding) {
        const double scale = power_of_two(Format.fraction_bits + 1 - Format.least_exponent());
        const bool is_subnormal = std::abs(whole_number(x * scale, rounding)) < 2 * Format.least_normal();
        return is_subnormal ? std::copysign(0.0, x) : x;
    };
    return {type,
            Format,
            formula<tier>(widen),
            formula<tier>(narrow_as_asked),
            formula<tier>(narrow),
            formula<tier>(flush)};
}

template <FloatFormat Format>
Conversions conversions_for(std::string_view type) {
    return conversions_for<Format>(
        type, [](uint32_t bits) { return value_of(Format, bits); },
        [](double x) { return rounded(Format, x, to_nearest); });
}

const Conversions& conversions_of(const Decoder& decoder, const Type& type) {
    static const std::array all{
        conversions_for<f32_format>(
            "f32", [](uint32_t bits) { return std::bit_cast<float>(bits); },
            [](double x) { return canonical(static_cast<float>(x)); }),
        conversions_for<f16_format>(
            "f16", [](uint32_t bits) { return from_half(bits); }, [](double x) { return to_half(x); }),
        conversions_for<bf16_format>(
            "bf16", [](uint32_t bits) { return from_bf16(bits); }, [](double x) { return to_bf16(x); }),
        conversions_for<e4m3_format>("e4m3"),
        conversions_for<e5m2_format>("e5m2"),
    };
    const auto found = std::ranges::find(all, type.name.substr(0, type.name.find('x')), &Conversions::type);
    if (found == all.end()) decoder.refuse();
    return *found;
}

Value clamped(Decoder& decoder, Value x, const FloatModes& modes) {
    if (modes.saturates) return apply(decoder, [](double a) { return a > 0 ? std::min(a, 1.0) : 0.0; }, {x});
    if (modes.is_relu) return apply(decoder, [](double a) { return a <= 0 ? 0.0 : a; }, {x});
    return x;
}

}  // namespace

Rounding take_rounding(Decoder& decoder) {
    return static_cast<Rounding>(std::max(decoder.take_one_of({"rn", "rz", "rm", "rp"}), 0));
}

FloatModes take_float_modes(Decoder& decoder) {
    return {take_rounding(decoder), decoder.take("ftz"), decoder.take("sat"), decoder.take("relu"),
            decoder.take("satfinite")};
}

FloatFormat format_of(const Decoder& decoder, const Type& type) {
    return conversions_of(decoder, type).format;
}

Values read_floats(Decoder& decoder, const Operand& operand, const Type& type, bool flushes) {
    const Value bits = decoder.input(operand, type);
    if (type.name == "f64") return {bits};
    if (type.name == "f32" && !flushes) return {apply(decoder, [](float a) -> double { return a; }, {bits})};
    const Conversions& conversions = conversions_of(decoder, type);
    const Value least_kept = decoder.constant(flushes ? conversions.format.least_normal() : 0);
    Values doubles;
    for (int part = 0; part < (type.is_pair() ? 2 : 1); ++part)
        doubles.push_back(
            apply(decoder, conversions.widen, {bits, decoder.constant(part * type.bytes * 4), least_kept}));
    return doubles;
}

void write_floats(Decoder& decoder, Value result, const Type& type, const Values& doubles,
                  const FloatModes& modes) {
    if (doubles.size() != (type.is_pair() ? 2U : 1U)) decoder.refuse();
    if (type.name == "f64") return decoder.copy(result, clamped(decoder, doubles[0], modes));
    const Conversions& conversions = conversions_of(decoder, type);
    const Value rounding = decoder.constant(modes.rounding);
    Values parts;
    for (Value x : doubles) {
        x = clamped(decoder, x, modes);
        if (modes.flushes) x = apply(decoder, conversions.flush, {x, rounding});
        parts.push_back(type.is_pair() ? decoder.temporary(4) : result);
        if (modes.rounding == to_nearest && !modes.stays_finite) {
            compute_into(decoder, parts.back(), conversions.narrow_to_nearest, {x});
        } else {
            compute_into(decoder, parts.back(), conversions.narrow,
                         {x, rounding, decoder.constant(modes.stays_finite ? 1 : 0)});
        }
    }
    if (!type.is_pair()) return;
    const Formula join =
        formula([](uint32_t low, uint32_t high, uint32_t shift) { return high << shift | low; });
    compute_into(decoder, result, join, {parts[0], parts[1], decoder.constant(type.bytes * 4)}).spread =
        Spread::all;
}

void compute_widened(Decoder& decoder, const Type& type, const FloatModes& modes, const Formula& formula,
                     const Values& extra) {
    std::vector<Values> inputs(type.is_pair() ? 2 : 1);
    for (size_t index = 1; index < decoder.operand_count(); ++index) {
        const Values parts = read_floats(decoder, decoder.operand(index), type, modes.flushes);
        for (size_t part = 0; part < parts.size(); ++part) inputs[part].push_back(parts[part]);
    }
    Values results;
    for (Values& of_part : inputs) {
        of_part.insert(of_part.end(), extra.begin(), extra.end());
        results.push_back(apply(decoder, formula, of_part));
    }
    write_floats(decoder, decoder.output(decoder.operand(0), type), type, results, modes);
}

}  // namespace wg::ptx
