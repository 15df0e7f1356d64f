#pragma once

#include "scene/mesh.h"

struct aiScene;  // NOLINT(readability-identifier-naming): assimp's

namespace wg {

// From assimp's tree of parts to one mesh, in the file's order. assimp's own flattening groups triangles by
// material, which would change the draw order.
class Flattener {
public:
    // Takes the scene as it was read, refuses one that is too large, and makes its parts safe for assimp's
    // processing, which misjudges NaN and extreme sizes.
    explicit Flattener(const aiScene& scene);

    // The same scene, after that processing.
    Mesh flatten(const aiScene& scene) const;

private:
    struct Repair {
        size_t not_finite = 0;  // triangles that were taken out
        int exponent = 0;       // the part was divided by two to this power
    };

    std::vector<Repair> repairs_;  // for each part
};

}  // namespace wg
