#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>

#include "model/raster/lanes.h"
#include "requests/trace.h"

// This is the model's hot path, so all of it is inline.
namespace wg {

// Side in pixels of the square tiles that are assigned to SMs. A warp never spans two tiles.
constexpr int tile_size = 16;

constexpr int subpixel_bits = 8;
constexpr int subpixels = 1 << subpixel_bits;

// A vertex in fixed point: units of 1/256 pixel, from the centre of pixel 0.
struct Snapped {
    int32_t x = 0;
    int32_t y = 0;
    float depth = 0;
    float inverse_w = 1;
};

// The position must already be clipped.
inline Snapped snap(const glm::vec4& clip, Extent size) {
    // Far outside any image, but small enough that differences fit in 32 bits.
    constexpr float farthest = 1 << 29;
    const Floats divided = Floats{clip.x, clip.y, clip.z, 1} / clip.w;
    const Floats half = Floats{static_cast<float>(size.width), static_cast<float>(size.height)} / 2;
    Floats place = (divided * half + half) * subpixels;
    place = place < farthest ? place : farthest;
    place = place > -farthest ? place : -farthest;
    const auto rounded = [&](int axis) { return static_cast<int32_t>(std::lrint(place[axis])); };
    return {rounded(0) - subpixels / 2, rounded(1) - subpixels / 2, divided[2], divided[3]};
}

// A clipped triangle on the pixel grid, with Vulkan's rules: a pixel is covered if its centre is, and a
// centre on an edge counts only for a top or left edge.
//
// An edge function is twice the area that the edge forms with the pixel, and is positive inside. Its values
// are integers, so doubles hold them exactly unless a vertex is 100,000 pixels away. Even then, two triangles
// round a shared edge the same way, and leave no gap.
class ScreenTriangle {
public:
    using Shares = std::array<Floats, 3>;  // barycentric weight of each corner, per lane

    // With 4 samples, it uses the standard sample positions instead of the centre.
    ScreenTriangle(const Snapped& a, const Snapped& b, const Snapped& c, Extent size, int samples = 1);

    bool is_front_facing() const { return is_front_facing_; }
    // Returns true if it could cover a pixel. If false, do not call the methods below.
    bool is_near_a_pixel() const { return is_near_a_pixel_; }

    // Visits the top left pixel of each tile that it may cover, row by row.
    template <class Visit>
    void for_each_tile(const Visit& visit) const;
    // Visits the tile's quads that it may cover, each with a coverage mask (4 bits per sample, possibly 0).
    // Eight consecutive quads form the 4×8 pixels of an NVIDIA warp.
    template <class Visit>
    void for_each_quad_in(Pixel tile, const Visit& visit) const;

    // Fast path for triangles within 2×2 quads, as most in a fine mesh are. It visits the same quads in the
    // same order, without loops that would cause branch mispredictions.
    bool is_tiny() const { return is_tiny_; }
    template <class Visit>
    void for_each_quad_if_tiny(const Visit& visit) const;

    // Returns the pixel's barycentric weights in screen space.
    glm::dvec3 weights(Pixel at) const;
    Floats depths(Pixel quad, Point sample) const;
    // Returns perspective-correct weights. Helper lanes get values extrapolated outside the triangle.
    Shares shares(Pixel quad) const;

    // Returns the sample's offset from the pixel's centre.
    static Point place_of_sample(int sample, int samples) {
        constexpr std::array<Point, 4> standard{
            {{-0.125F, -0.375F}, {0.375F, -0.125F}, {-0.375F, 0.125F}, {0.125F, 0.375F}}};
        return samples > 1 ? standard[sample] : Point();
    }

private:
    static constexpr Extent warp_shape{4, 8};
    static constexpr Floats lane_x{0, 1, 0, 1};
    static constexpr Floats lane_y{0, 0, 1, 1};

    Doubles edges_at(double x, double y) const { return at_origin_ + per_x_ * x + per_y_ * y; }
    Doubles in_lanes(const Doubles& edges, int edge) const {
        return edges[edge] + (per_x_[edge] * Doubles{0, 1, 0, 1} + per_y_[edge] * Doubles{0, 0, 1, 1});
    }
    bool touches(Pixel corner, Extent area) const;
    uint32_t coverage(Pixel quad) const;

