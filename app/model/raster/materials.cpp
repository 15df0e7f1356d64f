#include "model/raster/materials.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "model/raster/sampler.h"

namespace wg {
namespace {

namespace shader {
using glm::clamp, glm::cos, glm::max, glm::vec2, glm::vec3, std::abs, std::floor, std::log2;

// For the specular highlight, whose exponent is an integer below 64. std::pow cannot be vectorised.
inline float pow(float base, float exponent) {
    // A smaller base has no visible effect, and could produce a slow denormal.
    float square = base > 0.25F ? base : 0;
    float power = 1;
    for (int bit = 0; bit < 6; ++bit, square *= square)
        power *= (static_cast<int>(exponent) >> bit & 1) != 0 ? square : 1;
    return power;
}

#include "cuda/divergence/patterns.h"
#include "shaders/scene/lighting.glsl"
static_assert(loop == first_loop_pattern && mandelbrot > loop && most_trips == most_loop_iterations);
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

// Converts 0..1 to 0..255. NaN becomes 0.
int to_level(float share) {
    const auto half_levels = static_cast<int>((share > 0 ? std::min(share, 1.0F) : 0) * 510);
    return (half_levels + 1) / 2;
}

// Interpolates one vertex attribute for each lane.
template <class Pick>
Floats interpolated(const Piece& piece, const ScreenTriangle::Shares& shares, const Pick& pick) {
    return shares[0] * pick(*piece.corners[0]) + shares[1] * pick(*piece.corners[1]) +
           shares[2] * pick(*piece.corners[2]);
}

std::array<glm::vec3, quad_lanes> surfaces_of(const Piece& piece, Pixel quad) {
    const ScreenTriangle::Shares shares = piece.on_screen.shares(quad);
    std::array<glm::vec3, quad_lanes> surfaces{};
    for (int axis = 0; axis < 3; ++axis) {
        const Floats values =
            interpolated(piece, shares, [axis](const Vertex& corner) { return corner.surface[axis]; });
        for (int lane = 0; lane < quad_lanes; ++lane) surfaces[lane][axis] = values[lane];
    }
    return surfaces;
}

// One quad's view of its triangle's material.
class QuadMaterial {
public:
    QuadMaterial(const MeshMaterials& all, const Piece& piece, Pixel quad)
        : material(all.at(piece.corners[0]->surface.z)),
          texture(material.texture >= 0 ? &all.textures[material.texture] : nullptr) {
        if (texture != nullptr) at_ = surfaces_of(piece, quad);
    }

    float level(int lane) const {
        return texture_level(*texture, at_[lane ^ 1] - at_[lane], at_[lane ^ 2] - at_[lane]);
    }

    glm::vec4 texel(int lane) const {
        return texture != nullptr ? sample_texture(*texture, at_[lane], level(lane)) : glm::vec4(1);
    }

