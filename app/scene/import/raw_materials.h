#pragma once

#include <glm/mat3x2.hpp>

#include <filesystem>
#include <string>
#include <vector>

#include "scene/mesh_materials.h"

namespace wg::importing {

// An image that is not decoded yet. It is a file, or else embedded.
struct RawImage {
    std::string name;  // for notes
    std::filesystem::path file;
    std::string bytes;
};

// How a material's texture is made. The images are indices into RawMesh::images, or -1.
struct TextureRecipe {
    int color_image = -1;
    int alpha_image = -1;  // its alpha if it has any, and otherwise its brightness
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool is_nearest = false;

    auto operator<=>(const TextureRecipe&) const = default;
};

struct RawMaterial {
    std::string name;
    SurfaceMaterial surface;  // without its texture
    TextureRecipe texture;
    // From RawVertex::texture, whose v points up, to the image, whose v points down.
    glm::mat3x2 to_image{1, 0, 0, -1, 0, 1};
    bool guesses_mask = false;  // the format does not say whether the colour image's alpha counts
};

// For OBJ and FBX, which have an opacity and an opacity map in place of glTF's alpha mode.
inline void set_opacity(RawMaterial& material, float opacity) {
    // Exporters disagree on whether 0 is clear or opaque, and nobody models what cannot be seen.
    const bool is_blended = opacity > 0 && opacity < 1;
    material.surface.color.a = is_blended ? opacity : 1;
    material.surface.alpha_mode = is_blended                          ? AlphaMode::blend
                                  : material.texture.alpha_image >= 0 ? AlphaMode::mask
                                                                      : AlphaMode::opaque;
    material.guesses_mask = material.surface.alpha_mode == AlphaMode::opaque;
}

// Scales and then moves texture coordinates whose v points up.
inline glm::mat3x2 image_transform(const glm::vec2& scale, const glm::vec2& offset) {
    return {scale.x, 0, 0, -scale.y, offset.x, 1 - offset.y};
}

}  // namespace wg::importing
