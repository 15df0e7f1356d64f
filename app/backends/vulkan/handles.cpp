#include "backends/vulkan/handles.h"

#include "backends/vulkan/loader.h"
#include "devices/device.h"

namespace wg::vk {

void check(VkResult result, std::string_view doing) {
    if (result >= VK_SUCCESS) return;
    switch (result) {
        case VK_ERROR_DEVICE_LOST:
            throw DeviceLost("The Vulkan device was lost while {}. Choose a lighter workload.", doing);
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            // Report the device as lost, because reopening it frees all its cached resources.
            throw DeviceLost("Vulkan ran out of memory while {}. Choose a smaller size or scene.", doing);
        case VK_ERROR_INCOMPATIBLE_DRIVER:
            throw DeviceError("No Vulkan driver was found. {}", driver_advice());
        case VK_ERROR_LAYER_NOT_PRESENT:
            throw DeviceError("WARPGLASS_VALIDATE is set, but Vulkan's validation layer is not installed.");
        default:
            throw DeviceError("Vulkan failed while {}, with VkResult {}.", doing, static_cast<int>(result));
    }
}

}  // namespace wg::vk
