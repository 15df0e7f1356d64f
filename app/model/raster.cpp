#include "model/raster.h"

#include <cmath>

namespace wg {

Snapped snap(const glm::vec4& clip, Extent size) {
    const auto along = [&](float coordinate, int pixels) {
        // Far outside any image, and near enough for differences to fit.
        constexpr float farthest = 1 << 29;
        const float half = static_cast<float>(pixels) / 2;
        const float place = std::clamp((coordinate / clip.w * half + half) * subpixels, -farthest, farthest);
        return static_cast<int32_t>(std::lrint(place)) - subpixels / 2;
    };
    return {along(clip.x, size.width), along(clip.y, size.height), clip.z / clip.w};
}

ScreenTriangle::ScreenTriangle(const Corners& corners, Extent size, int samples)
    : ScreenTriangle(corners,
                     {snap(corners[0]->position, size), snap(corners[1]->position, size),
                      snap(corners[2]->position, size)},
                     size, samples) {}

bool ScreenTriangle::touches_tile(Pixel corner) const {
    return std::ranges::all_of(edges_, [&](const Edge& edge) {
        // A pixel past the tile on each side, to take in every sample.
        return edge.at({corner.x + (edge.per_x > 0 ? tile_size : -1),
                        corner.y + (edge.per_y > 0 ? tile_size : -1)}) >= 0;
    });
}

}  // namespace wg
