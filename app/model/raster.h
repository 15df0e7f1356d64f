#pragma once

#include <algorithm>

#include "model/clipping.h"
#include "trace/trace.h"

// The model spends its time here, so what runs for every triangle or quad is inline.
namespace wg {

// The screen is dealt out in square tiles of this many pixels. No warp leaves its tile.
constexpr int tile_size = 16;

constexpr int subpixel_bits = 8;
constexpr int subpixels = 1 << subpixel_bits;

// A corner in 1/256 of a pixel, from the centre of pixel 0.
struct Snapped {
    int32_t x = 0;
    int32_t y = 0;
    float depth = 0;
};

// Of a position that needs no more clipping.
Snapped snap(const glm::vec4& clip, Extent size);

// A clipped triangle on the pixel grid, with Vulkan's rules: a pixel is covered where its centre is, and a
// centre on an edge belongs to a top or left edge.
class ScreenTriangle {
public:
    using Corners = std::array<const ClipVertex*, 3>;
    using Shares = std::array<std::array<float, quad_lanes>, 3>;  // of each corner, in each lane

    // With 4 samples it uses the standard positions in place of the centre. The corners must outlive it.
    ScreenTriangle(const Corners& corners, Extent size, int samples = 1);
    ScreenTriangle(const Corners& corners, const std::array<Snapped, 3>& at, Extent size, int samples);

    bool is_front_facing() const { return front_facing_; }

    // The top left pixel of each tile in which it may cover something, row by row.
    template <class Visit>
    void for_each_tile(const Visit& visit) const;
    // Every quad of the tile with a covered pixel, and a mask of 4 bits a sample. Eight in a row make the
    // 4×8 pixels of an NVIDIA warp.
    template <class Visit>
    void for_each_quad_in(Pixel tile, const Visit& visit) const;

    // Each corner's share of a pixel, on screen.
    glm::dvec3 weights(Pixel at) const;
    // These are for a whole quad, so that its lanes are worked out side by side.
    std::array<float, quad_lanes> depths(Pixel quad, int sample) const;
    // With perspective, and also outside the triangle, as a helper lane sees it.
    Shares shares(Pixel quad) const;

    template <class Value>
    Value interpolated(Value ClipVertex::* value, const Shares& share, int lane) const {
        return share[0][lane] * (corners_[0]->*value) + share[1][lane] * (corners_[1]->*value) +
               share[2][lane] * (corners_[2]->*value);
    }

private:
    // Twice the area between an edge and a pixel's centre: positive on the triangle's side.
    struct Edge {
        int64_t at_origin;
        int64_t per_x;
        int64_t per_y;
        int64_t least_inside;

        int64_t at(Pixel pixel) const { return at_origin + per_x * pixel.x + per_y * pixel.y; }
        template <class Real>
        std::array<Real, quad_lanes> in_lanes(int64_t first) const {
            return {static_cast<Real>(first), static_cast<Real>(first + per_x),
                    static_cast<Real>(first + per_y), static_cast<Real>(first + per_x + per_y)};
        }
    };

    bool touches_tile(Pixel corner) const;
    int64_t to_sample(const Edge& edge, int sample) const;
    uint32_t coverage(Pixel quad) const;
    uint32_t coverage_of_sample(Pixel quad, int sample) const;

