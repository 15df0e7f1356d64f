#include "window/vulkan_painter.h"

#include <imgui_impl_vulkan.h>

#include "backends/vulkan/loader.h"
#include "devices/device.h"
#include "window/glfw.h"

namespace wg {
namespace {

std::vector<const char*> surface_extensions() {
    vk::require_loader();
    uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (names == nullptr) throw DeviceError("No Vulkan driver was found.");
    return {names, names + count};
}

vk::Owned<VkSurfaceKHR> create_surface(VkInstance instance, GLFWwindow* window) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    vk::check(glfwCreateWindowSurface(instance, window, nullptr, &surface), "opening the window");
    return {surface, [=](VkSurfaceKHR owned) { vkDestroySurfaceKHR(instance, owned, nullptr); }};
}

vk::Adapter checked(vk::Adapter adapter, VkSurfaceKHR surface) {
    VkBool32 presents = VK_FALSE;
    if (adapter.has_extension(VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        vkGetPhysicalDeviceSurfaceSupportKHR(adapter.handle, adapter.queue_family, surface, &presents);
    if (adapter.properties.apiVersion < VK_API_VERSION_1_3) throw DeviceError("It lacks Vulkan 1.3.");
    if (presents == VK_FALSE) throw DeviceError("It cannot draw on this display.");
    return adapter;
}

// ImGui's colours are already in sRGB, so the format must not convert them again.
VkSurfaceFormatKHR plain_format(VkPhysicalDevice device, VkSurfaceKHR surface) {
    const auto formats =
        vk::enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, device, surface);
    if (formats.empty()) throw DeviceError("It has no pixel format for this display.");
    const auto plain = std::ranges::find_if(formats, [](const VkSurfaceFormatKHR& each) {
        return each.format == VK_FORMAT_B8G8R8A8_UNORM || each.format == VK_FORMAT_R8G8B8A8_UNORM;
    });
    return plain != formats.end() ? *plain : formats.front();
}

}  // namespace

std::unique_ptr<VulkanPainter> VulkanPainter::open(GLFWwindow* window, FailedDevices& failed) {
    const vk::Instance instance(surface_extensions());
    const std::vector<vk::Adapter> adapters = instance.adapters();
    std::string reasons;
    for (size_t i = 0; i < adapters.size(); ++i) {
        const std::string name = fmt::format("vulkan:{}", i);
        if (failed.contains(name)) continue;
        try {
            return std::make_unique<VulkanPainter>(name, instance, adapters[i], window);
        } catch (const DeviceError& error) {
            failed.insert(name);
            reasons += fmt::format(" {}: {}", adapters[i].info.provenance.device, error.what());
        }
    }
    throw DeviceError("No Vulkan device can draw the window.{}", reasons);
}

VulkanPainter::VulkanPainter(std::string name, const vk::Instance& instance, const vk::Adapter& adapter,
                             GLFWwindow* window)
    : name_(std::move(name)),
      instance_(instance),
      surface_(create_surface(instance_.handle(), window)),
      gpu_(instance_, checked(adapter, surface_.get()), {VK_KHR_SWAPCHAIN_EXTENSION_NAME}),
      format_(plain_format(gpu_.adapter().handle, surface_.get())) {
    sampler_ = vk::create(gpu_.device(),
                          VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                              .magFilter = VK_FILTER_NEAREST,
                                              .minFilter = VK_FILTER_NEAREST,
                                              .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                              .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE},
                          vkCreateSampler, vkDestroySampler);
    acquired_ = vk::create(gpu_.device(), VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                           vkCreateFence, vkDestroyFence);
    Extent size;
    glfwGetFramebufferSize(window, &size.width, &size.height);
    if (size.area() > 0) create_swapchain(size);
}

VulkanPainter::~VulkanPainter() {
    vkDeviceWaitIdle(gpu_.device());
}

std::shared_ptr<void> VulkanPainter::attach() {
    constexpr uint32_t most_textures = 64;
    // The order of these fields differs between versions of ImGui.
    ImGui_ImplVulkan_InitInfo info{};
    info.ApiVersion = VK_API_VERSION_1_3;
    info.Instance = instance_.handle();
    info.PhysicalDevice = gpu_.adapter().handle;
    info.Device = gpu_.device();
    info.QueueFamily = gpu_.adapter().queue_family;
    info.Queue = gpu_.queue();
    info.DescriptorPoolSize = most_textures;
    info.MinImageCount = 2;
    info.ImageCount = 2;
    info.UseDynamicRendering = true;
    info.PipelineRenderingCreateInfo = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                        .colorAttachmentCount = 1,
                                        .pColorAttachmentFormats = &format_.format};
    if (!ImGui_ImplVulkan_Init(&info))
        throw DeviceError("ImGui could not start on {}.", gpu_.adapter().info.provenance.device);
    return {nullptr, [this](void*) {
                vkDeviceWaitIdle(gpu_.device());
                ImGui_ImplVulkan_Shutdown();
            }};
}

