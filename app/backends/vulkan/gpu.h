#pragma once

#include <functional>
#include <span>

#include "backends/vulkan/instance.h"
#include "core/image.h"
#include "requests/kernel.h"

struct VmaAllocator_T;

namespace wg::vk {

struct Buffer {
    Owned<VkBuffer> handle;
    uint64_t bytes = 0;
    void* mapped = nullptr;  // set if the buffer is host-visible
};

struct Texture {
    Owned<VkImage> image;
    Owned<VkImageView> view;
    Extent size;
    VkImageAspectFlags aspect = 0;
};

// A logical device with one queue, and helper functions for it. Every call waits for its GPU work to finish.
// Its buffers and textures must not outlive it.
class Gpu {
public:
    Gpu(Instance instance, Adapter adapter, std::vector<const char*> extensions = {});

    const Instance& instance() const { return instance_; }
    const Adapter& adapter() const { return adapter_; }
    VkDevice device() const { return device_.get(); }
    VkQueue queue() const { return queue_; }

    void submit(const std::function<void(VkCommandBuffer)>& record) const;

    Buffer create_buffer(uint64_t bytes) const;
    Buffer upload(std::span<const std::byte> bytes) const;
    void download(const Buffer& buffer, std::span<std::byte> bytes) const;
    template <class Element>
    std::vector<Element> download(const Buffer& buffer, size_t count) const {
        std::vector<Element> elements(count);
        download(buffer, std::as_writable_bytes(std::span(elements)));
        return elements;
    }

    Texture create_texture(Extent size, VkFormat format, VkImageUsageFlags usage, int samples = 1,
                           uint32_t levels = 1) const;
    Owned<VkImageView> create_view(VkImage image, VkFormat format, VkImageAspectFlags aspect) const;
    // The returned texture is ready to be sampled.
    Texture upload(const Image& image) const { return upload_levels({&image}); }
    // Takes the mip levels, largest first.
    Texture upload_levels(const std::vector<const Image*>& levels) const;
    // Reads back a colour attachment.
    Image download(const Texture& texture) const;

private:
    Buffer allocate(uint64_t bytes, bool host_visible) const;
    const Buffer& staging(size_t bytes) const;

    Instance instance_;
    Adapter adapter_;
    Owned<VkDevice> device_;
    std::shared_ptr<VmaAllocator_T> allocator_;
    mutable Buffer staging_;  // reused, because pinning memory takes longer than the copy
    Owned<VkCommandPool> pool_;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

// Both wait for all earlier work. Nothing here overlaps, so finer barriers would gain nothing.
void barrier(VkCommandBuffer commands);
void transition(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect, VkImageLayout from,
                VkImageLayout to);

inline VkExtent2D to_vulkan(Extent size) {
    return {static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height)};
}

}  // namespace wg::vk
