#pragma once

#include <glm/mat4x4.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "scene/import/gltf_file.h"
#include "scene/import/gltf_materials.h"
#include "scene/import/placement.h"
#include "scene/import/progress.h"
#include "scene/import/raw_mesh.h"

namespace wg::importing {

// How one copy of a mesh is shaped and placed.
struct GltfPose {
    int part;
    glm::dmat4 place;
    std::vector<std::pair<size_t, double>> morph_weights;  // (target, weight) for each non-zero weight
    std::span<const glm::dmat4> joints;                    // for a skinned mesh, these replace `place`
};

// One part of a glTF mesh.
class GltfPrimitive {
public:
    GltfPrimitive(GltfFile& file, const GltfJson& json, GltfMaterials::Use material);

    size_t triangles() const;
    size_t lines() const;
    size_t points() const;

    // `all_triangles` is the whole model's triangle count, for progress reports.
    void add_to(RawMesh& mesh, const GltfPose& pose, size_t all_triangles, Progress& progress) const;

private:
    enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

    struct Shape {
        std::optional<GltfAccessor> positions;
        std::optional<GltfAccessor> normals;
    };
    struct Influences {
        GltfAccessor joints;
        GltfAccessor weights;
    };

    void decompress(GltfFile& file, const GltfJson& json);
    std::optional<GltfAccessor> attribute(GltfFile& file, const GltfJson& json, const std::string& name,
                                          std::string_view type) const;
    size_t vertex_at(size_t corner) const;
    Triangle corners_of(uint32_t triangle) const;
    Placement skin_at(size_t vertex, const GltfPose& pose) const;
    RawVertex posed(size_t vertex, const GltfPose& pose, const Placement& place) const;

    Mode mode_;
    int material_;
    std::shared_ptr<const DracoMesh> draco_;
    size_t vertices_ = 0;
    size_t corners_ = 0;
    Shape base_;
    std::vector<Shape> targets_;  // morph targets, as differences from `base_`
    std::optional<GltfAccessor> indices_;
    std::optional<GltfAccessor> texture_;
    std::vector<Influences> influences_;
};

}  // namespace wg::importing