void VulkanPainter::begin_frame() {
    ImGui_ImplVulkan_NewFrame();
}

ImTextureID VulkanPainter::id_of(const std::shared_ptr<const Image>& image) {
    const auto upload = [this](const Image& pixels) {
        const vk::Texture texture = gpu_.upload(pixels);
        return Picture{texture, ImGui_ImplVulkan_AddTexture(sampler_.get(), texture.view.get(),
                                                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL)};
    };
    try {
        return reinterpret_cast<ImTextureID>(pictures_.get(image, upload).descriptor);
    } catch (const DeviceLost&) {
        failed_upload_ = std::current_exception();
        return ImTextureID_Invalid;
    }
}

void VulkanPainter::create_swapchain(Extent size) {
    vkDeviceWaitIdle(gpu_.device());
    VkSurfaceCapabilitiesKHR limits;
    vk::check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu_.adapter().handle, surface_.get(), &limits),
              "measuring the window");
    wanted_size_ = size;
    extent_ = limits.currentExtent.width == UINT32_MAX ? vk::to_vulkan(size) : limits.currentExtent;
    const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                        .surface = surface_.get(),
                                        .minImageCount = limits.minImageCount,
                                        .imageFormat = format_.format,
                                        .imageColorSpace = format_.colorSpace,
                                        .imageExtent = extent_,
                                        .imageArrayLayers = 1,
                                        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                        .preTransform = limits.currentTransform,
                                        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(
                                            1U << std::countr_zero(limits.supportedCompositeAlpha)),
                                        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                        .clipped = VK_TRUE,
                                        .oldSwapchain = swapchain_.get()};
    views_.clear();
    swapchain_ = vk::create(gpu_.device(), info, vkCreateSwapchainKHR, vkDestroySwapchainKHR);
    images_ = vk::enumerate<VkImage>(vkGetSwapchainImagesKHR, gpu_.device(), swapchain_.get());
    for (VkImage image : images_)
        views_.push_back(gpu_.create_view(image, format_.format, VK_IMAGE_ASPECT_COLOR_BIT));
}

void VulkanPainter::paint(VkCommandBuffer commands, uint32_t image, ImDrawData& frame,
                          Color background) const {
    constexpr VkImageLayout drawing = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
    vk::transition(commands, images_[image], VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED, drawing);
    const VkRenderingAttachmentInfo target{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = views_[image].get(),
        .imageLayout = drawing,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue = {.color = {{background.r / 255.0F, background.g / 255.0F, background.b / 255.0F, 1}}}};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = {.extent = extent_},
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &target};
    vkCmdBeginRendering(commands, &rendering);
    ImGui_ImplVulkan_RenderDrawData(&frame, commands);
    vkCmdEndRendering(commands);
    vk::transition(commands, images_[image], VK_IMAGE_ASPECT_COLOR_BIT, drawing,
                   VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

// The host waits at each step instead of chaining semaphores. That is fast enough, because a frame is drawn
// only when something changed.
bool VulkanPainter::present(ImDrawData& frame, Extent size, Color background) {
    if (failed_upload_) std::rethrow_exception(failed_upload_);
    if (size != wanted_size_) create_swapchain(size);
    VkFence acquired = acquired_.get();
    VkSwapchainKHR swapchain = swapchain_.get();
    uint32_t image = 0;
    VkResult result =
        vkAcquireNextImageKHR(gpu_.device(), swapchain, UINT64_MAX, VK_NULL_HANDLE, acquired, &image);
    if (result >= VK_SUCCESS) {
        vk::check(vkWaitForFences(gpu_.device(), 1, &acquired, VK_TRUE, UINT64_MAX),
                  "waiting for the window");
        vkResetFences(gpu_.device(), 1, &acquired);
        gpu_.submit([&](VkCommandBuffer commands) { paint(commands, image, frame, background); });
        const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                    .swapchainCount = 1,
                                    .pSwapchains = &swapchain,
                                    .pImageIndices = &image};
        result = vkQueuePresentKHR(gpu_.queue(), &info);
    }
    pictures_.drop_unused([](const Picture& picture) { ImGui_ImplVulkan_RemoveTexture(picture.descriptor); });
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) wanted_size_ = {};
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
    vk::check(result, "showing a frame");
    return true;
}

}  // namespace wg
