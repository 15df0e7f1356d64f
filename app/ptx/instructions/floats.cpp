// Arithmetic on floats of every width. f32 and f64 without modifiers take one op; the rest are widened.
#include "ptx/instructions/table.h"
#include "ptx/instructions/widening.h"

namespace wg::ptx {
namespace {

struct FloatForm {
    FloatModes modes;
    Type type;

    explicit FloatForm(Decoder& decoder) : modes(take_float_modes(decoder)), type(decoder.take_type()) {}
    bool is_plain(std::string_view name) const { return type.name == name && modes == FloatModes{}; }
};

// The operation on T, where the processor's own rounding is the right one.
template <class T, class Operation, class... Operand>
Formula native() {
    return formula(
        [](std::conditional_t<true, T, Operand>... x) -> T { return canonical(Operation()(x...)); });
}

// An IEEE 754 operation, which has one right result in each rounding mode. `widened` must give a double that
// rounds to that result in any narrower format.
template <class Operation, class... Double>
void exactly_rounded(Decoder& decoder, const FloatForm& form, const Formula& widened) {
    const auto rounding = [&] { return Values{decoder.constant(form.modes.rounding)}; };
    if (form.is_plain("f32")) {
        compute(decoder, native<float, Operation, Double...>());
    } else if (form.is_plain("f64")) {
        compute(decoder, native<double, Operation, Double...>());
    } else if (form.type.name != "f64") {
        const bool needs_rounding = widened.parameters.size() > sizeof...(Double);
        compute_widened(decoder, form.type, form.modes, widened, needs_rounding ? rounding() : Values{});
    } else if (form.modes == FloatModes{form.modes.rounding}) {
        compute<Tier::scalar>(
            decoder, [](Double... x, uint32_t mode) { return with_rounding(mode, Operation(), x...); },
            rounding());
    } else {
        decoder.refuse();
    }
}

// A double has over twice the precision of the other formats. So it holds their products exactly, and their
// quotients and square roots closely enough.
template <class Operation, class... Double>
void exactly_rounded(Decoder& decoder, const FloatForm& form) {
    exactly_rounded<Operation, Double...>(decoder, form, native<double, Operation, Double...>());
}

// When rounding down, x - x is -0.
double widened_sum(double a, double b, uint32_t rounding) {
    const double sign = rounding == downward ? -1 : 1;
    return sign * sum_to_odd(sign * a, sign * b);
}

void fused_multiply_add(Decoder& decoder) {
    const auto fused = [](auto a, auto b, auto c) { return std::fma(a, b, c); };
    exactly_rounded<decltype(fused), double, double, double>(
        decoder, FloatForm(decoder), formula([](double a, double b, double c, uint32_t rounding) {
            return widened_sum(a * b, c, rounding);
        }));
}

// The GPU's special function unit is a little off, by an error that PTX states. The model rounds to nearest.
template <class Function>
void approximation(Decoder& decoder, Function /*function*/) {
    if (!decoder.take("approx")) decoder.refuse();
    const FloatForm form(decoder);
    if (form.is_plain("f32")) {
        compute<Tier::scalar>(decoder, [](float a) { return canonical(static_cast<float>(Function()(a))); });
    } else if (form.type.name == "f64" && form.modes.flushes) {
        // This form reads and writes only the upper 32 bits.
        compute<Tier::scalar>(decoder, [](uint64_t bits) {
            constexpr uint64_t upper = 0xffff'ffff'0000'0000;
            const auto flushed = [](double x) {
                return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0, x) : x;
            };
            const double result = flushed(Function()(flushed(std::bit_cast<double>(bits & upper))));
            return (std::isnan(result) ? uint64_t{INT64_MAX} : std::bit_cast<uint64_t>(result)) & upper;
        });
    } else {
        compute_widened(decoder, form.type, form.modes, formula<Tier::scalar>(Function()));
    }
}

bool is_approximate(const Decoder& decoder) {
    return std::ranges::count(decoder.statement().modifiers, "approx") > 0;
}

void divide_floats(Decoder& decoder) {
    const int shortcut = decoder.take_one_of({"approx", "full"});
    const FloatForm form(decoder);
    if (shortcut != 0) return exactly_rounded<std::divides<>, double, double>(decoder, form);
    // It multiplies by the reciprocal, which is flushed to zero if b is huge.
    compute_widened(decoder, form.type, form.modes, formula([](double a, double b) {
                        return std::abs(b) > 0x1p126 ? a * std::copysign(0.0, b) : a / b;
                    }));
}

// A number beats a NaN, and -0 is less than +0.
template <bool IsMax, class T>
T extreme(T a, T b) {
    // A sum of zeros is -0 only if both are.
    const T of_equals = std::copysign(a, IsMax ? a + b : -(-a - b));
    const T of_others = ((IsMax ? a > b : a < b) | std::isnan(b)) ? a : b;
    return a == b ? of_equals : of_others;
}

template <bool IsMax>
void min_or_max_of_floats(Decoder& decoder) {
    const uint32_t keeps_nan = decoder.take("NaN") ? 1 : 0;
    const uint32_t by_size = decoder.take("xorsign") && decoder.take("abs") ? 1 : 0;
    const FloatForm form(decoder);
    if (keeps_nan == 0 && by_size == 0) {
        if (form.is_plain("f32")) {
            compute(decoder, [](float a, float b) { return canonical(extreme<IsMax>(a, b)); });
        } else {
            compute_widened(decoder, form.type, form.modes,
                            formula([](double a, double b) { return extreme<IsMax>(a, b); }));
        }
        return;
    }
    const Formula general =
        formula<Tier::scalar>([](double a, double b, uint32_t nan_wins, uint32_t xors_signs) {
            if (nan_wins != 0 && std::isunordered(a, b)) return a + b;
            if (xors_signs == 0) return extreme<IsMax>(a, b);
            return std::copysign(extreme<IsMax>(std::abs(a), std::abs(b)),
                                 std::signbit(a) == std::signbit(b) ? 1.0 : -1.0);
        });
    compute_widened(decoder, form.type, form.modes, general,
                    {decoder.constant(keeps_nan), decoder.constant(by_size)});
}

// The GPU changes a sign by adding to zero, so a NaN is treated as in any other sum.
template <class Change>
void change_sign(Decoder& decoder, Change /*change*/) {
    const auto changed = [](auto a) { return std::isnan(a) ? a + a : Change()(a); };
    exactly_rounded<decltype(changed), double>(decoder, FloatForm(decoder));
}

void test_float(Decoder& decoder) {
    enum : uint32_t { zero = 1, subnormal = 2, normal = 4, infinite = 8, nan = 16 };
    constexpr uint32_t finite = zero | subnormal | normal;
    constexpr uint32_t classes[] = {finite, infinite, finite | infinite, nan, zero | normal, subnormal};
    const int test =
        decoder.take_one_of({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
    if (test < 0) decoder.refuse();
    with_type<float, double>(decoder, decoder.take_type(), [&]<class T>() {
        const auto is_in = [](T a, uint32_t wanted) {
            const uint32_t of_finite = a == 0 ? zero : std::isnormal(a) ? normal : subnormal;
            return ((std::isnan(a) ? nan : std::isinf(a) ? infinite : of_finite) & wanted) != 0;
        };
        compute<Tier::scalar>(decoder, is_in, {decoder.constant(classes[test])});
    });
}

}  // namespace

void add_float_instructions(Table& table) {
    table["add.float"] = [](Decoder& decoder) {
        exactly_rounded<std::plus<>, double, double>(
            decoder, FloatForm(decoder),
            formula([](double a, double b, uint32_t mode) { return widened_sum(a, b, mode); }));
    };
    table["sub.float"] = [](Decoder& decoder) {
        exactly_rounded<std::minus<>, double, double>(
            decoder, FloatForm(decoder),
            formula([](double a, double b, uint32_t mode) { return widened_sum(a, -b, mode); }));
    };
    table["mul.float"] = [](Decoder& decoder) {
        exactly_rounded<std::multiplies<>, double, double>(decoder, FloatForm(decoder));
    };
    table["fma.float"] = table["mad.float"] = fused_multiply_add;
    table["div.float"] = divide_floats;
    table["rcp.float"] = [](Decoder& decoder) {
        if (is_approximate(decoder)) return approximation(decoder, [](double a) { return 1 / a; });
        const auto reciprocal = [](auto a) { return 1 / a; };
        exactly_rounded<decltype(reciprocal), double>(decoder, FloatForm(decoder));
    };
    table["sqrt.float"] = [](Decoder& decoder) {
        decoder.take("approx");
        const auto root = [](auto a) { return std::sqrt(a); };
        exactly_rounded<decltype(root), double>(decoder, FloatForm(decoder));
    };
    table["rsqrt.float"] = [](Decoder& decoder) {
        approximation(decoder, [](double a) { return 1 / std::sqrt(a); });
    };
    table["sin.float"] = [](Decoder& decoder) {
        approximation(decoder, [](double a) { return std::sin(a); });
    };
    table["cos.float"] = [](Decoder& decoder) {
        approximation(decoder, [](double a) { return std::cos(a); });
    };
    table["lg2.float"] = [](Decoder& decoder) {
        // Wine's log2 gives +infinity for -0.
        approximation(decoder, [](double a) { return a == 0 ? -HUGE_VAL : std::log2(a); });
    };
    table["ex2.float"] = [](Decoder& decoder) {
        approximation(decoder, [](double a) { return std::exp2(a); });
    };
    table["tanh.float"] = [](Decoder& decoder) {
        approximation(decoder, [](double a) { return std::tanh(a); });
    };

    table["min.float"] = min_or_max_of_floats<false>;
    table["max.float"] = min_or_max_of_floats<true>;
    table["abs.float"] = [](Decoder& decoder) { change_sign(decoder, [](auto a) { return std::abs(a); }); };
    table["neg.float"] = [](Decoder& decoder) { change_sign(decoder, std::negate<>()); };
    table["copysign.float"] = [](Decoder& decoder) {
        with_type<float, double>(decoder, decoder.take_type(), [&]<class T>() {
            compute(decoder, [](T sign, T size) { return std::copysign(size, sign); });
        });
    };
    table["testp.float"] = test_float;
}

// f16 and bf16, alone or in pairs, have fewer instructions. Each means the same as it does for f32.
void add_half_instructions(Table& table) {
    table["add.half"] = table.at("add.float");
    table["sub.half"] = table.at("sub.float");
    table["mul.half"] = table.at("mul.float");
    table["fma.half"] = table.at("fma.float");
    table["min.half"] = table.at("min.float");
    table["max.half"] = table.at("max.float");
    table["abs.half"] = table.at("abs.float");
    table["neg.half"] = table.at("neg.float");
    table["ex2.half"] = table.at("ex2.float");
    table["tanh.half"] = table.at("tanh.float");
}

}  // namespace wg::ptx
