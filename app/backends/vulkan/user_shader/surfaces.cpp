#include "backends/vulkan/user_shader/surfaces.h"

#include <algorithm>
#include <bit>

#include "core/error.h"

namespace wg::vk {
namespace {

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
constexpr VkImageSubresourceRange every_level{VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0,
                                              VK_REMAINING_ARRAY_LAYERS};

Owned<VkDeviceMemory> allocate_memory(const Gpu& gpu, const VkMemoryRequirements& needs,
                                      VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(gpu.adapter().handle, &memory);
    // Vulkan guarantees a local type for each image, and a coherent one for each buffer.
    uint32_t type = 0;
    while (type + 1 < memory.memoryTypeCount && ((needs.memoryTypeBits >> type & 1) == 0 ||
                                                 (memory.memoryTypes[type].propertyFlags & wanted) != wanted))
        ++type;
    return create(gpu.device(),
                  VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type},
                  vkAllocateMemory, vkFreeMemory);
}

void require_image(const Gpu& gpu, const VkImageCreateInfo& info) {
    VkImageFormatProperties most{};
    if (vkGetPhysicalDeviceImageFormatProperties(gpu.adapter().handle, info.format, info.imageType,
                                                 info.tiling, info.usage, info.flags, &most) != VK_SUCCESS)
        throw InputError("{} has no images of a format that this shader uses.",
                         gpu.adapter().info.provenance.device);
    if (info.extent.width > most.maxExtent.width || info.extent.height > most.maxExtent.height ||
        info.extent.depth > most.maxExtent.depth)
        throw InputError("A texture of {}x{}x{} is too large for {}.", info.extent.width, info.extent.height,
                         info.extent.depth, gpu.adapter().info.provenance.device);
}

VkOffset3D far_corner(const VkExtent3D& extent) {
    return {static_cast<int32_t>(extent.width), static_cast<int32_t>(extent.height),
            static_cast<int32_t>(extent.depth)};
}

}  // namespace

Surface::Surface(const Gpu& gpu, const SurfaceSpec& spec) : spec_(spec) {
    const VkExtent3D size = extent(0);
    if (spec.has_mipmaps) levels_ = std::bit_width(std::max({size.width, size.height, size.depth}));
    if (can_filter(gpu, spec.format)) filter_ = VK_FILTER_LINEAR;
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = spec.type == VK_IMAGE_VIEW_TYPE_CUBE
                     ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT}
                     : 0,
        .imageType = spec.type == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = spec.format,
        .extent = size,
        .mipLevels = levels_,
        .arrayLayers = layers(0).layerCount,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = spec.usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    require_image(gpu, info);
    image_ = create(gpu.device(), info, vkCreateImage, vkDestroyImage);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu.device(), image_.get(), &needs);
    memory_ = allocate_memory(gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(gpu.device(), image_.get(), memory_.get(), 0), "allocating an image");

    VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                               .image = image_.get(),
                               .viewType = spec.type,
                               .format = spec.format,
                               .subresourceRange = every_level};
    view_ = create(gpu.device(), view, vkCreateImageView, vkDestroyImageView);
    view.subresourceRange.levelCount = 1;
    top_level_ = create(gpu.device(), view, vkCreateImageView, vkDestroyImageView);
    gpu.submit([&](VkCommandBuffer commands) {
        const VkImageMemoryBarrier2 change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                           .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                           .dstAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                           .newLayout = general,
                                           .image = image_.get(),
                                           .subresourceRange = every_level};
        const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                          .imageMemoryBarrierCount = 1,
                                          .pImageMemoryBarriers = &change};
        vkCmdPipelineBarrier2(commands, &dependency);
        clear(commands);
    });
}

VkExtent3D Surface::extent(uint32_t level) const {
    const auto side = [&](int whole) { return std::max(static_cast<uint32_t>(whole) >> level, 1U); };
    return {side(spec_.size.width), side(spec_.size.height),
            side(spec_.type == VK_IMAGE_VIEW_TYPE_3D ? spec_.depth : 1)};
}

