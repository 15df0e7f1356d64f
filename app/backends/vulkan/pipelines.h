#pragma once

#include "backends/vulkan/gpu.h"
#include "core/lru_cache.h"
#include "devices/draw_runner.h"

namespace wg::vk {

constexpr VkFormat color_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

// Compiles and caches pipelines. All share one layout: four storage buffers and push constants.
// Those that define TEXTURED add a second descriptor set, for the mesh's materials.
class Pipelines {
public:
    explicit Pipelines(const Gpu& gpu);

    Owned<VkPipeline> graphics(const Sources& sources, const DrawProgram& program);
    Owned<VkPipeline> compute(const Sources& sources, const Launch& launch);

    // Binds the buffers to bindings 0 and up, for the next submission.
    void use_buffers(const std::vector<const Buffer*>& buffers) const;
    void bind(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline,
              std::span<const std::byte> constants) const;
    VkDescriptorSetLayout material_layout() const { return material_layout_.get(); }
    // For one draw call of a mesh with materials, after bind().
    void bind_materials(VkCommandBuffer commands, VkDescriptorSet materials, uint32_t first_triangle) const;

private:
    Owned<VkShaderModule> shader(const Sources& sources, const std::string& file, Defines defines);
    Owned<VkPipeline> create_graphics(const Owned<VkShaderModule>& vertex_shader,
                                      const Owned<VkShaderModule>& fragment_shader,
                                      const DrawProgram& program) const;
    Owned<VkPipeline> create_compute(const Sources& sources, const Launch& launch);

    const Gpu& gpu_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkDescriptorSetLayout> material_layout_;
    Owned<VkPipelineLayout> textured_layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    LruCache<std::string, Owned<VkShaderModule>> shaders_{128};
    LruCache<std::string, Owned<VkPipeline>> pipelines_{128};
};

}  // namespace wg::vk
