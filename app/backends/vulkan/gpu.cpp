#include "backends/vulkan/gpu.h"

#include <vk_mem_alloc.h>

#include <cstring>

#include "core/parallel.h"

namespace wg::vk {
namespace {

constexpr VkAccessFlags2 any_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;
constexpr VkPipelineStageFlags2 any_stage = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;

Owned<VkDevice> create_device(const Adapter& adapter, std::vector<const char*> extensions) {
    VkPhysicalDeviceShaderSMBuiltinsFeaturesNV sm_ids{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_FEATURES_NV, nullptr, VK_TRUE};
    // Vulkan 1.3 guarantees all of these.
    VkPhysicalDeviceVulkan13Features modern{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                            .robustImageAccess = VK_TRUE,  // for users' shaders
                                            .shaderDemoteToHelperInvocation = VK_TRUE,
                                            .shaderTerminateInvocation = VK_TRUE,
                                            .subgroupSizeControl = VK_TRUE,
                                            .synchronization2 = VK_TRUE,
                                            .dynamicRendering = VK_TRUE,
                                            .maintenance4 = VK_TRUE};
    if (adapter.info.sm_count > 0) {
        extensions.push_back(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME);
        modern.pNext = &sm_ids;
    }
    VkPhysicalDeviceShaderClockFeaturesKHR clock{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR,
                                                 modern.pNext, VK_TRUE};
    if (adapter.has_extension(VK_KHR_SHADER_CLOCK_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_SHADER_CLOCK_EXTENSION_NAME);
        modern.pNext = &clock;
    }
    const VkPhysicalDeviceFeatures& has = adapter.features;
    const VkPhysicalDeviceFeatures features{
        .fullDrawIndexUint32 = has.fullDrawIndexUint32,
        .geometryShader = has.geometryShader,
        .occlusionQueryPrecise = has.occlusionQueryPrecise,
        .pipelineStatisticsQuery = has.pipelineStatisticsQuery,
        .vertexPipelineStoresAndAtomics = has.vertexPipelineStoresAndAtomics,
        .fragmentStoresAndAtomics = has.fragmentStoresAndAtomics};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = adapter.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &modern,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(adapter.handle, &info, nullptr, &device),
          "opening " + adapter.info.provenance.device);
    return {device, [](VkDevice owned) { vkDestroyDevice(owned, nullptr); }};
}

constexpr size_t most_staged_bytes = size_t{32} << 20;

void copy(VkCommandBuffer commands, const Buffer& from, const Buffer& to, const VkBufferCopy& region) {
    vkCmdCopyBuffer(commands, from.handle.get(), to.handle.get(), 1, &region);
}

void copy_on_all_cores(const void* from, void* to, size_t bytes) {
    in_parallel(bytes, 1 << 20, [&](size_t begin, size_t end) {
        std::memcpy(static_cast<std::byte*>(to) + begin, static_cast<const std::byte*>(from) + begin,
                    end - begin);
    });
}

VkBufferImageCopy whole(const Texture& texture) {
    const VkExtent2D size = to_vulkan(texture.size);
    return {.imageSubresource = {texture.aspect, 0, 0, 1}, .imageExtent = {size.width, size.height, 1}};
}

}  // namespace

Gpu::Gpu(Instance instance, Adapter adapter, std::vector<const char*> extensions)
    : instance_(std::move(instance)),
      adapter_(std::move(adapter)),
      device_(create_device(adapter_, std::move(extensions))) {
    vkGetDeviceQueue(device(), adapter_.queue_family, 0, &queue_);
    const VmaAllocatorCreateInfo allocator_info{.physicalDevice = adapter_.handle,
                                                .device = device(),
                                                .instance = instance_.handle(),
                                                .vulkanApiVersion = VK_API_VERSION_1_3};
    VmaAllocator allocator = nullptr;
    check(vmaCreateAllocator(&allocator_info, &allocator), "creating the allocator");
    allocator_ = {allocator, vmaDestroyAllocator};

    pool_ = create(device(),
                   VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .queueFamilyIndex = adapter_.queue_family},
                   vkCreateCommandPool, vkDestroyCommandPool);
    const VkCommandBufferAllocateInfo commands_info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                    .commandPool = pool_.get(),
                                                    .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device(), &commands_info, &commands_), "allocating commands");
}

void Gpu::submit(const std::function<void(VkCommandBuffer)>& record) const {
    check(vkResetCommandPool(device(), pool_.get(), 0), "resetting commands");
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &begin), "recording commands");
    record(commands_);
    barrier(commands_);
    check(vkEndCommandBuffer(commands_), "recording commands");
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue_, 1, &info, VK_NULL_HANDLE), "submitting work");
    check(vkQueueWaitIdle(queue_), "running work");
}

