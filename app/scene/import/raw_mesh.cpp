#include "scene/import/raw_mesh.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "scene/import/polygons.h"

namespace wg::importing {

void RawMesh::add_polygon(std::span<const uint32_t> corners) {
    require_drawable(triangles.size() + corners.size() - 2);
    if (corners.size() == 3) {
        triangles.push_back({corners[0], corners[1], corners[2]});
    } else if (std::ranges::all_of(corners,
                                   [&](uint32_t each) { return is_finite(vertices[each].position); })) {
        triangulate(vertices, corners, triangles);
    } else {
        not_finite += corners.size() - 2;
    }
}

int RawMesh::add_part(std::string name, int parent) {
    parts.push_back({std::move(name), parent});
    return static_cast<int>(parts.size()) - 1;
}

void RawMesh::start_run(int part, int material) {
    if (runs.back().first == triangles.size()) runs.pop_back();
    if (runs.empty() || runs.back().part != part || runs.back().material != material)
        runs.push_back({static_cast<uint32_t>(triangles.size()), part, material});
}

size_t RawMesh::triangles_in(size_t run) const {
    return (run + 1 < runs.size() ? runs[run + 1].first : triangles.size()) - runs[run].first;
}

bool is_finite(const glm::dvec3& position) {
    constexpr double largest = std::numeric_limits<float>::max();
    return std::abs(position.x) <= largest && std::abs(position.y) <= largest &&
           std::abs(position.z) <= largest;
}

glm::vec3 unit_or_zero(const glm::dvec3& direction) {
    const double length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? glm::vec3(direction / length) : glm::vec3(0);
}

}  // namespace wg::importing
