#pragma once

#include <array>
#include <span>
#include <string_view>

#include "backends/vulkan/gpu.h"

// The set-up that the lessons' pipelines share with those of users' shaders.
namespace wg::vk {

Owned<VkShaderModule> create_module(const Gpu& gpu, std::span<const uint32_t> code);
VkPipelineShaderStageCreateInfo stage_info(VkShaderStageFlagBits stage, const Owned<VkShaderModule>& module,
                                           const char* entry = "main");

Owned<VkDescriptorSetLayout> create_set_layout(const Gpu& gpu,
                                               std::span<const VkDescriptorSetLayoutBinding> bindings);
// `constants` may have a size of 0.
Owned<VkPipelineLayout> create_layout(const Gpu& gpu, const std::vector<VkDescriptorSetLayout>& sets,
                                      const VkPushConstantRange& constants);

// Draws a list of triangles to one colour target. The viewport and the scissor are set with each draw.
struct GraphicsSetup {
    std::array<VkPipelineShaderStageCreateInfo, 2> stages;
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkFormat color_target = VK_FORMAT_UNDEFINED;
    VkFormat depth_target = VK_FORMAT_UNDEFINED;
    VkPipelineVertexInputStateCreateInfo vertices{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkFrontFace front = VK_FRONT_FACE_COUNTER_CLOCKWISE;
    bool culls_back = false;
    int samples = 1;
    bool alpha_to_coverage = false;
    VkPipelineDepthStencilStateCreateInfo depth{VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    VkPipelineColorBlendAttachmentState blend{.colorWriteMask = 0xF};
};

// `doing` is for check().
Owned<VkPipeline> create_graphics_pipeline(const Gpu& gpu, const GraphicsSetup& setup,
                                           std::string_view doing);
Owned<VkPipeline> create_compute_pipeline(const Gpu& gpu, const VkPipelineShaderStageCreateInfo& stage,
                                          VkPipelineLayout layout, std::string_view doing);

}  // namespace wg::vk
