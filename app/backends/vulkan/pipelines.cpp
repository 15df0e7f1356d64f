#include "backends/vulkan/pipelines.h"

#include "backends/vulkan/glsl_compiler.h"
#include "backends/vulkan/material_sets.h"
#include "backends/vulkan/pipeline_parts.h"

namespace wg::vk {
namespace {

constexpr uint32_t binding_count = 4;      // the number per stage that Vulkan guarantees
constexpr uint32_t constants_bytes = 128;  // the size that Vulkan guarantees
constexpr VkShaderStageFlags all_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

VkPipelineVertexInputStateCreateInfo vertex_input() {
    static constexpr VkVertexInputBindingDescription binding{0, sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX};
    static constexpr std::array<VkVertexInputAttributeDescription, 4> attributes{{
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)},
        {2, 0, VK_FORMAT_R32_SFLOAT, offsetof(Vertex, albedo)},
        {3, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, surface)},
    }};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = 1,
            .pVertexBindingDescriptions = &binding,
            .vertexAttributeDescriptionCount = attributes.size(),
            .pVertexAttributeDescriptions = attributes.data()};
}

VkCompareOp depth_comparison(const DrawState& state) {
    if (state.tests_equal()) return VK_COMPARE_OP_EQUAL;
    return state.prepass ? VK_COMPARE_OP_LESS_OR_EQUAL : VK_COMPARE_OP_LESS;
}

}  // namespace

Pipelines::Pipelines(const Gpu& gpu) : gpu_(gpu) {
    std::array<VkDescriptorSetLayoutBinding, binding_count> bindings{};
    for (uint32_t i = 0; i < bindings.size(); ++i)
        bindings[i] = {i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, all_stages};
    set_layout_ = create_set_layout(gpu, bindings);
    VkDescriptorSetLayout set_layout = set_layout_.get();
    const VkPushConstantRange constants{all_stages, 0, constants_bytes};
    layout_ = create_layout(gpu, {set_layout}, constants);
    material_layout_ = material_set_layout(gpu);
    textured_layout_ = create_layout(gpu, {set_layout, material_layout()}, constants);
    const VkDescriptorPoolSize pool_size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, binding_count};
    pool_ = create(gpu.device(),
                   VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = 1,
                                              .poolSizeCount = 1,
                                              .pPoolSizes = &pool_size},
                   vkCreateDescriptorPool, vkDestroyDescriptorPool);
    const VkDescriptorSetAllocateInfo set_info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                               pool_.get(), 1, &set_layout};
    check(vkAllocateDescriptorSets(gpu.device(), &set_info, &set_), "allocating descriptors");
}

Owned<VkPipeline> Pipelines::graphics(const Sources& sources, const DrawProgram& program) {
    const std::string key = fmt::format("{} {}", source_hash(sources, Language::glsl), program.key());
    return pipelines_.get(key, [&] {
        return create_graphics(shader(sources, program.vertex_shader, {}),
                               shader(sources, program.fragment_shader, program.defines), program);
    });
}

Owned<VkPipeline> Pipelines::compute(const Sources& sources, const Launch& launch) {
    const std::string key = fmt::format("{} {} {} {} {}", source_hash(sources, Language::glsl), launch.kernel,
                                        describe(launch.defines), launch.block.width, launch.block.height);
    return pipelines_.get(key, [&] { return create_compute(sources, launch); });
}

void Pipelines::use_buffers(const std::vector<const Buffer*>& buffers) const {
    if (buffers.empty()) return;
    // Unused bindings repeat the last buffer, so that none refers to a destroyed buffer.
    std::array<VkDescriptorBufferInfo, binding_count> ranges{};
    for (size_t i = 0; i < binding_count; ++i) {
        ranges[i] = {buffers[std::min(i, buffers.size() - 1)]->handle.get(), 0, VK_WHOLE_SIZE};
    }
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .descriptorCount = binding_count,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                     .pBufferInfo = ranges.data()};
    vkUpdateDescriptorSets(gpu_.device(), 1, &write, 0, nullptr);
}

