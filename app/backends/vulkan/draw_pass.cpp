#include "backends/vulkan/draw_pass.h"
#include <algorithm>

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

void record_calls(VkCommandBuffer commands, const DrawPass& pass, const CompiledCalls& compiled) {
    std::optional<size_t> bound;
    for (const DrawCall& call : compiled.calls) {
        if (std::exchange(bound, call.program) != call.program)
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                              compiled.pipelines[call.program].get());
        if (pass.materials != nullptr)
            pass.pipelines.bind_materials(commands, pass.materials->with_texture(call.texture),
                                          call.first_triangle);
        vkCmdDrawIndexed(commands, 3 * call.triangles, 1, 3 * call.first_triangle, 0, 0);
    }
}

}  // namespace

void DrawPass::record(VkCommandBuffer commands, const CompiledCalls& calls, const Options& options) const {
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

    const VkPhysicalDeviceLimits& limits = gpu.adapter().properties.limits;
    GuardBand band(request, static_cast<int>(std::ranges::min(limits.maxViewportDimensions)));
    band.constants.capacity = options.capacity;
    if (!calls.pipelines.empty())
        pipelines.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, calls.pipelines.front().get(),
                       std::as_bytes(std::span(&band.constants, 1)));
    const VkViewport viewport{band.corner.x, band.corner.y, band.size.x, band.size.y, 0, 1};
    const VkRect2D scissor{{options.area.corner.x, options.area.corner.y}, to_vulkan(options.area.size)};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &scissor);
    VkBuffer vertices = mesh.vertices.handle.get();
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &start);
    vkCmdBindIndexBuffer(commands, mesh.triangles.handle.get(), 0, VK_INDEX_TYPE_UINT32);

    record_calls(commands, *this, prepass);
    const VkQueryControlFlags exact =
        gpu.adapter().features.occlusionQueryPrecise == VK_TRUE ? VK_QUERY_CONTROL_PRECISE_BIT : 0;
    if (options.samples != nullptr) vkCmdBeginQuery(commands, options.samples->pool(), 0, exact);
    if (options.invocations != nullptr) vkCmdBeginQuery(commands, options.invocations->pool(), 0, 0);
    record_calls(commands, *this, calls);
    if (options.invocations != nullptr) vkCmdEndQuery(commands, options.invocations->pool(), 0);
    if (options.samples != nullptr) vkCmdEndQuery(commands, options.samples->pool(), 0);
    vkCmdEndRendering(commands);
}

}  // namespace wg::vk
