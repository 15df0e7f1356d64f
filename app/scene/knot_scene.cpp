#include "scene/knot_scene.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <functional>
#include <numbers>
#include <span>

#include "scene/portable_math.h"

namespace wg {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr float plinth_top = -1.22F;
constexpr float step_top = -1.40F;

// A sheet of quads over u and v from 0 to 1. Seen from its front, v runs a quarter turn clockwise from u.
void add_surface(Mesh& mesh, uint32_t u_steps, uint32_t v_steps,
                 const std::function<Vertex(float, float)>& at) {
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (uint32_t u = 0; u <= u_steps; ++u) {
        for (uint32_t v = 0; v <= v_steps; ++v) {
            mesh.vertices.push_back(at(static_cast<float>(u) / u_steps, static_cast<float>(v) / v_steps));
            if (u == u_steps || v == v_steps) continue;
            const uint32_t here = first + u * (v_steps + 1) + v;
            const uint32_t next = here + v_steps + 1;
            mesh.triangles.push_back({here, here + 1, next});
            mesh.triangles.push_back({next, here + 1, next + 1});
        }
    }
}

vec3 trefoil(float angle) {
    const float reach = 0.92F + 0.42F * portable::cos(3 * angle);
    return {reach * portable::sin(2 * angle), 0.12F + reach * portable::cos(2 * angle),
            0.48F * portable::sin(3 * angle)};
}

void add_knot(Mesh& mesh, int detail) {
    constexpr float thickness = 0.30F;
    add_surface(mesh, 24 * detail, 2 + 3 * detail, [](float along, float around) {
        constexpr float step = 0.01F;
        const float angle = along * full_turn;
        const vec3 tangent = glm::normalize(trefoil(angle + step) - trefoil(angle - step));
        const vec3 side = glm::normalize(glm::cross(tangent, {0, 0, 1}));
        const vec3 normal = side * portable::cos(around * full_turn) +
                            glm::cross(tangent, side) * portable::sin(around * full_turn);
        const vec3 position = trefoil(angle) + thickness * normal;
        // Darker toward the back, to show which strand crosses in front.
        return Vertex{position, normal, 0.92F + 0.22F * position.z};
    });
}

vec3 revolved(vec2 profile, float around) {
    return {profile.x * portable::cos(around * full_turn), profile.y,
            -profile.x * portable::sin(around * full_turn)};
}

// One band of the plinth, between two (radius, height) points that go outward or down.
void add_band(Mesh& mesh, int detail, vec2 from, vec2 to, vec2 albedo) {
    const vec2 normal = glm::normalize(vec2(from.y - to.y, to.x - from.x));
    add_surface(mesh, 8 + 8 * detail, 1, [&](float around, float across) {
        return Vertex{revolved(glm::mix(from, to, across), around), revolved(normal, around),
                      glm::mix(albedo.x, albedo.y, across)};
    });
}

void add_sphere(Mesh& mesh, int detail, vec3 center, float radius) {
    add_surface(mesh, 4 + 3 * detail, 2 + 2 * detail, [&](float around, float down) {
        const vec3 normal =
            revolved({portable::sin(down * full_turn / 2), portable::cos(down * full_turn / 2)}, around);
        return Vertex{center + radius * normal, normal, 1};
    });
}

}  // namespace

MeshPtr knot_scene(int detail) {
    Mesh mesh;
    add_band(mesh, detail, {1.95F, step_top}, {1.95F, step_top - 0.14F}, {0.50F, 0.34F});
    add_band(mesh, detail, {1.25F, step_top}, {1.95F, step_top}, {0.26F, 0.56F});
    add_band(mesh, detail, {1.25F, plinth_top}, {1.25F, step_top}, {0.40F, 0.20F});
    add_band(mesh, detail, {0, plinth_top}, {1.25F, plinth_top}, {0.14F, 0.62F});
    constexpr int spheres = 7;
    constexpr float radius = 0.2F;
    for (int i = 0; i < spheres; ++i) {
        add_sphere(mesh, detail, revolved({1.62F, step_top + radius}, static_cast<float>(i) / spheres),
                   radius);
    }
    add_knot(mesh, detail);
    return share(std::move(mesh));
}

MeshPtr receding_scene(bool lod) {
    constexpr std::array across{-0.27F, 0.11F, 0.32F, 0.43F, 0.49F};
    constexpr int finest = 8;
    Mesh mesh;
    for (size_t copy = 0; copy < across.size(); ++copy) {
        const size_t first = mesh.vertices.size();
        add_knot(mesh, lod ? std::max((finest / 2) >> copy, 1) : finest);
        const float distance = 6.8F * static_cast<float>(1 << copy);
        for (Vertex& vertex : std::span(mesh.vertices).subspan(first))
            vertex.position += vec3(across[copy] * distance, 0, -distance);
    }
    return share(std::move(mesh));
}

}  // namespace wg
