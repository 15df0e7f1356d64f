#include "devices/live_devices.h"

#include "devices/vulkan/vulkan_device.h"
#include "platform/system.h"

namespace wg {

std::unique_ptr<DrawDevice> open_draws(const DeviceName& name) {
    return open_vulkan_draws(name.index);
}

std::unique_ptr<KernelDevice> open_worker(const DeviceName& name, const Reporter& report) {
    return std::make_unique<WorkerDevice>(
        std::vector<std::string>{warpglass_program().string(), "worker", name.text}, report);
}

}  // namespace wg
