#include "scene/flat_scenes.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace wg {
namespace {

Vertex flat_vertex(float x, float y) {
    return {.position = {x, y, 0.5F}, .normal = {0, 0, -1}, .albedo = 1.25F};
}

}  // namespace

MeshPtr screen_scene(Extent size) {
    return grid_scene(size, std::max(size.width, size.height));
}

MeshPtr triangle_scene(Extent size, const std::vector<Point>& corners) {
    Mesh mesh;
    for (const Point& at : corners)
        mesh.vertices.push_back(flat_vertex(at.x * size.width, at.y * size.height));
    // Dragging a corner across the far edge must not make the triangle a back face.
    const glm::vec3 first_edge = mesh.vertices.at(1).position - mesh.vertices[0].position;
    const glm::vec3 second_edge = mesh.vertices.at(2).position - mesh.vertices[0].position;
    const bool clockwise = first_edge.x * second_edge.y > first_edge.y * second_edge.x;
    mesh.triangles.push_back(clockwise ? Triangle{0, 2, 1} : Triangle{0, 1, 2});
    return share(std::move(mesh));
}

MeshPtr grid_scene(Extent size, int cell) {
    constexpr int64_t most_triangles = 8'000'000;
    const uint32_t columns = (size.width + cell - 1) / cell;
    const uint32_t rows = (size.height + cell - 1) / cell;
    if (const int64_t count = int64_t{2} * columns * rows; count > most_triangles) {
        throw InputError(
            "That grid would have {}; the most is {}. Make the triangles larger or the image smaller.",
            count_of(count, "triangle"), with_commas(most_triangles));
    }
    Mesh mesh;
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            mesh.vertices.push_back(flat_vertex(std::min<float>(column * cell, size.width),
                                                std::min<float>(row * cell, size.height)));
            if (row == rows || column == columns) continue;
            const uint32_t above = row * (columns + 1) + column;
            const uint32_t below = above + columns + 1;
            mesh.triangles.push_back({above, below, above + 1});
            mesh.triangles.push_back({below, below + 1, above + 1});
        }
    }
    return share(std::move(mesh));
}

}  // namespace wg
