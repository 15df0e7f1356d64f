#include "model/materials.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <numeric>

namespace wg {
namespace {

namespace shader {
using glm::clamp, glm::cos, glm::max, glm::vec2, glm::vec3, std::abs, std::floor, std::log2;

// For the shaders' highlight, whose exponent is whole and under 64. The library's cannot be vectorised.
inline float pow(float base, float exponent) {
    // A smaller base gives nothing that can be seen, and maybe a denormal, which is slow.
    float square = base > 0.25F ? base : 0;
    float power = 1;
    for (int bit = 0; bit < 6; ++bit, square *= square)
        power *= (static_cast<int>(exponent) >> bit & 1) != 0 ? square : 1;
    return power;
}

#include "cuda/patterns.h"
#include "shaders/lighting.glsl"
static_assert(loop == first_loop_pattern && mandelbrot > loop && most_trips == most_loop_trips);
}  // namespace shader

int unsorted_way(const Branching& branching, Pixel at, Extent size) {
    return shader::way_of(branching.pattern, at.x, at.y, branching.cell.width, branching.cell.height,
                          size.width, size.height);
}

int way_at(const Branching& branching, Pixel at, Extent size) {
    if (!branching.sorted) return unsorted_way(branching, at, size);
    return std::ranges::upper_bound(branching.ends,
                                    shader::sorted_place(at.x, at.y, size.width, size.height)) -
           branching.ends.begin();
}

// From 0 to 255, and 0 for NaN.
int to_level(float share) {
    const auto half_levels = static_cast<int>((share > 0 ? std::min(share, 1.0F) : 0) * 510);
    return (half_levels + 1) / 2;
}

std::array<glm::vec3, quad_lanes> surfaces_of(const ScreenTriangle& triangle, const QuadRecord& quad) {
    const ScreenTriangle::Shares shares = triangle.shares(quad.pixel(0));
    std::array<glm::vec3, quad_lanes> surfaces{};
    for (int lane = 0; lane < quad_lanes; ++lane)
        surfaces[lane] = triangle.interpolated(&ClipVertex::surface, shares, lane);
    return surfaces;
}

std::array<int, quad_lanes> mipmapped_payloads(const ScreenTriangle& triangle, const QuadRecord& quad) {
    const std::array<glm::vec3, quad_lanes> at = surfaces_of(triangle, quad);
    std::array<int, quad_lanes> payloads{};
    for (int lane = 0; lane < quad_lanes; ++lane) {
        const float level =
            std::fmin(shader::mip_level(at[lane ^ 1] - at[lane], at[lane ^ 2] - at[lane]), 8.0F);
        payloads[lane] = static_cast<int>(level) << 8 | to_level(shader::checker_light(at[lane], level));
    }
    return payloads;
}

// Helpers are lit too: as on a GPU, four lanes cost no more than one.
[[gnu::flatten]] std::array<int, quad_lanes> lit_payloads(const ScreenTriangle& triangle,
                                                          const QuadRecord& quad) {
    const ScreenTriangle::Shares shares = triangle.shares(quad.pixel(0));
    std::array<int, quad_lanes> payloads{};
#pragma GCC unroll 1
    for (int lane = 0; lane < quad_lanes; ++lane) {
        const glm::vec4 varyings = triangle.interpolated(&ClipVertex::varyings, shares, lane);
        payloads[lane] = to_level(shader::brightness(varyings, varyings.w));
    }
    return payloads;
}

}  // namespace

void shade_quad(const DrawRequest& request, const ScreenTriangle& triangle, QuadRecord& quad) {
    const Material& material = request.material;
    const std::array<int, quad_lanes> payloads =
        material.mipmapped ? mipmapped_payloads(triangle, quad) : lit_payloads(triangle, quad);
    for (int lane = 0; lane < quad_lanes; ++lane) {
        // Helpers take branches too.
        const int way = material.branching ? way_at(*material.branching, quad.pixel(lane), request.size) : 0;
        quad.payload[lane] =
            static_cast<uint16_t>(way << 8 | payloads[lane] * static_cast<int>(quad.live >> lane & 1));
    }
}

std::array<Color, quad_lanes> colors_of(const ScreenTriangle& triangle, const QuadRecord& shaded) {
    const std::array<glm::vec3, quad_lanes> surfaces = surfaces_of(triangle, shaded);
    std::array<Color, quad_lanes> colors;
    for (int lane = 0; lane < quad_lanes; ++lane) {
        if (!shaded.is_live(lane)) continue;
        const glm::vec3 color =
            shader::tint(surfaces[lane]) * (static_cast<uint8_t>(shaded.payload[lane]) / 255.0F);
        const auto byte = [&](int channel) { return static_cast<uint8_t>(to_level(color[channel])); };
        colors[lane] = {byte(0), byte(1), byte(2)};
    }
    return colors;
}

uint32_t discarded_lanes(const ScreenTriangle& triangle, const QuadRecord& quad) {
    constexpr float largest_layer = 1e6;  // a helper's can be anything
    const std::array<glm::vec3, quad_lanes> surfaces = surfaces_of(triangle, quad);
    uint32_t lanes = 0;
    for (int lane = 0; lane < quad_lanes; ++lane) {
        if (std::abs(surfaces[lane].z) < largest_layer &&
            shader::is_cut_out(surfaces[lane], quad.pixel(lane).x))
            lanes |= 1U << lane;
    }
    return lanes;
}

Branching with_ends(Branching branching, Extent size) {
    branching.ends.assign(most_loop_trips + 1, 0);
    for (Pixel at; branching.sorted && at.y < size.height; ++at.y) {
        for (at.x = 0; at.x < size.width; ++at.x) ++branching.ends[unsorted_way(branching, at, size)];
    }
    std::partial_sum(branching.ends.begin(), branching.ends.end(), branching.ends.begin());
    branching.ends.pop_back();
    return branching;
}

}  // namespace wg
