#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scene/import/progress.h"
#include "scene/import/raw_mesh.h"

namespace wg::importing {

constexpr size_t most_textures = 256;
// Larger images, and all of them if they have too many texels together, are halved until they fit.
constexpr int largest_kept_side = 4096;
constexpr size_t most_kept_texels = size_t{1} << 26;
// Images past this total are left out, so that a small file cannot take minutes to decode.
constexpr size_t most_decoded_texels = size_t{1} << 30;

// Returns a texture per recipe, or nothing if none of its images can be used. Adds notes to `mesh`.
std::vector<std::optional<Texture>> make_textures(RawMesh& mesh, std::span<const TextureRecipe> recipes,
                                                  Progress& progress);

}  // namespace wg::importing