VkImageSubresourceLayers Surface::layers(uint32_t level) const {
    return {VK_IMAGE_ASPECT_COLOR_BIT, level, 0,
            static_cast<uint32_t>(spec_.type == VK_IMAGE_VIEW_TYPE_3D ? 1 : spec_.depth)};
}

void Surface::clear(VkCommandBuffer commands) const {
    const VkClearColorValue zeros{};
    vkCmdClearColorImage(commands, image_.get(), general, &zeros, 1, &every_level);
    barrier(commands);
}

void Surface::blit(VkCommandBuffer commands, const Surface& from, uint32_t from_level, uint32_t level,
                   VkFilter filter) const {
    const VkImageBlit region{from.layers(from_level),
                             {{}, far_corner(from.extent(from_level))},
                             layers(level),
                             {{}, far_corner(extent(level))}};
    vkCmdBlitImage(commands, from.image_.get(), general, image_.get(), general, 1, &region, filter);
    barrier(commands);
}

void Surface::copy_from(VkCommandBuffer commands, const Surface& other) const {
    blit(commands, other, 0, 0, other.spec_.size == spec_.size ? VK_FILTER_NEAREST : other.filter_);
}

void Surface::make_mipmaps(VkCommandBuffer commands) const {
    for (uint32_t level = 1; level < levels_; ++level) blit(commands, *this, level - 1, level, filter_);
}

void Surface::upload(const Gpu& gpu, std::span<const Color> texels) const {
    const Buffer staged = gpu.upload(std::as_bytes(texels));
    gpu.submit([&](VkCommandBuffer commands) {
        const VkBufferImageCopy region{.imageSubresource = layers(0), .imageExtent = extent(0)};
        vkCmdCopyBufferToImage(commands, staged.handle.get(), image_.get(), general, 1, &region);
        barrier(commands);
        make_mipmaps(commands);
    });
}

Image Surface::download(const Gpu& gpu) const {
    std::optional<Surface> converted;
    if (spec_.format != SurfaceSpec().format) converted.emplace(gpu, SurfaceSpec{spec_.size});
    Image image = Image::unset(spec_.size);
    const Buffer staged = gpu.create_buffer(image.size.area() * sizeof(Color));
    gpu.submit([&](VkCommandBuffer commands) {
        if (converted) converted->copy_from(commands, *this);
        const VkBufferImageCopy region{.imageSubresource = layers(0), .imageExtent = extent(0)};
        vkCmdCopyImageToBuffer(commands, (converted ? converted->image_ : image_).get(), general,
                               staged.handle.get(), 1, &region);
    });
    gpu.download(staged, std::as_writable_bytes(std::span(image.values)));
    for (Color& pixel : image.values) pixel.a = UINT8_MAX;
    return image;
}

bool can_filter(const Gpu& gpu, VkFormat format) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu.adapter().handle, format, &properties);
    return (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
}

Owned<VkSampler> create_sampler(const Gpu& gpu, ShaderChannel::Filter filter, bool repeats) {
    const VkFilter within = filter == ShaderChannel::Filter::nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    const VkSamplerAddressMode edge =
        repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const bool has_mipmaps = filter == ShaderChannel::Filter::mipmap;
    return create(gpu.device(),
                  VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = within,
                                      .minFilter = within,
                                      .mipmapMode = has_mipmaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                      .addressModeU = edge,
                                      .addressModeV = edge,
                                      .addressModeW = edge,
                                      .maxLod = has_mipmaps ? VK_LOD_CLAMP_NONE : 0},
                  vkCreateSampler, vkDestroySampler);
}

UniformBuffer::UniformBuffer(const Gpu& gpu, size_t size)
    : handle(create(gpu.device(),
                    VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = size,
                                       .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT},
                    vkCreateBuffer, vkDestroyBuffer)) {
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu.device(), handle.get(), &needs);
    memory = allocate_memory(gpu, needs,
                             VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(gpu.device(), handle.get(), memory.get(), 0), "allocating a buffer");
    void* mapped = nullptr;
    check(vkMapMemory(gpu.device(), memory.get(), 0, size, 0, &mapped), "allocating a buffer");
    bytes = {static_cast<std::byte*>(mapped), size};
}

}  // namespace wg::vk
