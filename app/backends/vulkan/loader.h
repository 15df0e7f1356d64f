#pragma once

namespace wg::vk {

// Call this before any Vulkan function: on Windows the program starts without Vulkan's loader, and a call
// would then crash. Throws DeviceError if the loader is absent or too old.
void require_loader();

// Tells the user where a driver comes from on this system.
const char* driver_advice();

}  // namespace wg::vk
