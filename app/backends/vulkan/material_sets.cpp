#include "backends/vulkan/material_sets.h"

#include "backends/vulkan/pipeline_parts.h"
#include "devices/draw_calls.h"

namespace wg::vk {
namespace {

Owned<VkSampler> sampler_for(const Gpu& gpu, const wg::Texture& texture) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const VkFilter filter = texture.is_nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    return create(gpu.device(),
                  VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = filter,
                                      .minFilter = filter,
                                      .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                      .addressModeU = modes.at(static_cast<size_t>(texture.wrap_u)),
                                      .addressModeV = modes.at(static_cast<size_t>(texture.wrap_v)),
                                      .maxLod = VK_LOD_CLAMP_NONE},
                  vkCreateSampler, vkDestroySampler);
}

}  // namespace

Owned<VkDescriptorSetLayout> material_set_layout(const Gpu& gpu) {
    const std::array<VkDescriptorSetLayoutBinding, 2> bindings{
        {{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
         {1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT}}};
    return create_set_layout(gpu, bindings);
}

MaterialSets::MaterialSets(const Gpu& gpu, VkDescriptorSetLayout layout, const MeshMaterials& materials) {
    const std::vector<MaterialRow> rows = material_table(materials);
    table_ = gpu.upload(std::as_bytes(std::span(rows)));
    const auto count = static_cast<uint32_t>(materials.textures.size() + 1);
    const std::array<VkDescriptorPoolSize, 2> sizes{
        {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count}, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count}}};
    pool_ = create(gpu.device(),
                   VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = count,
                                              .poolSizeCount = sizes.size(),
                                              .pPoolSizes = sizes.data()},
                   vkCreateDescriptorPool, vkDestroyDescriptorPool);
    add(gpu, layout, {Image({1, 1}, rgb(0xFFFFFF))});
    for (const wg::Texture& texture : materials.textures) add(gpu, layout, texture);
}

void MaterialSets::add(const Gpu& gpu, VkDescriptorSetLayout layout, const wg::Texture& texture) {
    const auto largest_side = static_cast<int>(gpu.adapter().properties.limits.maxImageDimension2D);
    std::vector<const Image*> levels;
    for (int level = first_level_within(texture, largest_side); level < texture.levels(); ++level)
        levels.push_back(&texture.level(level));
    textures_.push_back(gpu.upload_levels(levels));
    Owned<VkSampler>& sampler = samplers_[{texture.wrap_u, texture.wrap_v, texture.is_nearest}];
    if (!sampler) sampler = sampler_for(gpu, texture);

    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           pool_.get(), 1, &layout};
    check(vkAllocateDescriptorSets(gpu.device(), &info, &sets_.emplace_back()), "allocating descriptors");
    const VkDescriptorBufferInfo table{table_.handle.get(), 0, VK_WHOLE_SIZE};
    const VkDescriptorImageInfo image{sampler.get(), textures_.back().view.get(),
                                      VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const std::array<VkWriteDescriptorSet, 2> writes{
        {{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
          .dstSet = sets_.back(),
          .descriptorCount = 1,
          .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
          .pBufferInfo = &table},
         {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
          .dstSet = sets_.back(),
          .dstBinding = 1,
          .descriptorCount = 1,
          .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
          .pImageInfo = &image}}};
    vkUpdateDescriptorSets(gpu.device(), writes.size(), writes.data(), 0, nullptr);
}

}  // namespace wg::vk
