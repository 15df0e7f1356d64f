#pragma once

#include "devices/vulkan/gpu.h"
#include "ui/canvas.h"

struct GLFWwindow;

namespace wg {

// Paints ImGui's frames into a window, on a Vulkan device of its own.
class WindowPainter : public Textures {
public:
    explicit WindowPainter(GLFWwindow* window);
    ~WindowPainter() override;
    WindowPainter(const WindowPainter&) = delete;
    WindowPainter& operator=(const WindowPainter&) = delete;

    // Joins the current ImGui context, until the returned object goes.
    std::shared_ptr<void> attach();
    ImTextureID id_of(const std::shared_ptr<const Image>& image) override;
    // False where the window changed meanwhile, and the frame has to be drawn again. After a DeviceLost,
    // only a new painter can go on.
    bool present(ImDrawData& frame, Extent size, Color background);

private:
    struct Picture {
        vk::Texture texture;
        VkDescriptorSet descriptor = VK_NULL_HANDLE;
        bool in_use = true;
    };

    void create_swapchain(Extent size);
    void paint(VkCommandBuffer commands, uint32_t image, ImDrawData& frame, Color background) const;
    void drop_unused_pictures();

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
    std::map<std::shared_ptr<const Image>, Picture> pictures_;
    std::exception_ptr failed_upload_;  // kept for present(), so that ImGui's frame can end
};

}  // namespace wg
