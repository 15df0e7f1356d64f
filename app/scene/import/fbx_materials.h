#pragma once

#include <filesystem>

#include "scene/import/raw_mesh.h"

struct aiScene;

namespace wg::importing {

// Adds the scene's materials to `mesh`, numbered as in the scene.
void add_fbx_materials(RawMesh& mesh, const aiScene& scene, const std::filesystem::path& folder);

}  // namespace wg::importing
