#pragma once

#include <filesystem>
#include <string>

#include "scene/import/progress.h"
#include "scene/import/raw_mesh.h"

// Each reader takes a file's bytes. It throws InputError or LineError, with a clause as the message.
// The files that a model names are looked up in `folder`.
namespace wg::importing {

RawMesh read_obj(std::string bytes, const std::filesystem::path& folder, Progress& progress);
RawMesh read_ply(std::string bytes, Progress& progress);
RawMesh read_stl(const std::string& bytes, Progress& progress);
RawMesh read_fbx(std::string bytes, const std::filesystem::path& folder, Progress& progress);
// Also reads GLB.
RawMesh read_gltf(std::string bytes, const std::filesystem::path& folder, Progress& progress);

}  // namespace wg::importing
