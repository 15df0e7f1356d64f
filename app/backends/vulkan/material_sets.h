#pragma once

#include "backends/vulkan/gpu.h"
#include "scene/mesh_materials.h"

namespace wg::vk {

// The layout of descriptor set 1 in shaders/scene/textures.glsl.
Owned<VkDescriptorSetLayout> material_set_layout(const Gpu& gpu);

// A mesh's materials on the GPU. Each descriptor set has the table of materials and one of the textures.
class MaterialSets {
public:
    MaterialSets(const Gpu& gpu, VkDescriptorSetLayout layout, const MeshMaterials& materials);

    // Texture -1 is one white texel.
    VkDescriptorSet with_texture(int texture) const { return sets_.at(texture + 1); }

private:
    void add(const Gpu& gpu, VkDescriptorSetLayout layout, const wg::Texture& texture);

    Buffer table_;
    std::vector<Texture> textures_;
    std::map<std::tuple<Wrap, Wrap, bool>, Owned<VkSampler>> samplers_;
    Owned<VkDescriptorPool> pool_;
    std::vector<VkDescriptorSet> sets_;
};

}  // namespace wg::vk
