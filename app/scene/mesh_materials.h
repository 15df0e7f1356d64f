#pragma once

#include <glm/vec4.hpp>

#include <memory>
#include <vector>

#include "core/image.h"

// The part of a model's materials that changes a draw's colour or cost. The meanings are glTF's.
namespace wg {

enum class Wrap { repeat, clamp, mirror };

// Texture coordinate (0, 0) is the top left corner of the image.
struct Texture {
    Image image;  // sRGB, with straight alpha
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool is_nearest = false;  // if false, it is filtered
    // Set by share(). Each is half as wide and high as the one before, rounded down, and the last is 1×1.
    std::vector<Image> mip_maps;

    int levels() const { return 1 + static_cast<int>(mip_maps.size()); }
    const Image& level(int number) const { return number == 0 ? image : mip_maps[number - 1]; }
};

enum class AlphaMode { opaque, mask, blend };

struct SurfaceMaterial {
    glm::vec4 color{1};  // linear; it multiplies the texture
    int texture = -1;    // an index into the textures, or -1 for none
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;  // a mask discards what is below this
    bool is_double_sided = false;
};

struct MeshMaterials {
    std::vector<SurfaceMaterial> materials;
    std::vector<Texture> textures;
    uint64_t hash = 0;  // set by share()

    // Any value of Vertex::surface.z gives a material, even one that was interpolated.
    const SurfaceMaterial& at(float index) const;
    bool has(AlphaMode mode) const;
    size_t texture_bytes() const;
};

// The colour as shaders use it. Like the textures and the image, it is in sRGB.
glm::vec4 displayed_color(const SurfaceMaterial& material);

std::shared_ptr<const MeshMaterials> share(MeshMaterials materials);

}  // namespace wg
