#include "model/materials.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <numeric>

namespace wg {
namespace {

namespace shader {
using glm::clamp, glm::cos, glm::max, glm::vec2, glm::vec3, std::abs, std::floor, std::log2, std::pow;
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

uint8_t to_byte(float share) {
    return share > 0 ? static_cast<uint8_t>(std::lrint(std::min(share, 1.0F) * 255)) : 0;
}

}  // namespace

void shade_quad(const DrawRequest& request, const ScreenTriangle& triangle, QuadRecord& quad) {
    const Material& material = request.material;
    for (int lane = 0; lane < quad_lanes; ++lane) {
        // Helpers take branches too.
        int detail = material.branching ? way_at(*material.branching, quad.pixel(lane), request.size) : 0;
        uint8_t light = 0;
        if (quad.is_live(lane)) {
            const ClipVertex here = triangle.interpolated(quad.pixel(lane));
            if (material.mipmapped) {
                const auto to_lane = [&](int other) {
                    return triangle.interpolated(quad.pixel(other)).surface - here.surface;
                };
                const float level = std::fmin(shader::mip_level(to_lane(lane ^ 1), to_lane(lane ^ 2)), 8.0F);
                detail = static_cast<int>(level);
                light = to_byte(shader::checker_light(here.surface, level));
            } else {
                light = to_byte(shader::brightness(here.varyings, here.varyings.w));
            }
        }
        quad.payload[lane] = static_cast<uint16_t>(detail << 8 | light);
    }
}

Color color_of_lane(const ScreenTriangle& triangle, const QuadRecord& shaded, int lane) {
    const float light = static_cast<uint8_t>(shaded.payload[lane]) / 255.0F;
    const glm::vec3 color = shader::tint(triangle.interpolated(shaded.pixel(lane)).surface) * light;
    return {to_byte(color.r), to_byte(color.g), to_byte(color.b)};
}

uint32_t discarded_lanes(const ScreenTriangle& triangle, const QuadRecord& quad) {
    uint32_t lanes = 0;
    for (int lane = 0; lane < quad_lanes; ++lane) {
        const glm::vec3 surface = triangle.interpolated(quad.pixel(lane)).surface;
        if (std::isfinite(surface.z) && shader::is_cut_out(surface, quad.pixel(lane).x)) lanes |= 1U << lane;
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
