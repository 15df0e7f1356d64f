#include "model/raster.h"

#include <algorithm>
#include <cmath>

namespace wg {
namespace {

constexpr int subpixel_bits = 8;
constexpr int64_t subpixels = 1 << subpixel_bits;

struct Snapped {
    int64_t x;
    int64_t y;
};

// Measured from the centre of pixel 0.
Snapped snap(const glm::vec4& clip, Extent size) {
    const auto along = [&](float coordinate, int pixels) {
        const float half = static_cast<float>(pixels) / 2;
        return std::llrint((coordinate / clip.w * half + half) * subpixels) - subpixels / 2;
    };
    return {along(clip.x, size.width), along(clip.y, size.height)};
}

}  // namespace

ScreenTriangle::ScreenTriangle(const std::array<const ClipVertex*, 3>& corners, Extent size, int samples)
    : corners_(corners), samples_(samples) {
    const std::array<Snapped, 3> at{snap(corners[0]->position, size), snap(corners[1]->position, size),
                                    snap(corners[2]->position, size)};
    const int64_t clockwise_area =
        (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);
    front_facing_ = clockwise_area < 0;
    double_area_ = std::abs(clockwise_area);
    const auto [left, right] = std::minmax({at[0].x, at[1].x, at[2].x});
    const auto [top, bottom] = std::minmax({at[0].y, at[1].y, at[2].y});
    const int reach = samples > 1 ? 1 : 0;
    low_ = {std::max<int>(0, ((left + subpixels - 1) >> subpixel_bits) - reach),
            std::max<int>(0, ((top + subpixels - 1) >> subpixel_bits) - reach)};
    high_ = {std::min<int>(size.width - 1, (right >> subpixel_bits) + reach),
             std::min<int>(size.height - 1, (bottom >> subpixel_bits) + reach)};
    if (low_.x > high_.x || low_.y > high_.y) return;
    for (int i = 0; i < 3; ++i) {
        const Snapped from = at[(i + (front_facing_ ? 2 : 1)) % 3];
        const Snapped to = at[(i + (front_facing_ ? 1 : 2)) % 3];
        const int64_t dx = to.x - from.x;
        const int64_t dy = to.y - from.y;
        const bool top_or_left = dy < 0 || (dy == 0 && dx > 0);
        edges_[i] = {dy * from.x - dx * from.y, -dy * subpixels, dx * subpixels, top_or_left ? 0 : 1};
        depths_[i] = corners[i]->position.z / corners[i]->position.w;
    }
}

int64_t ScreenTriangle::to_sample(const Edge& edge, int sample) const {
    constexpr std::array<Pixel, 4> eighths_from_center{{{-1, -3}, {3, -1}, {-3, 1}, {1, 3}}};
    return samples_ == 1
               ? 0
               : (edge.per_x * eighths_from_center[sample].x + edge.per_y * eighths_from_center[sample].y) /
                     8;
}

bool ScreenTriangle::touches_tile(Pixel corner) const {
    return std::ranges::all_of(edges_, [&](const Edge& edge) {
        // A pixel past the tile on each side, to take in every sample.
        return edge.at({corner.x + (edge.per_x > 0 ? tile_size : -1),
                        corner.y + (edge.per_y > 0 ? tile_size : -1)}) >= 0;
    });
}

uint32_t ScreenTriangle::coverage(Pixel quad) const {
    uint32_t all_samples = 0;
    for (int sample = 0; sample < samples_; ++sample) {
        uint32_t mask = (quad.x == high_.x ? 0b0101 : 0b1111) & (quad.y == high_.y ? 0b0011 : 0b1111);
        for (const Edge& edge : edges_) {
            const int64_t margin = edge.at(quad) + to_sample(edge, sample) - edge.least_inside;
            mask &= (margin >= 0 ? 1 : 0) | (margin + edge.per_x >= 0 ? 2 : 0) |
                    (margin + edge.per_y >= 0 ? 4 : 0) | (margin + edge.per_x + edge.per_y >= 0 ? 8 : 0);
        }
        all_samples |= mask << (quad_lanes * sample);
    }
    return all_samples;
}

glm::dvec3 ScreenTriangle::weights(Pixel at) const {
    return glm::dvec3(edges_[0].at(at), edges_[1].at(at), edges_[2].at(at)) /
           static_cast<double>(double_area_);
}

float ScreenTriangle::depth(Pixel at, int sample) const {
    const auto rise = [&](int corner) {
        return static_cast<double>(edges_[corner].at(at) + to_sample(edges_[corner], sample)) *
               (depths_[corner] - depths_[0]);
    };
    // Differences keep a level triangle at exactly its depth, so that ties go as they do on a GPU.
    return static_cast<float>(depths_[0] + (rise(1) + rise(2)) / static_cast<double>(double_area_));
}

ClipVertex ScreenTriangle::interpolated(Pixel at) const {
    glm::vec3 weight = glm::vec3(weights(at)) /
                       glm::vec3(corners_[0]->position.w, corners_[1]->position.w, corners_[2]->position.w);
    weight /= weight[0] + weight[1] + weight[2];
    return {.varyings = weight[0] * corners_[0]->varyings + weight[1] * corners_[1]->varyings +
                        weight[2] * corners_[2]->varyings,
            .surface = weight[0] * corners_[0]->surface + weight[1] * corners_[1]->surface +
                       weight[2] * corners_[2]->surface};
}

}  // namespace wg
