#include "scene/tree_scene.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <numbers>

#include "scene/mesh_materials.h"
#include "scene/portable_math.h"
#include "scene/portable_random.h"

namespace wg {
namespace {

using glm::vec2;
using glm::vec3;

Color texel_of(vec3 color, float alpha) {
    const glm::vec4 bytes = glm::clamp(glm::vec4(color, alpha), 0.0F, 1.0F) * 255.0F + 0.5F;
    return {static_cast<uint8_t>(bytes.r), static_cast<uint8_t>(bytes.g), static_cast<uint8_t>(bytes.b),
            static_cast<uint8_t>(bytes.a)};
}

// In texture coordinates.
struct Blade {
    vec2 stalk;
    vec2 tip;
    float lightness;
};

constexpr std::array<Blade, 7> blades{{{{0.5F, 0.90F}, {0.03F, 0.72F}, 0.85F},
                                       {{0.5F, 0.82F}, {0.97F, 0.66F}, 0.95F},
                                       {{0.5F, 0.66F}, {0.04F, 0.37F}, 1.0F},
                                       {{0.5F, 0.60F}, {0.96F, 0.32F}, 0.85F},
                                       {{0.5F, 0.45F}, {0.17F, 0.07F}, 0.9F},
                                       {{0.5F, 0.42F}, {0.84F, 0.06F}, 1.05F},
                                       {{0.5F, 0.42F}, {0.5F, 0.01F}, 1.1F}}};
constexpr int twig_side = 256;

Color twig_texel(vec2 at) {
    constexpr vec3 green{0.46F, 0.82F, 0.25F};
    // Alpha falls from 1 to 0 over two texels, with 0.5 on the outline.
    const auto alpha_at = [](float inside) { return glm::clamp(0.5F + inside * twig_side / 2, 0.0F, 1.0F); };
    float alpha = at.y > 0.4F ? alpha_at(0.009F - std::abs(at.x - 0.5F)) : 0;
    vec3 color = glm::mix(green, vec3(0.45F, 0.36F, 0.2F), alpha);
    for (const Blade& blade : blades) {
        const vec2 axis = blade.tip - blade.stalk;
        const vec2 from_stalk = at - blade.stalk;
        const float along = glm::dot(from_stalk, axis) / glm::dot(axis, axis);
        const float across = (from_stalk.x * axis.y - from_stalk.y * axis.x) / glm::length(axis);
        if (along < 0 || along > 1) continue;
        const float cover = alpha_at(0.36F * along * (1 - along) * (1.2F - 0.45F * along) - std::abs(across));
        const bool is_vein =
            std::abs(across) < 0.005F || glm::fract(6 * along - 14 * std::abs(across)) < 0.1F;
        const vec3 leaf = (green + vec3(0.2F, 0.1F, 0.02F) * along + (is_vein ? 0.12F : 0.0F)) *
                          blade.lightness * (across > 0 ? 1.0F : 0.86F);
        color = glm::mix(color, leaf, cover);
        alpha = std::max(alpha, cover);
    }
    return texel_of(color, alpha);
}

Texture twig_texture() {
    const auto texel = [](size_t i) {
        const size_t row = i / twig_side;
        return twig_texel((vec2(i % twig_side, row) + 0.5F) / static_cast<float>(twig_side));
    };
    return {Image::of({twig_side, twig_side}, texel), Wrap::clamp, Wrap::clamp};
}

// Few rows, so that filtering stretches the noise into furrows.
Texture bark_texture() {
    PortableRandom random;
    Image image({32, 4});
    for (Color& texel : image.values)
        texel = texel_of(vec3(0.72F, 0.53F, 0.38F) * random.between(0.55F, 1), 1);
    return {std::move(image)};
}

class TreeBuilder {
public:
    // The values are the materials' indices.
    static constexpr float bark = 0;
    static constexpr float grass = 1;
    static constexpr float leaves = 2;

    Mesh build() && {
        constexpr vec3 up{0, 1, 0};
        add_tube({0, -0.02F, 0}, {0, 0.05F, 0}, 0.9F, 0, grass, 32);
        add_tube({}, 0.2F * up, 0.21F, 0.14F, bark, 12);
        grow(0.2F * up, 0.75F * up, 0.14F, 3);
        for (const vec3& tip : tips_) {
            for (int i = 0; i < 9; ++i) add_twig(tip);
        }
        return std::move(mesh_);
    }

private:
    static vec3 around(vec3 axis, float turns) {
        const vec3 side = glm::normalize(glm::cross(axis, {0.1F, 0, 1}));
        const float angle = 2 * std::numbers::pi_v<float> * turns;
        return portable::cos(angle) * side + portable::sin(angle) * glm::cross(glm::normalize(axis), side);
    }

