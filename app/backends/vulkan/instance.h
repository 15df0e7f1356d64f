#pragma once

#include "backends/vulkan/handles.h"
#include "requests/device_info.h"

namespace wg::vk {

// A physical device and its capabilities.
struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    DeviceInfo info;
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceFeatures features{};
    VkPhysicalDeviceSubgroupProperties subgroups{};
    std::vector<std::string> extensions;
    uint64_t luid = 0;  // Windows's number for the GPU, or 0
    uint32_t queue_family = 0;
    uint32_t timestamp_bits = 0;  // 0 if there are no timestamps
    bool can_pin_compute_width = false;
    std::string lacks;  // a missing feature that tracing needs; empty if the device is usable

    bool has_extension(std::string_view name) const;
    bool has_subgroups_in(VkShaderStageFlagBits stage) const {
        return (subgroups.supportedStages & stage) != 0;
    }
};

// With WARPGLASS_VALIDATE set, it runs under the validation layer with synchronization checks.
class Instance {
public:
    explicit Instance(std::vector<const char*> extensions = {});

    VkInstance handle() const { return instance_.get(); }
    // Sorted best first. The N in --graphics vulkan:N is an index into this list.
    std::vector<Adapter> adapters() const;

private:
    Owned<VkInstance> instance_;
    Owned<VkDebugUtilsMessengerEXT> messenger_;
};

// Counts the validation layer's warnings and errors so far. Each was also printed to standard error.
int validation_message_count();

}  // namespace wg::vk
