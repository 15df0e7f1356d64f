#pragma once

#include <cmath>

// C libraries round the last bit of sinf() differently. That would change the order of triangles that are
// sorted by depth, and with it a recording's signature. Rounding from double precision hides the difference.
namespace wg::portable {

inline float sin(float angle) {
    return static_cast<float>(std::sin(static_cast<double>(angle)));
}

inline float cos(float angle) {
    return static_cast<float>(std::cos(static_cast<double>(angle)));
}

inline float tan(float angle) {
    return static_cast<float>(std::tan(static_cast<double>(angle)));
}

inline float atan(float slope) {
    return static_cast<float>(std::atan(static_cast<double>(slope)));
}

inline float hypot(float x, float y) {
    return static_cast<float>(std::hypot(static_cast<double>(x), static_cast<double>(y)));
}

}  // namespace wg::portable
