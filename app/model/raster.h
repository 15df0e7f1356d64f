#pragma once

#include <functional>

#include "model/clipping.h"
#include "trace/trace.h"

namespace wg {

// The screen is dealt out in square tiles of this many pixels. No warp leaves its tile.
constexpr int tile_size = 16;

// A clipped triangle on the pixel grid, with Vulkan's rules: corners snap to 1/256 of a pixel, a pixel is
// covered where its centre is, and a centre on an edge belongs to a top or left edge.
class ScreenTriangle {
public:
    // With 4 samples it uses the standard positions in place of the centre.
    ScreenTriangle(const std::array<ClipVertex, 3>& corners, Extent size, int samples = 1);

    bool is_front_facing() const { return front_facing_; }

    // Every quad with a covered pixel, and a mask of 4 bits a sample. They come tile by tile, and within a
    // tile so that eight in a row make the 4×8 pixels of an NVIDIA warp.
    void for_each_quad(const std::function<void(Pixel, uint32_t)>& visit) const;

    // Each corner's share of a pixel, on screen.
    glm::dvec3 weights(Pixel at) const;
    float depth(Pixel at, int sample) const;
    // Also outside the triangle, as a helper lane sees them.
    ClipVertex interpolated(Pixel at) const;

private:
    // Twice the area between an edge and a pixel's centre: positive on the triangle's side.
    struct Edge {
        int64_t at_origin = 0;
        int64_t per_x = 0;
        int64_t per_y = 0;
        int64_t least_inside = 0;

        int64_t at(Pixel pixel) const { return at_origin + per_x * pixel.x + per_y * pixel.y; }
    };

    bool touches_tile(Pixel corner) const;
    int64_t to_sample(const Edge& edge, int sample) const;
    uint32_t coverage(Pixel quad) const;
    void walk_tile(Pixel corner, const std::function<void(Pixel, uint32_t)>& visit) const;

    std::array<ClipVertex, 3> corners_;
    std::array<Edge, 3> edges_;  // each opposite its corner
    glm::dvec3 depths_{};
    int samples_;
    int64_t double_area_ = 0;
    bool front_facing_ = false;
    Pixel low_;
    Pixel high_;  // inclusive
};

}  // namespace wg