void Pipelines::bind(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline,
                     std::span<const std::byte> constants) const {
    vkCmdBindPipeline(commands, point, pipeline);
    vkCmdBindDescriptorSets(commands, point, layout_.get(), 0, 1, &set_, 0, nullptr);
    if (!constants.empty())
        vkCmdPushConstants(commands, layout_.get(), all_stages, 0, constants.size(), constants.data());
}

void Pipelines::bind_materials(VkCommandBuffer commands, VkDescriptorSet materials,
                               uint32_t first_triangle) const {
    static_assert(sizeof(SceneConstants) + sizeof first_triangle <= constants_bytes);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, textured_layout_.get(), 1, 1,
                            &materials, 0, nullptr);
    vkCmdPushConstants(commands, textured_layout_.get(), all_stages, sizeof(SceneConstants),
                       sizeof first_triangle, &first_triangle);
}

Owned<VkShaderModule> Pipelines::shader(const Sources& sources, const std::string& file, Defines defines) {
    if (gpu_.adapter().info.sm_count > 0) defines["HAS_SM_IDS"] = "1";
    // Older versions of lavapipe, such as Debian 12's, crash on the SPIR-V 1.6 form of gl_HelperInvocation.
    const bool is_old_software = gpu_.adapter().info.provenance.on_cpu &&
                                 gpu_.adapter().properties.apiVersion < VK_MAKE_API_VERSION(0, 1, 4, 0);
    return shaders_.get(
        fmt::format("{} {} {}", source_hash(sources, Language::glsl), file, describe(defines)), [&] {
            return create_module(gpu_, compile_glsl(sources, file, defines, false,
                                                    is_old_software && file.ends_with(".frag")));
        });
}

Owned<VkPipeline> Pipelines::create_graphics(const Owned<VkShaderModule>& vertex_shader,
                                             const Owned<VkShaderModule>& fragment_shader,
                                             const DrawProgram& program) const {
    std::array stages{stage_info(VK_SHADER_STAGE_VERTEX_BIT, vertex_shader),
                      stage_info(VK_SHADER_STAGE_FRAGMENT_BIT, fragment_shader)};
    // Without this flag, gl_SubgroupSize before SPIR-V 1.6 is the device's maximum, not the actual width.
    stages[1].flags = VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT;
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = program.state.depth_test,
        .depthWriteEnable = program.state.writes_depth(),
        .depthCompareOp = depth_comparison(program.state)};
    const VkPipelineColorBlendAttachmentState target{
        .blendEnable = program.state.blend,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = program.writes_color ? 0xFU : 0U};
    return create_graphics_pipeline(
        gpu_,
        {.stages = stages,
         .layout = (program.defines.contains("TEXTURED") ? textured_layout_ : layout_).get(),
         .color_target = color_format,
         .depth_target = depth_format,
         .vertices = vertex_input(),
         .culls_back = program.state.cull_back,
         .samples = program.state.samples,
         .alpha_to_coverage = program.state.alpha_to_coverage,
         .depth = depth,
         .blend = target},
        "compiling " + program.fragment_shader);
}

Owned<VkPipeline> Pipelines::create_compute(const Sources& sources, const Launch& launch) {
    const std::string file = kernel_file(launch.kernel, Language::glsl);
    const auto module = shader(sources, file, launch.defines);
    const std::array<VkSpecializationMapEntry, 2> sides{
        {{0, offsetof(Extent, width), sizeof(int)}, {1, offsetof(Extent, height), sizeof(int)}}};
    const VkSpecializationInfo block{sides.size(), sides.data(), sizeof(Extent), &launch.block};
    VkPipelineShaderStageCreateInfo stage = stage_info(VK_SHADER_STAGE_COMPUTE_BIT, module);
    stage.pSpecializationInfo = &block;
    // Some drivers choose a subgroup size per shader. Fixing it ensures that the reported size is the real
    // one.
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo width{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = gpu_.adapter().subgroups.subgroupSize};
    if (gpu_.adapter().can_pin_compute_width) stage.pNext = &width;
    return create_compute_pipeline(gpu_, stage, layout_.get(), "compiling " + file);
}

}  // namespace wg::vk
