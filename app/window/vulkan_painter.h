#pragma once

#include "backends/vulkan/gpu.h"
#include "window/picture_cache.h"
#include "window/window_painter.h"

namespace wg {

// Paints on its own Vulkan device, separate from the lessons' devices.
class VulkanPainter : public WindowPainter {
public:
    // Opens the best adapter that is not in `failed` and can create a swapchain. Adapters that fail are added
    // to `failed`: on a laptop with two GPUs, one can claim to support presenting and then fail.
    static std::unique_ptr<VulkanPainter> open(GLFWwindow* window, FailedDevices& failed);

    VulkanPainter(std::string name, const vk::Instance& instance, const vk::Adapter& adapter,
                  GLFWwindow* window);
    ~VulkanPainter() override;
    VulkanPainter(const VulkanPainter&) = delete;
    VulkanPainter& operator=(const VulkanPainter&) = delete;

    std::string device() const override { return name_; }
    std::shared_ptr<void> attach() override;
    void begin_frame() override;
    ImTextureID id_of(const std::shared_ptr<const Image>& image) override;
    bool present(ImDrawData& frame, Extent size, Color background) override;

private:
    struct Picture {
        vk::Texture texture;
        VkDescriptorSet descriptor = VK_NULL_HANDLE;
    };

    void create_swapchain(Extent size);
    void paint(VkCommandBuffer commands, uint32_t image, ImDrawData& frame, Color background) const;

    std::string name_;
    vk::Instance instance_;
    vk::Owned<VkSurfaceKHR> surface_;
    vk::Gpu gpu_;
    VkSurfaceFormatKHR format_;
    vk::Owned<VkSampler> sampler_;
    vk::Owned<VkFence> acquired_;
    vk::Owned<VkSwapchainKHR> swapchain_;
    Extent wanted_size_;
    VkExtent2D extent_{};
    std::vector<VkImage> images_;
    std::vector<vk::Owned<VkImageView>> views_;
    PictureCache<Picture> pictures_;
    std::exception_ptr failed_upload_;  // rethrown by present(), so ImGui's frame can end first
};

}  // namespace wg
