#pragma once

#include "devices/draw_runner.h"

namespace wg {

// One line of `warpglass doctor`.
struct VulkanListing {
    DeviceInfo info;
    int warp_size = 0;
    std::string lacks;  // empty for a usable device
    uint64_t luid = 0;
};

// All three throw DeviceError if there is no driver, or no usable device with that index.
std::vector<VulkanListing> list_vulkan_devices();
std::unique_ptr<DrawRunner> open_vulkan_draws(int index);
std::unique_ptr<KernelDevice> open_vulkan_kernels(int index, const Stopwatch& stopwatch = {});

}  // namespace wg
