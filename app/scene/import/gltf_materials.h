#pragma once

#include <map>
#include <string>

#include "scene/import/gltf_file.h"
#include "scene/import/raw_mesh.h"

namespace wg::importing {

// Adds a glTF file's materials to a mesh as they are first used. A fault in one gives a note.
class GltfMaterials {
public:
    struct Use {
        int material = -1;  // an index into the mesh's materials
        size_t texture_set = 0;
    };

    GltfMaterials(GltfFile& file, RawMesh& mesh) : file_(file), mesh_(mesh) {}

    // `index` is a primitive's property "material".
    Use use(const GltfJson& index);

private:
    Use add(const GltfJson& json);
    // Returns the set of texture coordinates that it uses.
    size_t read_texture(const GltfJson& reference, RawMaterial& material);
    int image_at(const GltfJson& index);

    GltfFile& file_;
    RawMesh& mesh_;
    std::map<GltfJson, Use> uses_;
    std::map<size_t, int> images_;
    size_t copied_bytes_ = 0;  // many images can name the same buffer view
};

}  // namespace wg::importing