    Corners corners_;
    std::array<Edge, 3> edges_;  // each opposite its corner; left unset where no pixel is near
    glm::dvec3 depths_{};
    int samples_;
    int64_t double_area_ = 0;
    bool front_facing_ = false;
    Pixel low_;
    Pixel high_;  // inclusive
};

// NOLINTNEXTLINE(*-member-init): clearing the edges would take a seventh of the set-up
inline ScreenTriangle::ScreenTriangle(const Corners& corners, const std::array<Snapped, 3>& at, Extent size,
                                      int samples)
    : corners_(corners), depths_(at[0].depth, at[1].depth, at[2].depth), samples_(samples) {
    const int64_t clockwise_area =
        int64_t{at[1].x - at[0].x} * (at[2].y - at[0].y) - int64_t{at[1].y - at[0].y} * (at[2].x - at[0].x);
    front_facing_ = clockwise_area < 0;
    double_area_ = std::abs(clockwise_area);
    const int reach = samples > 1 ? 1 : 0;
    const auto first_pixel = [&](int a, int b, int c) {
        return std::max(0, ((std::min(a, std::min(b, c)) + subpixels - 1) >> subpixel_bits) - reach);
    };
    const auto last_pixel = [&](int a, int b, int c) {
        return (std::max(a, std::max(b, c)) >> subpixel_bits) + reach;
    };
    low_ = {first_pixel(at[0].x, at[1].x, at[2].x), first_pixel(at[0].y, at[1].y, at[2].y)};
    high_ = {std::min(size.width - 1, last_pixel(at[0].x, at[1].x, at[2].x)),
             std::min(size.height - 1, last_pixel(at[0].y, at[1].y, at[2].y))};
    if (low_.x > high_.x || low_.y > high_.y) return;
    const auto edge = [turn = front_facing_ ? -1 : 1](Snapped from, Snapped to) {
        const int64_t dx = int64_t{to.x - from.x} * turn;
        const int64_t dy = int64_t{to.y - from.y} * turn;
        const bool top_or_left = 2 * dy < (dx > 0 ? 1 : 0);
        return Edge{dy * from.x - dx * from.y, -dy * subpixels, dx * subpixels, top_or_left ? 0 : 1};
    };
    edges_ = {edge(at[1], at[2]), edge(at[2], at[0]), edge(at[0], at[1])};
}

template <class Visit>
void ScreenTriangle::for_each_tile(const Visit& visit) const {
    if (double_area_ == 0 || low_.x > high_.x || low_.y > high_.y) return;
    const bool is_small = high_.x - low_.x < tile_size && high_.y - low_.y < tile_size;
    for (int y = low_.y & -tile_size; y <= high_.y; y += tile_size) {
        for (int x = low_.x & -tile_size; x <= high_.x; x += tile_size) {
            if (is_small || touches_tile({x, y})) visit(Pixel{x, y});
        }
    }
}

template <class Visit>
void ScreenTriangle::for_each_quad_in(Pixel tile, const Visit& visit) const {
    constexpr Extent warp{4, 8};
    const Pixel first{std::max(tile.x, low_.x & -2), std::max(tile.y, low_.y & -2)};
    const Pixel last{std::min(tile.x + tile_size - 1, high_.x), std::min(tile.y + tile_size - 1, high_.y)};
    const auto search = [&](Pixel from, Pixel to) {
        for (int x = from.x; x <= to.x; x += 2) {
            for (int y = from.y; y <= to.y; y += 2) {
                if (const uint32_t mask = coverage({x, y}); mask != 0) visit(Pixel{x, y}, mask);
            }
        }
    };
    const int middle = tile.y + warp.height;
    if (first.y >= middle || last.y < middle) {
        search(first, last);
    } else {
        for (int left = first.x & -warp.width; left <= last.x; left += warp.width) {
            const int from = std::max(left, first.x);
            const int to = std::min(left + warp.width - 1, last.x);
            search({from, first.y}, {to, middle - 1});
            search({from, middle}, {to, last.y});
        }
    }
}

inline int64_t ScreenTriangle::to_sample(const Edge& edge, int sample) const {
    static constexpr std::array<Pixel, 4> eighths_from_center{{{-1, -3}, {3, -1}, {-3, 1}, {1, 3}}};
    if (samples_ == 1) return 0;
    return (edge.per_x * eighths_from_center[sample].x + edge.per_y * eighths_from_center[sample].y) / 8;
}

inline uint32_t ScreenTriangle::coverage_of_sample(Pixel quad, int sample) const {
    // A lane is outside where any edge's margin is negative, and so is the OR of them.
    std::array<int64_t, quad_lanes> any{};
    const auto add = [&](const Edge& edge) {
        const int64_t margin = edge.at(quad) + to_sample(edge, sample) - edge.least_inside;
        any = {any[0] | margin, any[1] | (margin + edge.per_x), any[2] | (margin + edge.per_y),
               any[3] | (margin + edge.per_x + edge.per_y)};
    };
    add(edges_[0]);
    add(edges_[1]);
    add(edges_[2]);
    const int64_t past_right = high_.x - quad.x - 1;
    const int64_t past_bottom = high_.y - quad.y - 1;
    const auto inside = [](int64_t margins) {
        return static_cast<uint32_t>(static_cast<uint64_t>(~margins) >> 63);
    };
    return inside(any[0]) | inside(any[1] | past_right) << 1 | inside(any[2] | past_bottom) << 2 |
           inside(any[3] | past_right | past_bottom) << 3;
}

inline uint32_t ScreenTriangle::coverage(Pixel quad) const {
    if (samples_ == 1) return coverage_of_sample(quad, 0);
    uint32_t mask = 0;
    for (int sample = 0; sample < samples_; ++sample)
        mask |= coverage_of_sample(quad, sample) << (quad_lanes * sample);
    return mask;
}

inline glm::dvec3 ScreenTriangle::weights(Pixel at) const {
    return glm::dvec3(edges_[0].at(at), edges_[1].at(at), edges_[2].at(at)) /
           static_cast<double>(double_area_);
}

inline std::array<float, quad_lanes> ScreenTriangle::depths(Pixel quad, int sample) const {
    const auto second = edges_[1].in_lanes<double>(edges_[1].at(quad) + to_sample(edges_[1], sample));
    const auto third = edges_[2].in_lanes<double>(edges_[2].at(quad) + to_sample(edges_[2], sample));
    std::array<float, quad_lanes> depths{};
    // Differences keep a level triangle at exactly its depth, so that ties go as they do on a GPU.
    for (int lane = 0; lane < quad_lanes; ++lane) {
        const double rise =
            second[lane] * (depths_[1] - depths_[0]) + third[lane] * (depths_[2] - depths_[0]);
        depths[lane] = static_cast<float>(depths_[0] + rise / static_cast<double>(double_area_));
    }
    return depths;
}

inline ScreenTriangle::Shares ScreenTriangle::shares(Pixel quad) const {
    Shares share{};
    for (int corner = 0; corner < 3; ++corner) {
        share[corner] = edges_[corner].in_lanes<float>(edges_[corner].at(quad));
        for (float& weight : share[corner]) weight /= corners_[corner]->position.w;
    }
    for (int lane = 0; lane < quad_lanes; ++lane) {
        const float scale = 1 / (share[0][lane] + share[1][lane] + share[2][lane]);
        for (auto& of_corner : share) of_corner[lane] *= scale;
    }
    return share;
}

}  // namespace wg
