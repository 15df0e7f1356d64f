#pragma once

#include "backends/vulkan/gpu.h"
#include "requests/user_shader.h"

// The images, samplers and uniform buffers of users' shaders.
namespace wg::vk {

struct SurfaceSpec {
    Extent size;
    VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT;  // besides copies
    VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
    int depth = 1;  // a cube map's faces, or a volume's slices
    bool has_mipmaps = false;
};

// An image that starts as zeros. It stays in the general layout, as it is drawn to, copied and sampled in
// turn.
class Surface {
public:
    // Throws InputError if the device has no such image.
    Surface(const Gpu& gpu, const SurfaceSpec& spec);

    const SurfaceSpec& spec() const { return spec_; }
    VkImageView view() const { return view_.get(); }
    VkImageView top_level() const { return top_level_.get(); }

    // Each of these three ends with a barrier.
    void clear(VkCommandBuffer commands) const;
    // Converts the format and the size.
    void copy_from(VkCommandBuffer commands, const Surface& other) const;
    void make_mipmaps(VkCommandBuffer commands) const;

    void upload(const Gpu& gpu, std::span<const Color> texels) const;
    // Clamps the colours to 8 bits, and makes them opaque.
    Image download(const Gpu& gpu) const;

private:
    VkExtent3D extent(uint32_t level) const;
    VkImageSubresourceLayers layers(uint32_t level) const;
    void blit(VkCommandBuffer commands, const Surface& from, uint32_t from_level, uint32_t level,
              VkFilter filter) const;

    SurfaceSpec spec_;
    uint32_t levels_ = 1;
    VkFilter filter_ = VK_FILTER_NEAREST;
    Owned<VkDeviceMemory> memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
    Owned<VkImageView> top_level_;
};

bool can_filter(const Gpu& gpu, VkFormat format);
Owned<VkSampler> create_sampler(const Gpu& gpu, ShaderChannel::Filter filter, bool repeats);

// A buffer that the host writes directly.
struct UniformBuffer {
    UniformBuffer(const Gpu& gpu, size_t size);

    Owned<VkDeviceMemory> memory;
    Owned<VkBuffer> handle;
    std::span<std::byte> bytes;
};

}  // namespace wg::vk
