#include "scene/halved_image.h"

#include <algorithm>
#include <array>

namespace wg {
namespace {

// Colours are weighted by alpha, so that those of invisible texels do not show at a leaf's edge.
Color mean_texel(const Image& image, Pixel first, Pixel end) {
    std::array<uint32_t, 3> sums{};
    uint32_t weights = 0;
    uint32_t alphas = 0;
    for (Pixel at = first; at.y < end.y; ++at.y) {
        for (at.x = first.x; at.x < end.x; ++at.x) {
            const Color texel = image[at];
            const uint32_t weight = texel.a + 1U;
            sums = {sums[0] + weight * texel.r, sums[1] + weight * texel.g, sums[2] + weight * texel.b};
            weights += weight;
            alphas += texel.a;
        }
    }
    const auto mean = [](uint32_t sum, uint32_t count) {
        return static_cast<uint8_t>((sum + count / 2) / std::max(count, 1U));
    };
    return {mean(sums[0], weights), mean(sums[1], weights), mean(sums[2], weights),
            mean(alphas, (end.x - first.x) * (end.y - first.y))};
}

}  // namespace

Extent halved(Extent size) {
    return {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
}

Image halved(const Image& image) {
    const Extent from = image.size;
    const Extent to = halved(from);
    const auto corner = [=](int x, int y) {
        return Pixel{x * from.width / to.width, y * from.height / to.height};
    };
    return Image::of(to, [&](size_t i) {
        const auto x = static_cast<int>(i % to.width);
        const auto y = static_cast<int>(i / to.width);
        return mean_texel(image, corner(x, y), corner(x + 1, y + 1));
    });
}

}  // namespace wg
