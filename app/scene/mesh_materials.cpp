#include "scene/mesh_materials.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

#include "core/hash.h"
#include "scene/halved_image.h"

namespace wg {
namespace {

// Made here and not by a driver, so that every device samples the same texels.
void make_mip_maps(Texture& texture) {
    texture.mip_maps.clear();
    while (texture.level(texture.levels() - 1).size.area() > 1)
        texture.mip_maps.push_back(halved(texture.level(texture.levels() - 1)));
}

}  // namespace

const SurfaceMaterial& MeshMaterials::at(float index) const {
    const auto last = static_cast<float>(materials.size() - 1);
    return materials[static_cast<size_t>(index > 0 ? std::min(index + 0.5F, last) : 0)];
}

bool MeshMaterials::has(AlphaMode mode) const {
    return std::ranges::find(materials, mode, &SurfaceMaterial::alpha_mode) != materials.end();
}

size_t MeshMaterials::texture_bytes() const {
    size_t texels = 0;
    for (const Texture& each : textures) texels += each.image.size.area() * 4 / 3;
    return texels * sizeof(Color);
}

glm::vec4 displayed_color(const SurfaceMaterial& material) {
    return {glm::convertLinearToSRGB(glm::vec3(material.color)), material.color.a};
}

std::shared_ptr<const MeshMaterials> share(MeshMaterials materials) {
    uint64_t hash = 0;
    // Field by field, because the structs have padding.
    const auto add = [&](const auto&... values) {
        ((hash = hash_bytes(std::as_bytes(std::span(&values, 1)), hash)), ...);
    };
    for (const SurfaceMaterial& each : materials.materials)
        add(each.color, each.texture, each.alpha_mode, each.alpha_cutoff, each.is_double_sided);
    for (Texture& each : materials.textures) {
        make_mip_maps(each);
        add(each.image.size, each.wrap_u, each.wrap_v, each.is_nearest);
        hash = hash_bytes(std::as_bytes(std::span(each.image.values)), hash);
    }
    materials.hash = hash;
    return std::make_shared<const MeshMaterials>(std::move(materials));
}

}  // namespace wg
