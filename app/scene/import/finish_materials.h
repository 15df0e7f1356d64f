#pragma once

#include <memory>
#include <vector>

#include "scene/import/progress.h"
#include "scene/import/raw_mesh.h"

namespace wg::importing {

// What one of the file's materials does to a vertex.
struct MaterialUse {
    glm::vec3 surface_of(const glm::vec2& texture) const {
        return {is_textured ? to_image * glm::vec3(texture, 1) : texture, index};
    }
    bool operator==(const MaterialUse&) const = default;

    float index = 0;
    bool is_textured = false;
    glm::mat3x2 to_image{1};
};

struct FinishedMaterials {
    const MaterialUse& use_in(const RawRun& run) const { return uses[run.material + 1]; }

    std::shared_ptr<const MeshMaterials> materials;  // null if none differs from a plain surface
    std::vector<MaterialUse> uses;                   // the first is for triangles with no material
};

// Decodes the textures of the materials in use, and merges materials that draw alike. Adds notes to `raw`.
FinishedMaterials finish_materials(RawMesh& raw, Progress& progress);

}  // namespace wg::importing