    const SurfaceMaterial& material;
    const Texture* texture;

private:
    std::array<glm::vec3, quad_lanes> at_{};
};

constexpr size_t most_lanes = QuadBatch::most_quads * quad_lanes;
using Payloads = std::array<uint16_t, most_lanes>;

void fill_mipmapped(const QuadBatch& batch, Payloads& payloads) {
    size_t next = 0;
    for (const CoveredQuad& quad : batch.quads) {
        const std::array<glm::vec3, quad_lanes> at = surfaces_of(batch.pieces[quad.piece], quad.at());
        for (int lane = 0; lane < quad_lanes; ++lane) {
            const float level =
                std::fmin(shader::mip_level(at[lane ^ 1] - at[lane], at[lane ^ 2] - at[lane]), 8.0F);
            payloads[next++] =
                static_cast<int>(level) << 8 | to_level(shader::checker_light(at[lane], level));
        }
    }
}

// The normal's x, y and z and the albedo, each as an array over lanes.
using Varyings = std::array<std::array<float, most_lanes>, 4>;

// Helpers are lit too: as on a GPU, four lanes cost no more than one.
WG_INNER_LOOP void light_lanes(const Varyings& varyings, size_t lanes, glm::mat3 to_eye, Payloads& payloads) {
    for (size_t i = 0; i < lanes; ++i) {
        const glm::vec3 normal = to_eye * glm::vec3(varyings[0][i], varyings[1][i], varyings[2][i]);
        payloads[i] = static_cast<uint16_t>(to_level(shader::brightness(normal, varyings[3][i])));
    }
}

WG_INNER_LOOP void fill_lit(const QuadBatch& batch, const Camera& camera, Payloads& payloads) {
    Varyings varyings;
    size_t lanes = 0;
    for (const CoveredQuad& quad : batch.quads) {
        const Piece& piece = batch.pieces[quad.piece];
        const ScreenTriangle::Shares shares = piece.on_screen.shares(quad.at());
        const std::array values{
            interpolated(piece, shares, [](const Vertex& corner) { return corner.normal.x; }),
            interpolated(piece, shares, [](const Vertex& corner) { return corner.normal.y; }),
            interpolated(piece, shares, [](const Vertex& corner) { return corner.normal.z; }),
            interpolated(piece, shares, [](const Vertex& corner) { return corner.albedo; })};
        for (size_t i = 0; i < values.size(); ++i)
            std::memcpy(&varyings[i][lanes], &values[i], sizeof(Floats));
        lanes += quad_lanes;
    }
    light_lanes(varyings, lanes, glm::mat3(camera.to_eye), payloads);
}

// A surface with a texture of its own has that texture's level, and the usual light.
void use_own_levels(const DrawRequest& request, const QuadBatch& batch, Payloads& payloads) {
    Payloads lit;
    fill_lit(batch, request.camera, lit);
    for (size_t i = 0; i < batch.quads.size(); ++i) {
        const CoveredQuad& quad = batch.quads[i];
        const QuadMaterial own(*request.mesh->materials, batch.pieces[quad.piece], quad.at());
        if (own.texture == nullptr || own.texture->levels() == 1) continue;
        for (int lane = 0; lane < quad_lanes; ++lane)
            payloads[quad_lanes * i + lane] =
                static_cast<int>(own.level(lane)) << 8 | lit[quad_lanes * i + lane];
    }
}

// A helper's payload is 0.
WG_INNER_LOOP void gather(const QuadBatch& batch, const Payloads& payloads, ShadedQuad* shaded) {
    const uint16_t* lanes = payloads.data();
    for (const CoveredQuad quad : batch.quads) {
        const Piece& piece = batch.pieces[quad.piece];
        const uint32_t live = quad.lanes();
        shaded->triangle = piece.triangle;
        shaded->x = quad.x;
        shaded->y = quad.y;
        shaded->piece = piece.number;
        shaded->live = live;
        const Ints is_live = lanes_with(live);
        for (int lane = 0; lane < quad_lanes; ++lane) shaded->payload[lane] = lanes[lane] & is_live[lane];
        ++shaded;
        lanes += quad_lanes;
    }
}

}  // namespace

UninitVector<ShadedQuad> shade_quads(const DrawRequest& request, const QuadBatch& batch) {
    const Material& material = request.material;
    Payloads payloads;
    material.mipmapped ? fill_mipmapped(batch, payloads) : fill_lit(batch, request.camera, payloads);
    if (material.mipmapped && request.mesh->materials) use_own_levels(request, batch, payloads);
    UninitVector<ShadedQuad> all(batch.quads.size());
    gather(batch, payloads, all.data());
    if (!material.branching) return all;
    for (ShadedQuad& quad : all) {
        // Helper lanes take branches too.
        for (int lane = 0; lane < quad_lanes; ++lane)
            quad.payload[lane] |=
                way_at(*material.branching, pixel_of_lane({quad.x, quad.y}, lane), request.size) << 8;
    }
    return all;
}

std::array<Color, quad_lanes> colors_of(const Mesh& mesh, const Piece& piece, const ShadedQuad& shaded) {
    std::array<glm::vec4, quad_lanes> bases{};
    if (mesh.materials) {
        const QuadMaterial own(*mesh.materials, piece, {shaded.x, shaded.y});
        const glm::vec4 factor = displayed_color(own.material);
        for (int lane = 0; lane < quad_lanes; ++lane) {
            bases[lane] = factor * own.texel(lane);
            if (own.material.alpha_mode != AlphaMode::blend) bases[lane].a = 1;
        }
    } else {
        const std::array<glm::vec3, quad_lanes> surfaces = surfaces_of(piece, {shaded.x, shaded.y});
        for (int lane = 0; lane < quad_lanes; ++lane) bases[lane] = {shader::tint(surfaces[lane]), 1};
    }
    std::array<Color, quad_lanes> colors;
    for (int lane = 0; lane < quad_lanes; ++lane) {
        if ((shaded.live >> lane & 1) == 0) continue;
        const glm::vec3 color =
            glm::vec3(bases[lane]) * (static_cast<uint8_t>(shaded.payload[lane]) / 255.0F);
        const auto byte = [](float share) { return static_cast<uint8_t>(to_level(share)); };
        colors[lane] = {byte(color.r), byte(color.g), byte(color.b), byte(bases[lane].a)};
    }
    return colors;
}

uint32_t cut_out_lanes(const Mesh& mesh, const Piece& piece, Pixel quad) {
    constexpr float largest_layer = 1e6;  // a helper lane's value is unbounded
    // With materials, z is no kind of surface.
    const auto surfaces = mesh.materials ? std::array<glm::vec3, quad_lanes>() : surfaces_of(piece, quad);
    uint32_t lanes = 0;
    for (int lane = 0; lane < quad_lanes; ++lane) {
        if (std::abs(surfaces[lane].z) < largest_layer &&
            shader::is_cut_out(surfaces[lane], pixel_of_lane(quad, lane).x))
            lanes |= 1U << lane;
    }
    return lanes;
}

uint32_t masked_lanes(const Mesh& mesh, const Piece& piece, Pixel quad, uint32_t lanes) {
    const QuadMaterial own(*mesh.materials, piece, quad);
    uint32_t masked = 0;
    for (int lane = 0; lane < quad_lanes; ++lane) {
        if ((lanes >> lane & 1) != 0 && own.material.color.a * own.texel(lane).a < own.material.alpha_cutoff)
            masked |= 1U << lane;
    }
    return masked;
}

Branching with_ends(Branching branching, Extent size) {
    branching.ends.assign(most_loop_iterations + 1, 0);
    for (Pixel at; branching.sorted && at.y < size.height; ++at.y) {
        for (at.x = 0; at.x < size.width; ++at.x) ++branching.ends[unsorted_way(branching, at, size)];
    }
    std::partial_sum(branching.ends.begin(), branching.ends.end(), branching.ends.begin());
    branching.ends.pop_back();
    return branching;
}

}  // namespace wg
