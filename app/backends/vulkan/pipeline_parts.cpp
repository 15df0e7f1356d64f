#include "backends/vulkan/pipeline_parts.h"

namespace wg::vk {

Owned<VkShaderModule> create_module(const Gpu& gpu, std::span<const uint32_t> code) {
    return create(gpu.device(),
                  VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code.size_bytes(),
                                           .pCode = code.data()},
                  vkCreateShaderModule, vkDestroyShaderModule);
}

VkPipelineShaderStageCreateInfo stage_info(VkShaderStageFlagBits stage, const Owned<VkShaderModule>& module,
                                           const char* entry) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = module.get(),
            .pName = entry};
}

Owned<VkDescriptorSetLayout> create_set_layout(const Gpu& gpu,
                                               std::span<const VkDescriptorSetLayoutBinding> bindings) {
    return create(
        gpu.device(),
        VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                        .bindingCount = static_cast<uint32_t>(bindings.size()),
                                        .pBindings = bindings.data()},
        vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout);
}

Owned<VkPipelineLayout> create_layout(const Gpu& gpu, const std::vector<VkDescriptorSetLayout>& sets,
                                      const VkPushConstantRange& constants) {
    return create(gpu.device(),
                  VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = static_cast<uint32_t>(sets.size()),
                                             .pSetLayouts = sets.data(),
                                             .pushConstantRangeCount = constants.size > 0 ? 1U : 0U,
                                             .pPushConstantRanges = &constants},
                  vkCreatePipelineLayout, vkDestroyPipelineLayout);
}

Owned<VkPipeline> create_graphics_pipeline(const Gpu& gpu, const GraphicsSetup& setup,
                                           std::string_view doing) {
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = setup.culls_back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = setup.front,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(setup.samples),
        .alphaToCoverageEnable = setup.alpha_to_coverage};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &setup.blend};
    const std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = dynamic_states.size(),
        .pDynamicStates = dynamic_states.data()};
    const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = 1,
                                                .pColorAttachmentFormats = &setup.color_target,
                                                .depthAttachmentFormat = setup.depth_target};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &formats,
                                            .stageCount = static_cast<uint32_t>(setup.stages.size()),
                                            .pStages = setup.stages.data(),
                                            .pVertexInputState = &setup.vertices,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &setup.depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = setup.layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(gpu.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), doing);
    return own(gpu.device(), pipeline, vkDestroyPipeline);
}

Owned<VkPipeline> create_compute_pipeline(const Gpu& gpu, const VkPipelineShaderStageCreateInfo& stage,
                                          VkPipelineLayout layout, std::string_view doing) {
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage, .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(gpu.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), doing);
    return own(gpu.device(), pipeline, vkDestroyPipeline);
}

}  // namespace wg::vk
