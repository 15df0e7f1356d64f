#pragma once

#include "devices/draw_runner.h"

namespace wg {

// Throws DeviceError if there is no runtime or no device. `vulkan_luid` is as for choose_adapter().
std::unique_ptr<DrawRunner> open_d3d12(uint64_t vulkan_luid);
// The name and the driver of each GPU that Windows has.
std::vector<std::string> d3d12_adapters();

}  // namespace wg
