#pragma once

#include <filesystem>

#include "scene/mesh.h"

namespace wg {

constexpr const char* model_formats = "OBJ, glTF, GLB, PLY, STL or FBX";

bool is_model_file(const std::filesystem::path& path);

// Every triangle of the file, in its order and place. Throws InputError with the cause.
MeshPtr import_model(const std::filesystem::path& path);

}  // namespace wg
