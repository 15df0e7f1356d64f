#include "model/clipping.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "core/parallel.h"

namespace wg {
namespace {

// In image half-widths. It keeps the rasteriser's edge products within 64 bits.
constexpr float guard_band = 128;

// A point is inside where its dot product with the plane is not negative.
constexpr std::array<glm::vec4, 6> planes{{
    {0, 0, 1, 0},
    {0, 0, -1, 1},
    {1, 0, 0, guard_band},
    {-1, 0, 0, guard_band},
    {0, 1, 0, guard_band},
    {0, -1, 0, guard_band},
}};

void clip_polygon(std::vector<ClipVertex>& polygon, const glm::vec4& plane) {
    const auto distance = [&](const ClipVertex& vertex) { return glm::dot(plane, vertex.position); };
    if (std::ranges::all_of(polygon, [&](const ClipVertex& vertex) { return distance(vertex) >= 0; })) return;
    std::vector<ClipVertex> kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const ClipVertex& here = polygon[i];
        const ClipVertex& next = polygon[(i + 1) % polygon.size()];
        const bool here_inside = distance(here) >= 0;
        if (here_inside) kept.push_back(here);
        if (here_inside == (distance(next) >= 0)) continue;
        // Always from the inside out, so that two triangles cut their shared edge at the same point.
        const ClipVertex& inner = here_inside ? here : next;
        const ClipVertex& outer = here_inside ? next : here;
        const float share = distance(inner) / (distance(inner) - distance(outer));
        kept.push_back({inner.position + share * (outer.position - inner.position),
                        inner.varyings + share * (outer.varyings - inner.varyings),
                        inner.surface + share * (outer.surface - inner.surface)});
    }
    polygon = std::move(kept);
}

}  // namespace

std::vector<ClipVertex> shade_vertices(const Mesh& mesh, const Camera& camera) {
    std::vector<ClipVertex> shaded(mesh.vertices.size());
    for_each_index(shaded.size(), [&](size_t i) {
        const Vertex& vertex = mesh.vertices[i];
        shaded[i] = {camera.to_clip * glm::vec4(vertex.position, 1),
                     {glm::vec3(camera.to_eye * glm::vec4(vertex.normal, 0)), vertex.albedo},
                     vertex.surface};
    });
    return shaded;
}

bool needs_no_clipping(const glm::vec4& position) {
    const float reach = guard_band * position.w;
    return position.w > 0 && std::isfinite(reach) && position.z >= 0 && position.z <= position.w &&
           std::abs(position.x) <= reach && std::abs(position.y) <= reach;
}

void clip_triangle(const std::array<ClipVertex, 3>& corners, std::vector<ClipVertex>& polygon) {
    polygon.assign(corners.begin(), corners.end());
    for (const glm::vec4& plane : planes) clip_polygon(polygon, plane);
    // Only a degenerate camera or an overflow leaves such a corner.
    const auto unusable = [](const ClipVertex& vertex) {
        return !(vertex.position.w > 0) || !std::isfinite(vertex.position.x + vertex.position.y);
    };
    if (std::ranges::any_of(polygon, unusable)) polygon.clear();
}

}  // namespace wg
