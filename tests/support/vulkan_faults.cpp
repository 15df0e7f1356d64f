#include "support/vulkan_faults.h"

#include <vulkan/vulkan.h>

using wg::has_no_memory, wg::loses_device, wg::real_vulkan_function, wg::swapchains_to_refuse;

// These functions override the Vulkan loader's in the whole test program.
// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* work, VkFence fence) {
    static const auto real = reinterpret_cast<PFN_vkQueueSubmit>(real_vulkan_function("vkQueueSubmit"));
    return loses_device.exchange(false) ? VK_ERROR_DEVICE_LOST : real(queue, count, work, fence);
}

extern "C" VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* info,
                                     const VkAllocationCallbacks* callbacks, VkDeviceMemory* memory) {
    static const auto real = reinterpret_cast<PFN_vkAllocateMemory>(real_vulkan_function("vkAllocateMemory"));
    return has_no_memory ? VK_ERROR_OUT_OF_DEVICE_MEMORY : real(device, info, callbacks, memory);
}

extern "C" VkResult vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR* info,
                                         const VkAllocationCallbacks* callbacks, VkSwapchainKHR* swapchain) {
    static const auto real =
        reinterpret_cast<PFN_vkCreateSwapchainKHR>(real_vulkan_function("vkCreateSwapchainKHR"));
    if (swapchains_to_refuse == 0) return real(device, info, callbacks, swapchain);
    --swapchains_to_refuse;
    return VK_ERROR_INITIALIZATION_FAILED;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
