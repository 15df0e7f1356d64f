#pragma once

#include <algorithm>

#include "model/clipping.h"
#include "trace/trace.h"

namespace wg {

// The screen is dealt out in square tiles of this many pixels. No warp leaves its tile.
constexpr int tile_size = 16;

// A clipped triangle on the pixel grid, with Vulkan's rules: corners snap to 1/256 of a pixel, a pixel is
// covered where its centre is, and a centre on an edge belongs to a top or left edge.
class ScreenTriangle {
public:
    // With 4 samples it uses the standard positions in place of the centre. The corners must outlive it.
    ScreenTriangle(const std::array<const ClipVertex*, 3>& corners, Extent size, int samples = 1);

    bool is_front_facing() const { return front_facing_; }

    // The top left pixel of each tile in which it may cover something, row by row.
    template <class Visit>
    void for_each_tile(const Visit& visit) const {
        if (double_area_ == 0 || low_.x > high_.x || low_.y > high_.y) return;
        const bool is_small = high_.x - low_.x < tile_size && high_.y - low_.y < tile_size;
        for (int y = low_.y & -tile_size; y <= high_.y; y += tile_size) {
            for (int x = low_.x & -tile_size; x <= high_.x; x += tile_size) {
                if (is_small || touches_tile({x, y})) visit(Pixel{x, y});
            }
        }
    }

    // Every quad of the tile with a covered pixel, and a mask of 4 bits a sample. Eight in a row make the
    // 4×8 pixels of an NVIDIA warp.
    template <class Visit>
    void for_each_quad_in(Pixel tile, const Visit& visit) const {
        constexpr Extent warp{4, 8};
        const Pixel first{std::max(tile.x, low_.x & -2), std::max(tile.y, low_.y & -2)};
        const Pixel last{std::min(tile.x + tile_size - 1, high_.x),
                         std::min(tile.y + tile_size - 1, high_.y)};
        for (int left = first.x & -warp.width; left <= last.x; left += warp.width) {
            for (int top = first.y & -warp.height; top <= last.y; top += warp.height) {
                for (int x = std::max(left, first.x); x < left + warp.width && x <= last.x; x += 2) {
                    for (int y = std::max(top, first.y); y < top + warp.height && y <= last.y; y += 2) {
                        if (const uint32_t mask = coverage({x, y}); mask != 0) visit(Pixel{x, y}, mask);
                    }
                }
            }
        }
    }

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

    std::array<const ClipVertex*, 3> corners_;
    std::array<Edge, 3> edges_;  // each opposite its corner
    glm::dvec3 depths_{};
    int samples_;
    int64_t double_area_ = 0;
    bool front_facing_ = false;
    Pixel low_;
    Pixel high_;  // inclusive
};

}  // namespace wg
