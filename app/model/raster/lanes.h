#pragma once

#include <bit>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#include "core/inner_loop.h"

// SIMD types, using the GCC and clang vector extension. Most hold one value per lane of a quad.
namespace wg {

using Floats [[gnu::vector_size(16)]] = float;
using Ints [[gnu::vector_size(16)]] = int32_t;
using Doubles [[gnu::vector_size(32), gnu::aligned(16)]] = double;

// Returns a mask with a bit for each negative element. A vector comparison sets true elements to -1.
inline uint32_t sign_bits(Ints values) {
#ifdef __SSE2__
    return _mm_movemask_ps(std::bit_cast<Floats>(values));
#elif defined(__wasm_simd128__)
    return wasm_i32x4_bitmask(values);
#else
    return (values[0] < 0) | (values[1] < 0) << 1 | (values[2] < 0) << 2 | (values[3] < 0) << 3;
#endif
}

inline Floats to_floats(const Doubles& values) {
#ifdef __wasm_simd128__
    // Clang would convert them one at a time.
    const v128_t low =
        wasm_f32x4_demote_f64x2_zero(std::bit_cast<v128_t>(__builtin_shufflevector(values, values, 0, 1)));
    const v128_t high =
        wasm_f32x4_demote_f64x2_zero(std::bit_cast<v128_t>(__builtin_shufflevector(values, values, 2, 3)));
    return std::bit_cast<Floats>(wasm_i64x2_shuffle(low, high, 0, 2));
#else
    return __builtin_convertvector(values, Floats);
#endif
}

// The number must not be negative.
inline double to_double(int32_t whole) {
#ifdef __wasm_simd128__
    // In Chromium on x86, a plain conversion waits for earlier vector work, so a loop's iterations cannot
    // overlap. This puts the number in the low bits of 2^52.
    constexpr double base = 0x1p52;
    return std::bit_cast<double>(std::bit_cast<uint64_t>(base) | static_cast<uint32_t>(whole)) - base;
#else
    return whole;
#endif
}

// Takes `chosen` in the lanes where the mask is all ones.
inline Floats select_lanes(Ints mask, Floats chosen, Floats other) {
#ifdef __wasm_simd128__
    // Clang would choose them one at a time.
    return std::bit_cast<Floats>(
        wasm_v128_bitselect(std::bit_cast<v128_t>(chosen), std::bit_cast<v128_t>(other), mask));
#else
    return mask ? chosen : other;
#endif
}

inline Ints bits_of(Floats values) {
    return std::bit_cast<Ints>(values);
}

inline Ints lower(Ints one, Ints other) {
    return one < other ? one : other;
}

inline Ints higher(Ints one, Ints other) {
    return one > other ? one : other;
}

// Expands a 4-bit mask: each lane whose bit is set becomes all ones.
inline Ints lanes_with(uint32_t bits) {
    return (static_cast<int32_t>(bits) & Ints{1, 2, 4, 8}) != 0;
}

}  // namespace wg