Buffer Gpu::allocate(uint64_t bytes, bool host_visible) const {
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = std::max<uint64_t>(bytes, sizeof(uint32_t)),
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT};
    VmaAllocationCreateInfo placement{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    if (host_visible) {
        placement = {.flags = VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT | VMA_ALLOCATION_CREATE_MAPPED_BIT,
                     .usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
                     .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    }
    VkBuffer buffer = VK_NULL_HANDLE;
    VmaAllocation allocation = nullptr;
    VmaAllocationInfo placed{};
    VmaAllocator allocator = allocator_.get();
    check(vmaCreateBuffer(allocator, &info, &placement, &buffer, &allocation, &placed),
          "allocating a buffer");
    return {{buffer, [=](VkBuffer owned) { vmaDestroyBuffer(allocator, owned, allocation); }},
            bytes,
            placed.pMappedData};
}

Buffer Gpu::create_buffer(uint64_t bytes) const {
    return allocate(bytes, false);
}

const Buffer& Gpu::staging(size_t bytes) const {
    if (staging_.bytes < bytes) staging_ = allocate(std::bit_ceil(bytes), true);
    return staging_;
}

Buffer Gpu::upload(std::span<const std::byte> bytes) const {
    Buffer buffer = create_buffer(bytes.size());
    for (size_t done = 0; done < bytes.size(); done += most_staged_bytes) {
        const size_t count = std::min(bytes.size() - done, most_staged_bytes);
        copy_on_all_cores(&bytes[done], staging(count).mapped, count);
        submit([&](VkCommandBuffer commands) { copy(commands, staging_, buffer, {0, done, count}); });
    }
    return buffer;
}

void Gpu::download(const Buffer& buffer, std::span<std::byte> bytes) const {
    for (size_t done = 0; done < bytes.size(); done += most_staged_bytes) {
        const size_t count = std::min(bytes.size() - done, most_staged_bytes);
        const Buffer& through = staging(count);
        submit([&](VkCommandBuffer commands) { copy(commands, buffer, through, {done, 0, count}); });
        copy_on_all_cores(through.mapped, &bytes[done], count);
    }
}

Texture Gpu::create_texture(Extent size, VkFormat format, VkImageUsageFlags usage, int samples,
                            uint32_t levels) const {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = {to_vulkan(size).width, to_vulkan(size).height, 1},
                                 .mipLevels = levels,
                                 .arrayLayers = 1,
                                 .samples = static_cast<VkSampleCountFlagBits>(samples),
                                 .usage = usage};
    const VmaAllocationCreateInfo placement{.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    VkImage image = VK_NULL_HANDLE;
    VmaAllocation allocation = nullptr;
    VmaAllocator allocator = allocator_.get();
    check(vmaCreateImage(allocator, &info, &placement, &image, &allocation, nullptr), "allocating an image");
    const bool is_depth = (usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    Texture texture{.image = {image, [=](VkImage owned) { vmaDestroyImage(allocator, owned, allocation); }},
                    .size = size,
                    .aspect = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT};
    texture.view = create_view(image, format, texture.aspect);
    return texture;
}

Owned<VkImageView> Gpu::create_view(VkImage image, VkFormat format, VkImageAspectFlags aspect) const {
    return create(device(),
                  VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = format,
                                        .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1}},
                  vkCreateImageView, vkDestroyImageView);
}

Texture Gpu::upload_levels(const std::vector<const Image*>& levels) const {
    Texture texture =
        create_texture(levels.front()->size, VK_FORMAT_R8G8B8A8_UNORM,
                       VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, 1, levels.size());
    std::vector<VkBufferImageCopy> regions;
    uint64_t bytes = 0;
    for (const Image* level : levels) {
        const VkExtent2D size = to_vulkan(level->size);
        regions.push_back({.bufferOffset = bytes,
                           .imageSubresource = {texture.aspect, static_cast<uint32_t>(regions.size()), 0, 1},
                           .imageExtent = {size.width, size.height, 1}});
        bytes += level->size.area() * sizeof(Color);
    }
    const Buffer staging = allocate(bytes, true);
    for (size_t i = 0; i < levels.size(); ++i)
        std::memcpy(static_cast<std::byte*>(staging.mapped) + regions[i].bufferOffset,
                    levels[i]->values.data(), levels[i]->size.area() * sizeof(Color));
    submit([&](VkCommandBuffer commands) {
        constexpr VkImageLayout receiving = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        transition(commands, texture.image.get(), texture.aspect, VK_IMAGE_LAYOUT_UNDEFINED, receiving);
        vkCmdCopyBufferToImage(commands, staging.handle.get(), texture.image.get(), receiving, regions.size(),
                               regions.data());
        transition(commands, texture.image.get(), texture.aspect, receiving,
                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    });
    return texture;
}

Image Gpu::download(const Texture& texture) const {
    Image image(texture.size);
    const Buffer staging = allocate(image.size.area() * sizeof(Color), true);
    submit([&](VkCommandBuffer commands) {
        constexpr VkImageLayout sending = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        const VkBufferImageCopy region = whole(texture);
        transition(commands, texture.image.get(), texture.aspect, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                   sending);
        vkCmdCopyImageToBuffer(commands, texture.image.get(), sending, staging.handle.get(), 1, &region);
    });
    std::memcpy(static_cast<void*>(image.values.data()), staging.mapped, staging.bytes);
    return image;
}

void barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier2 memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,       nullptr,   any_stage, any_access,
                                  any_stage | VK_PIPELINE_STAGE_2_HOST_BIT, any_access};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &memory};
    vkCmdPipelineBarrier2(commands, &info);
}

void transition(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect, VkImageLayout from,
                VkImageLayout to) {
    const VkImageMemoryBarrier2 change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                       .srcStageMask = any_stage,
                                       .srcAccessMask = any_access,
                                       .dstStageMask = any_stage,
                                       .dstAccessMask = any_access,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .image = image,
                                       .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1}};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .imageMemoryBarrierCount = 1,
                                .pImageMemoryBarriers = &change};
    vkCmdPipelineBarrier2(commands, &info);
}

}  // namespace wg::vk
