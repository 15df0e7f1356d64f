#include "scene/mesh.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/error.h"
#include "core/hash.h"
#include "core/text.h"
#include "scene/mesh_materials.h"

namespace wg {

void require_drawable(size_t triangles) {
    if (triangles > most_triangles)
        throw InputError("The scene has {} triangles, and Warpglass draws at most {}.",
                         with_commas(static_cast<int64_t>(triangles)), with_commas(most_triangles));
}

MeshPtr share(Mesh mesh) {
    mesh.hash = hash_bytes(std::as_bytes(std::span(mesh.triangles)),
                           hash_bytes(std::as_bytes(std::span(mesh.vertices))));
    if (mesh.materials) mesh.hash = hash_bytes(std::as_bytes(std::span(&mesh.materials->hash, 1)), mesh.hash);
    glm::dvec3 low(mesh.vertices.empty() ? glm::vec3(0) : mesh.vertices[0].position);
    glm::dvec3 high = low;
    for (const Vertex& vertex : mesh.vertices) {
        low = glm::min(low, glm::dvec3(vertex.position));
        high = glm::max(high, glm::dvec3(vertex.position));
    }
    const glm::dvec3 center = (low + high) / 2.0;
    double radius = 0;
    for (const Vertex& vertex : mesh.vertices) {
        radius = std::max(radius, glm::distance(center, glm::dvec3(vertex.position)));
    }
    mesh.center = center;
    mesh.radius = static_cast<float>(radius);
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace wg