    vec3 direction() {
        return glm::normalize(vec3{random_.between(-1, 1), random_.between(-1, 1), random_.between(-1, 1)});
    }

    // Its corners are the last four vertices, row by row.
    void add_patch() {
        const auto first = static_cast<uint32_t>(mesh_.vertices.size() - 4);
        mesh_.triangles.insert(mesh_.triangles.end(),
                               {{first, first + 1, first + 2}, {first + 2, first + 1, first + 3}});
    }

    void add_tube(vec3 from, vec3 to, float from_radius, float to_radius, float material, int sides) {
        const vec3 axis = to - from;
        for (int side = 0; side < sides; ++side) {
            for (const float v : {0.0F, 1.0F}) {
                for (const int edge : {side, side + 1}) {
                    const float u = static_cast<float>(edge) / static_cast<float>(sides);
                    const vec3 outward =
                        around(axis, static_cast<float>(edge % sides) / static_cast<float>(sides));
                    const vec3 normal =
                        outward * glm::length(axis) + glm::normalize(axis) * (from_radius - to_radius);
                    mesh_.vertices.push_back({from + v * axis + glm::mix(from_radius, to_radius, v) * outward,
                                              glm::normalize(normal),
                                              1.2F,
                                              {u, v, material}});
                }
            }
            add_patch();
        }
    }

    void grow(vec3 from, vec3 reach, float radius, int forks_left) {
        const vec3 to = from + reach;
        add_tube(from, to + 0.06F * reach, radius, 0.72F * radius, bark, 6 + 2 * forks_left);
        if (forks_left < 2) tips_.push_back(to);
        if (forks_left == 0) return;
        const int branches = forks_left == 3 ? 5 : 3;
        const float first_turn = random_.between(0, 1);
        for (int i = 0; i < branches; ++i) {
            // The first branch goes on almost straight, and fills the middle of the crown.
            const float spread = (i == 0 ? 0.2F : 1.2F) * random_.between(0.8F, 1.2F);
            const vec3 outward = around(
                reach, first_turn + static_cast<float>(i) / static_cast<float>(std::max(branches - 1, 2)));
            const float length =
                (0.3F + 0.13F * static_cast<float>(forks_left)) * random_.between(0.85F, 1.15F);
            vec3 heading = glm::normalize(glm::normalize(reach) + spread * outward);
            heading.y = std::max(heading.y, 0.2F);  // no branch hangs down over the trunk
            grow(to, length * glm::normalize(heading), 0.55F * radius, forks_left - 1);
        }
    }

    void add_twig(vec3 tip) {
        constexpr float side = 0.5F;
        constexpr vec3 heart{0, 1.55F, 0};
        const vec3 outward = direction();
        const vec3 stalk = tip + random_.between(0, 0.16F) * outward;
        const vec3 up = side * glm::normalize(outward + 0.6F * direction());
        const vec3 right = side * glm::normalize(glm::cross(up, direction()));
        const float lightness = random_.between(0.85F, 1.15F);
        for (const float v : {0.0F, 1.0F}) {
            for (const float u : {0.0F, 1.0F}) {
                const vec3 at = stalk + (u - 0.5F) * right + v * up;
                // Normals that point out of the crown light it as one body, and its inside is darker.
                const vec3 normal =
                    glm::normalize(glm::normalize(at - heart) + 0.9F * outward + vec3(0, 0.5F, 0));
                mesh_.vertices.push_back(
                    {at, normal, lightness * (0.42F + 0.45F * glm::length(at - heart)), {u, 1 - v, leaves}});
            }
        }
        add_patch();
    }

    PortableRandom random_;
    Mesh mesh_;
    std::vector<vec3> tips_;
};

}  // namespace

MeshPtr tree_scene() {
    Mesh mesh = TreeBuilder().build();
    mesh.materials =
        share(MeshMaterials{{{.texture = 0},
                             {.color = {0.1F, 0.17F, 0.06F, 1}},
                             {.texture = 1, .alpha_mode = AlphaMode::mask, .is_double_sided = true}},
                            {bark_texture(), twig_texture()}});
    return share(std::move(mesh));
}

}  // namespace wg
