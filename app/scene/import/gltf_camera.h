#pragma once

#include <optional>

#include "scene/import/gltf_file.h"
#include "scene/model_outline.h"

namespace wg::importing {

// Returns the camera of a node whose world transform is `place`, or nothing if it gives no view.
std::optional<FileCamera> gltf_camera(const GltfFile& file, const GltfJson& node, const glm::dmat4& place);

}  // namespace wg::importing
