#include "scene/mesh_materials.h"

#include "core/hash.h"

namespace wg {

std::shared_ptr<const MeshMaterials> share(MeshMaterials materials) {
    uint64_t hash = 0;
    // Field by field, because the structs have padding.
    const auto add = [&](const auto&... values) {
        ((hash = hash_bytes(std::as_bytes(std::span(&values, 1)), hash)), ...);
    };
    for (const SurfaceMaterial& each : materials.materials)
        add(each.color, each.texture, each.alpha_mode, each.alpha_cutoff, each.is_double_sided);
    for (const Texture& each : materials.textures) {
        add(each.image.size, each.wrap_u, each.wrap_v, each.is_nearest);
        hash = hash_bytes(std::as_bytes(std::span(each.image.values)), hash);
    }
    materials.hash = hash;
    return std::make_shared<const MeshMaterials>(std::move(materials));
}

}  // namespace wg
