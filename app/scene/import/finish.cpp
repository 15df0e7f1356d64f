#include "scene/import/finish.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "scene/import/finish_materials.h"
#include "scene/import/normals.h"
#include "scene/import/numbering.h"
#include "scene/import/outline.h"

namespace wg::importing {
namespace {

// The bounding box of the vertices in use, and whether any of them lacks a normal.
struct Survey {
    glm::dvec3 low{std::numeric_limits<double>::max()};
    glm::dvec3 high{std::numeric_limits<double>::lowest()};
    bool lacks_normals = false;
};

// Removes triangles with a corner that is not finite, and runs that have no triangles.
void remove_not_finite(RawMesh& raw) {
    const auto is_finite_at = [&](uint32_t vertex) { return is_finite(raw.vertices[vertex].position); };
    uint32_t kept = 0;
    size_t kept_runs = 0;
    for (size_t i = 0; i < raw.runs.size(); ++i) {
        RawRun run = raw.runs[i];
        const auto triangles = std::span(raw.triangles).subspan(run.first, raw.triangles_in(i));
        run.first = kept;
        for (const Triangle& triangle : triangles) {
            if (std::ranges::all_of(triangle, is_finite_at)) raw.triangles[kept++] = triangle;
        }
        if (kept > run.first) raw.runs[kept_runs++] = run;
    }
    raw.not_finite += raw.triangles.size() - kept;
    raw.triangles.resize(kept);
    raw.runs.resize(kept_runs);
}

// Unused vertices are ignored.
Survey survey(const RawMesh& raw) {
    throw_if_cancelled();
    std::vector<bool> is_used(raw.vertices.size());
    for (const Triangle& triangle : raw.triangles) {
        for (const uint32_t corner : triangle) is_used[corner] = true;
    }
    Survey found;
    for (size_t i = 0; i < is_used.size(); ++i) {
        if (!is_used[i]) continue;
        const RawVertex& vertex = raw.vertices[i];
        found.low = glm::min(found.low, vertex.position);
        found.high = glm::max(found.high, vertex.position);
        found.lacks_normals = found.lacks_normals || vertex.normal == glm::vec3(0);
    }
    return found;
}

// Per axis, returns the model's centre if it is so far from 0 that floats would lose detail, and otherwise 0.
glm::dvec3 origin_of(const Survey& found) {
    constexpr double far_in_sizes = 8;
    const glm::dvec3 size = found.high - found.low;
    glm::dvec3 origin = (found.low + found.high) / 2.0;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(origin[axis]) <= far_in_sizes * std::max({size.x, size.y, size.z})) origin[axis] = 0;
    }
    return origin;
}

// Computed normals that differ only by rounding must not keep two corners from sharing a vertex.
glm::vec3 rounded_normal(const glm::vec3& normal) {
    constexpr float steps = 16384;
    return normal == glm::vec3(0) ? glm::vec3(0, 0, 1) : glm::round(normal * steps) / steps;
}

// Merges identical corners into one vertex. Vertices are numbered in order of first use.
Mesh weld(RawMesh& raw, const std::vector<glm::vec3>& computed, const glm::dvec3& origin,
          const FinishedMaterials& materials, Progress& progress) {
    // Caches the last result for each raw vertex. Most map to only one vertex, so this saves most lookups.
    struct Known {
        uint32_t number = UINT32_MAX;
        glm::vec3 normal{};
    };
    std::vector<Known> known(raw.vertices.size());
    Numbering<Vertex> vertices;
    bool has_split = false;
    size_t corner = 0;
    size_t run = 0;
    for (Triangle& triangle : raw.triangles) {
        progress.reach(corner, 3 * raw.triangles.size());
        if (run + 1 < raw.runs.size() && raw.runs[run + 1].first == corner / 3) ++run;
        const MaterialUse& material = materials.use_in(raw.runs[run]);
        for (uint32_t& number : triangle) {
            const RawVertex& vertex = raw.vertices[number];
            const glm::vec3 surface = material.surface_of(vertex.texture) + 0.0F;
            const bool is_given = vertex.normal != glm::vec3(0);
            const glm::vec3& normal = is_given ? vertex.normal : computed[corner];
            Known& last = known[number];
            const bool is_known = last.number != UINT32_MAX &&
                                  (!materials.materials || vertices[last.number].surface == surface);
            if (!is_known || last.normal != normal) {
                // Adding 0 turns -0 into 0.
                const uint32_t welded =
                    vertices.number_of({glm::vec3(vertex.position - origin) + 0.0F,
                                        (is_given ? normal : rounded_normal(normal)) + 0.0F, 1, surface});
                has_split = has_split || (is_known && last.number != welded);
                last = {welded, normal};
            }
            number = last.number;
            ++corner;
        }
    }
    if (has_split)
        raw.notes.insert(
            "The file lacks normals, so they were computed. This adds vertices where triangles meet at an "
            "angle.");
    return {.vertices = std::move(vertices).values(),
            .triangles = std::move(raw.triangles),
            .materials = materials.materials};
}

std::vector<std::string> notes_of(const RawMesh& raw) {
    std::vector<std::string> notes(raw.notes.begin(), raw.notes.end());
    std::vector<std::string> left_out;
    if (raw.lines > 0) left_out.push_back(count_of(raw.lines, "line segment"));
    if (raw.points > 0) left_out.push_back(count_of(raw.points, "point"));
    left_out.insert(left_out.end(), raw.left_out.begin(), raw.left_out.end());
    if (!left_out.empty()) notes.push_back(fmt::format("Left out of this scene: {}.", join(left_out, "; ")));
    return notes;
}

}  // namespace

ImportedModel finish_model(RawMesh raw, const std::string& name) {
    remove_not_finite(raw);
    const Survey found = survey(raw);
    if (raw.triangles.empty() && raw.not_finite > 0)
        throw InputError("every triangle has a corner that is not a finite number");
    if (raw.triangles.empty())
        throw InputError("it has no triangles, and Warpglass draws no points or lines");

    const glm::dvec3 origin = origin_of(found);
    auto outline = std::make_shared<const ModelOutline>(outline_of(raw));
    Progress decoding("Reading the textures of " + name);
    const FinishedMaterials materials = finish_materials(raw, decoding);
    Progress smoothing("Computing the normals of " + name);
    Progress welding("Joining the vertices of " + name);
    Mesh mesh = weld(raw, found.lacks_normals ? corner_normals(raw, smoothing) : std::vector<glm::vec3>(),
                     origin, materials, welding);
    throw_if_cancelled();
    mesh.not_finite = raw.not_finite;
    mesh.without_area = std::ranges::count_if(mesh.triangles, [&](const Triangle& triangle) {
        const auto at = [&](int corner) { return glm::dvec3(mesh.vertices[triangle[corner]].position); };
        return glm::cross(at(1) - at(0), at(2) - at(0)) == glm::dvec3(0);
    });
    return {share(std::move(mesh)), origin, notes_of(raw), std::move(outline), std::move(raw.other_files)};
}

}  // namespace wg::importing