    // Edge functions. Element i is the edge opposite corner i, and the fourth is unused.
    Doubles at_origin_;
    Doubles per_x_;
    Doubles per_y_;
    Doubles tie_breaks_;  // +0.5 for a top or left edge, otherwise -0.5
    std::array<float, 3> depths_;
    std::array<float, 3> inverse_ws_;
    double inverse_area_;
    Pixel low_;
    Pixel high_;  // inclusive
    int samples_;
    bool is_front_facing_;
    bool is_near_a_pixel_;
    bool is_tiny_;
};

// NOLINTNEXTLINE(*-member-init): if no pixel is near, the other members are never read
inline ScreenTriangle::ScreenTriangle(const Snapped& a, const Snapped& b, const Snapped& c, Extent size,
                                      int samples) {
    const int64_t clockwise_area = int64_t{b.x - a.x} * (c.y - a.y) - int64_t{b.y - a.y} * (c.x - a.x);
    const std::array at{std::bit_cast<Ints>(a), std::bit_cast<Ints>(b), std::bit_cast<Ints>(c)};
    const int reach = samples > 1 ? 1 : 0;
    const Ints first =
        ((lower(at[0], lower(at[1], at[2])) + Ints{subpixels - 1, subpixels - 1}) >> subpixel_bits) - reach;
    const Ints last = (higher(at[0], higher(at[1], at[2])) >> subpixel_bits) + reach;
    const Ints last_pixel{size.width - 1, size.height - 1};
    const Ints low = higher(first, Ints{});
    const Ints high = lower(last, last_pixel);
    constexpr uint32_t x_and_y = 3;
    is_front_facing_ = clockwise_area < 0;
    is_near_a_pixel_ = clockwise_area != 0 && (sign_bits(high - low) & x_and_y) == 0;
    if (!is_near_a_pixel_) return;

    const Ints window_end = (first & -2) + 3;
    is_tiny_ = ((sign_bits(first | (window_end - last) | (last_pixel - window_end)) & x_and_y) | reach) == 0;
    low_ = {low[0], low[1]};
    high_ = {high[0], high[1]};
    samples_ = samples;
    depths_ = {a.depth, b.depth, c.depth};
    inverse_ws_ = {a.inverse_w, b.inverse_w, c.inverse_w};
    inverse_area_ = 1 / static_cast<double>(std::abs(clockwise_area));
    const Doubles from_x = __builtin_convertvector(Ints{b.x, c.x, a.x, a.x}, Doubles);
    const Doubles from_y = __builtin_convertvector(Ints{b.y, c.y, a.y, a.y}, Doubles);
    const Doubles to_x = __builtin_shufflevector(from_x, from_x, 1, 2, 0, 0);
    const Doubles to_y = __builtin_shufflevector(from_y, from_y, 1, 2, 0, 0);
    const auto turn = static_cast<double>(clockwise_area >> 63 | 1);
    at_origin_ = (from_x * to_y - from_y * to_x) * turn;
    per_x_ = (from_y - to_y) * (turn * subpixels);
    per_y_ = (to_x - from_x) * (turn * subpixels);
    // The inside is to the right of a left edge, and below a top one.
    const Doubles half{0.5, 0.5, 0.5, 0.5};
    tie_breaks_ = per_x_ + (per_y_ > 0 ? half : -half) > 0 ? half : -half;
}

inline bool ScreenTriangle::touches(Pixel corner, Extent area) const {
    // Widen the area by a pixel on each side, to include every sample.
    const auto farthest = [](const Doubles& step, double pixels) { return step > 0 ? step * pixels : -step; };
    const Doubles most =
        edges_at(corner.x, corner.y) + (farthest(per_x_, area.width) + farthest(per_y_, area.height));
    return sign_bits(bits_of(to_floats(most))) == 0;
}

template <class Visit>
void ScreenTriangle::for_each_tile(const Visit& visit) const {
    for (int y = low_.y & -tile_size; y <= high_.y; y += tile_size) {
        bool has_begun = false;
        for (int x = low_.x & -tile_size; x <= high_.x; x += tile_size) {
            if (touches({x, y}, {tile_size, tile_size})) {
                has_begun = true;
                visit(Pixel{x, y});
            } else if (has_begun) {
                break;
            }
        }
    }
}

template <class Visit>
void ScreenTriangle::for_each_quad_in(Pixel tile, const Visit& visit) const {
    const Pixel first{std::max(tile.x, low_.x & -2), std::max(tile.y, low_.y & -2)};
    const Pixel last{std::min(tile.x + tile_size - 1, high_.x), std::min(tile.y + tile_size - 1, high_.y)};
    for (int left = first.x & -warp_shape.width; left <= last.x; left += warp_shape.width) {
        for (int top = first.y & -warp_shape.height; top <= last.y; top += warp_shape.height) {
            if (!touches({left, top}, warp_shape)) continue;
            const int right = std::min(left + warp_shape.width - 1, last.x);
            const int bottom = std::min(top + warp_shape.height - 1, last.y);
            for (int x = std::max(left, first.x); x <= right; x += 2) {
                for (int y = std::max(top, first.y); y <= bottom; y += 2)
                    visit(Pixel{x, y}, coverage({x, y}));
            }
        }
    }
}

template <class Visit>
void ScreenTriangle::for_each_quad_if_tiny(const Visit& visit) const {
    const Pixel first{low_.x & -2, low_.y & -2};
    const Pixel last{first.x + 2, first.y + 2};
    // This close to the vertices, even floats are exact.
    const Floats margins = to_floats(edges_at(first.x, first.y) + tie_breaks_);
    const Floats per_x = to_floats(per_x_);
    const Floats per_y = to_floats(per_y_);
    std::array<Ints, 4> outside{};
    for (int edge = 0; edge < 3; ++edge) {
        const Floats lanes = margins[edge] + per_x[edge] * lane_x + per_y[edge] * lane_y;
        const Floats right = lanes + 2 * per_x[edge];
        outside = {outside[0] | bits_of(lanes), outside[1] | bits_of(lanes + 2 * per_y[edge]),
                   outside[2] | bits_of(right), outside[3] | bits_of(right + 2 * per_y[edge])};
    }
    const uint32_t middle_two = ~(sign_bits(outside[1]) | sign_bits(outside[2]) << quad_lanes);
    // Keep the order of the general path: go across first if the two rows are in different tiles, or in
    // different warps while both columns are in the same warp.
    const int across =
        2 * static_cast<int>(((last.y & (tile_size - 1)) == 0) | (((last.y & (warp_shape.height - 1)) |
                                                                   (first.x & (warp_shape.width - 1))) == 0));
    visit(first, sign_bits(outside[0]) ^ 0xF);
    visit(Pixel{first.x + across, last.y - across}, middle_two >> 2 * across & 0xF);
    visit(Pixel{last.x - across, first.y + across}, middle_two >> (quad_lanes - 2 * across) & 0xF);
    visit(last, sign_bits(outside[3]) ^ 0xF);
}

inline uint32_t ScreenTriangle::coverage(Pixel quad) const {
    const uint32_t in_image = (quad.x < high_.x ? 0xF : 0x5) & (quad.y < high_.y ? 0xF : 0x3);
    const auto lanes_at = [&](Point sample) {
        const Doubles margins =
            edges_at(to_double(quad.x) + sample.x, to_double(quad.y) + sample.y) + tie_breaks_;
        const auto in = [&](int edge) { return bits_of(to_floats(in_lanes(margins, edge))); };
        // A lane is outside if any edge function is negative, which sets the sign bit of their OR.
        return ~sign_bits(in(0) | in(1) | in(2)) & in_image;
    };
    if (samples_ == 1) return lanes_at({});
    uint32_t mask = 0;
    for (int sample = 0; sample < samples_; ++sample)
        mask |= lanes_at(place_of_sample(sample, samples_)) << (quad_lanes * sample);
    return mask;
}

inline glm::dvec3 ScreenTriangle::weights(Pixel at) const {
    const Doubles shares = edges_at(at.x, at.y) * inverse_area_;
    return {shares[0], shares[1], shares[2]};
}

inline Floats ScreenTriangle::depths(Pixel quad, Point sample) const {
    const Doubles edges = edges_at(to_double(quad.x) + sample.x, to_double(quad.y) + sample.y);
    // Interpolating differences keeps a constant depth exact, so that depth ties resolve as on a GPU.
    const double base = depths_[0];
    const Doubles rise = in_lanes(edges, 1) * (depths_[1] - base) + in_lanes(edges, 2) * (depths_[2] - base);
    return to_floats(base + rise * inverse_area_);
}

inline ScreenTriangle::Shares ScreenTriangle::shares(Pixel quad) const {
    const Doubles edges = edges_at(to_double(quad.x), to_double(quad.y));
    const auto weighted = [&](int corner) {
        return to_floats(in_lanes(edges, corner)) * inverse_ws_[corner];
    };
    const Shares share{weighted(0), weighted(1), weighted(2)};
    const Floats scale = 1 / (share[0] + share[1] + share[2]);
    return {share[0] * scale, share[1] * scale, share[2] * scale};
}

}  // namespace wg
