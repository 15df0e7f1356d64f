#pragma once

#include <atomic>

// Makes Vulkan report faults in this process. The device itself is not touched.
namespace wg {

inline std::atomic<bool> loses_device = false;  // at the next submission, once
inline std::atomic<bool> has_no_memory = false;

}  // namespace wg
