#pragma once

#include <cstdlib>

#include "core/image.h"

namespace wg {

// Compares a screenshot with what the software painter drew, at the same size.
inline bool look_alike(const Image& first, const Image& second) {
    size_t different = 0;
    for (size_t i = 0; i < first.values.size(); ++i)
        different += std::abs(first.values[i].g - second.values[i].g) > 24 ? 1 : 0;
    return different < first.values.size() / 200;
}

}  // namespace wg
