#include "backends/cuda/cuda_device.h"
#include "backends/opengl/opengl_device.h"
#include "backends/vulkan/vulkan_device.h"
#include "backends/worker/service.h"
#include "backends/worker/shell.h"
#include "cli/commands.h"
#include "cli/launch_timer.h"

namespace wg {

void worker_command(const Arguments& arguments) {
    supervise_if_asked(arguments.compute);
    if (arguments.compute.starts_with(launch_worker_prefix))
        return serve_launch_times(parse_compute(arguments.compute.substr(launch_worker_prefix.size())).index);
    serve_worker([&] {
        if (arguments.compute == "opengl") return service_of(std::shared_ptr<DrawDevice>(open_opengl()));
        if (const std::string_view prefix = "draws:"; arguments.compute.starts_with(prefix))
            return service_of(std::shared_ptr<DrawDevice>(
                open_vulkan_draws(parse_graphics(arguments.compute.substr(prefix.size())).index)));
        const DeviceName name = parse_compute(arguments.compute);
        return service_of(name.kind == DeviceKind::vulkan ? open_vulkan_kernels(name.index)
                                                          : open_cuda(name.index));
    });
}

}  // namespace wg
