#include "cli/commands.h"
#include "devices/cuda/cuda_device.h"
#include "devices/vulkan/vulkan_device.h"
#include "devices/worker/worker_device.h"

namespace wg {

void worker_command(const Arguments& arguments) {
    keep_freed_memory();
    serve_kernels([&] {
        const DeviceName name = parse_compute(arguments.compute);
        return name.kind == DeviceKind::vulkan ? open_vulkan_kernels(name.index) : open_cuda(name.index);
    });
}

}  // namespace wg
