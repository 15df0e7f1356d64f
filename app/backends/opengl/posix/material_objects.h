#pragma once

#include <vector>

#include "backends/opengl/posix/context.h"
#include "scene/mesh_materials.h"

namespace wg::gl {

// A mesh's materials on the GPU, as shaders/scene/textures.glsl reads them.
class MaterialObjects {
public:
    MaterialObjects(const Context& gl, const MeshMaterials& materials);

    // Binds the table of materials and one texture. Texture -1 is one white texel.
    void bind(const Context& gl, int texture) const;

private:
    Object table_;
    std::vector<Object> textures_;
};

}  // namespace wg::gl
