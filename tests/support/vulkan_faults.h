#pragma once

#include <atomic>

// Makes Vulkan report faults in this process. The device itself is not touched.
namespace wg {

inline std::atomic<bool> loses_device = false;  // at the next submission, once
inline std::atomic<bool> has_no_memory = false;
inline std::atomic<int> swapchains_to_refuse = 0;

// The loader's own function of this name.
void* real_vulkan_function(const char* name);

}  // namespace wg
