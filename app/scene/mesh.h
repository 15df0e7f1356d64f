#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace wg {

struct Vertex {
    glm::vec3 position{};
    glm::vec3 normal{};
    float albedo = 1;  // how light the surface is
    // Texture coordinates in x and y, and the kind of surface in z: see tint() in
    // shaders/scene/lighting.glsl. In a mesh that has materials, z is the index of the vertex's material.
    glm::vec3 surface{};
};

// Counter-clockwise on screen is the front.
using Triangle = std::array<uint32_t, 3>;

struct MeshMaterials;

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<Triangle> triangles;
    std::shared_ptr<const MeshMaterials> materials;  // null for a plain mesh
    // Set only for an imported model.
    size_t not_finite = 0;  // triangles that were left out
    size_t without_area = 0;
    // share() fills in the rest.
    uint64_t hash = 0;
    glm::vec3 center{};
    float radius = 0;
};

using MeshPtr = std::shared_ptr<const Mesh>;

constexpr size_t most_triangles = 50'000'000;
// Throws InputError if there are more than `most_triangles`.
void require_drawable(size_t triangles);

// Computes the hash, which devices use as a cache key, and the bounding sphere, which cameras use.
MeshPtr share(Mesh mesh);

}  // namespace wg
