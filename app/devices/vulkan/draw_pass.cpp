#include "devices/vulkan/draw_pass.h"

#include <glm/ext/matrix_transform.hpp>

namespace wg::vk {
namespace {

VkRenderingAttachmentInfo cleared(VkCommandBuffer commands, const Texture& target, VkClearValue value) {
    transition(commands, target.image.get(), target.aspect, VK_IMAGE_LAYOUT_UNDEFINED,
               VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = target.view.get(),
            .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .clearValue = value};
}

// GPUs leave the image's sides to the rasteriser, but software drivers cut triangles there, and each cut
// costs quads. A viewport this many times the image's size, with the scene shrunk to match, moves the cuts
// out of sight. Powers of two keep every position exact.
float guard_band(const VkPhysicalDeviceLimits& limits, Extent size) {
    constexpr uint32_t widest = 16;
    const VkExtent2D image = to_vulkan(size);
    return std::bit_floor(std::min({widest, limits.maxViewportDimensions[0] / image.width,
                                    limits.maxViewportDimensions[1] / image.height}));
}

}  // namespace

Defines material_defines(const Material& material) {
    Defines defines = material.branching ? material.branching->defines() : Defines();
    if (material.branching) defines["BRANCHING"] = "1";
    if (material.mipmapped) defines["MIPMAPPED"] = "1";
    return defines;
}

void DrawPass::record(VkCommandBuffer commands, VkPipeline pipeline, const Options& options) const {
    const VkRect2D whole{.extent = to_vulkan(request.size)};
    VkRenderingAttachmentInfo color = cleared(commands, targets.color, {});
    if (targets.multisampled) {
        color = cleared(commands, *targets.multisampled, {});
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = targets.color.view.get();
        color.resolveImageLayout = color.imageLayout;
    }
    const VkRenderingAttachmentInfo depth = cleared(commands, targets.depth, {.depthStencil = {1, 0}});
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = whole,
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &color,
                                    .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &rendering);

    const float band = guard_band(gpu.adapter().properties.limits, request.size);
    const SceneConstants constants{glm::scale(glm::mat4(1), {1 / band, 1 / band, 1}) * request.camera.to_clip,
                                   glm::mat3x4(request.camera.to_eye), options.capacity,
                                   request.material.steps, request.state.alpha()};
    pipelines.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline,
                   std::as_bytes(std::span(&constants, 1)));
    const glm::vec2 size(request.size.width, request.size.height);
    const VkViewport viewport{
        size.x * (1 - band) / 2, size.y * (1 - band) / 2, size.x * band, size.y * band, 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, options.area.extent.width > 0 ? &options.area : &whole);
    VkBuffer vertices = mesh.vertices.handle.get();
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &start);
    vkCmdBindIndexBuffer(commands, mesh.triangles.handle.get(), 0, VK_INDEX_TYPE_UINT32);

    const uint32_t indices = 3 * request.mesh->triangles.size();
    if (prepass) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, prepass.get());
        vkCmdDrawIndexed(commands, indices, 1, 0, 0, 0);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    }
    const VkQueryControlFlags exact =
        gpu.adapter().features.occlusionQueryPrecise == VK_TRUE ? VK_QUERY_CONTROL_PRECISE_BIT : 0;
    if (options.samples != nullptr) vkCmdBeginQuery(commands, options.samples->pool(), 0, exact);
    if (options.invocations != nullptr)
        vkCmdBeginQuery(commands, options.invocations->pool(), options.query, 0);
    vkCmdDrawIndexed(commands, indices, 1, 0, 0, 0);
    if (options.invocations != nullptr) vkCmdEndQuery(commands, options.invocations->pool(), options.query);
    if (options.samples != nullptr) vkCmdEndQuery(commands, options.samples->pool(), 0);
    vkCmdEndRendering(commands);
}

}  // namespace wg::vk
