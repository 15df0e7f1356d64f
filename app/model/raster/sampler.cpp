#include "model/raster/sampler.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "model/raster/lanes.h"

namespace wg {
namespace {

int wrapped(int texel, int side, Wrap wrap) {
    if (texel >= 0 && texel < side) return texel;
    if (wrap == Wrap::clamp) return texel < 0 ? 0 : side - 1;
    const int period = wrap == Wrap::mirror ? 2 * side : side;
    const int place = (texel % period + period) % period;
    return place < side ? place : period - 1 - place;
}

Floats texel_at(const Texture& texture, const Image& image, int x, int y) {
    const Color texel =
        image[{wrapped(x, image.size.width, texture.wrap_u), wrapped(y, image.size.height, texture.wrap_v)}];
    return __builtin_convertvector(Ints{texel.r, texel.g, texel.b, texel.a}, Floats);
}

// It is exact if the two are equal, so an alpha of 1 stays 1.
Floats between(Floats from, Floats to, float share) {
    return from + (to - from) * share;
}

// Splits a position into a texel and the way to the next. NaN and huge values become 0.
std::pair<int, float> texel_and_share(float place) {
    if (!(std::abs(place) < 1e9F)) return {};
    const int texel = static_cast<int>(place) - (static_cast<float>(static_cast<int>(place)) > place ? 1 : 0);
    return {texel, place - static_cast<float>(texel)};
}

Floats sample_level(const Texture& texture, glm::vec2 at, int level) {
    const Image& image = texture.level(level);
    const float to_centre = texture.is_nearest ? 0 : 0.5F;
    const auto [x, right] = texel_and_share(at.x * static_cast<float>(image.size.width) - to_centre);
    const auto [y, down] = texel_and_share(at.y * static_cast<float>(image.size.height) - to_centre);
    if (texture.is_nearest) return texel_at(texture, image, x, y);
    return between(between(texel_at(texture, image, x, y), texel_at(texture, image, x + 1, y), right),
                   between(texel_at(texture, image, x, y + 1), texel_at(texture, image, x + 1, y + 1), right),
                   down);
}

}  // namespace

float texture_level(const Texture& texture, glm::vec2 across, glm::vec2 down) {
    const glm::vec2 size(texture.image.size.width, texture.image.size.height);
    const float texels = std::max(glm::length(across * size), glm::length(down * size));
    return texels > 1 ? std::log2(std::min(texels, std::max(size.x, size.y))) : 0;
}

glm::vec4 sample_texture(const Texture& texture, glm::vec2 at, float level) {
    const int last = texture.levels() - 1;
    const int finer = std::min(static_cast<int>(level), last);
    Floats color = sample_level(texture, at, finer);
    if (const float share = level - static_cast<float>(finer); share > 0 && finer < last)
        color = between(color, sample_level(texture, at, finer + 1), share);
    return glm::vec4(color[0], color[1], color[2], color[3]) / 255.0F;
}

}  // namespace wg
