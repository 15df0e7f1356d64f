#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "scene/import/raw_mesh.h"

// The files that a model names: material libraries and images.
namespace wg::importing {

// True for a URL, and for a path on a Windows file server.
bool is_network_address(std::string_view name);

// Looks for the file where `name` says, then in `folder` and its `textures` folder, whatever its letters'
// case. It never looks on the network. The model is read again if that file changes or appears.
std::optional<std::filesystem::path> find_named_file(RawMesh& mesh, const std::filesystem::path& folder,
                                                     const std::string& name);

// Returns the image's index in `mesh.images`. If the file is missing, this adds a note and returns -1.
int add_image_file(RawMesh& mesh, const std::filesystem::path& folder, const std::string& name);

}  // namespace wg::importing
