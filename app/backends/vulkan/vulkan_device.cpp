#include "backends/vulkan/vulkan_device.h"

#include "backends/vulkan/vulkan_draws.h"
#include "core/text.h"

namespace wg {
namespace {

std::shared_ptr<const vk::Gpu> open_gpu(int index) {
    const vk::Instance instance;
    const std::vector<vk::Adapter> adapters = instance.adapters();
    if (index >= std::ssize(adapters)) {
        std::vector<std::string> names;
        names.reserve(adapters.size());
        for (const vk::Adapter& each : adapters) {
            names.push_back(fmt::format("vulkan:{} ({})", names.size(), each.info.provenance.device));
        }
        throw DeviceError("There is no device vulkan:{}. This machine has {}.", index,
                          names.empty() ? "none" : join(names, ", "));
    }
    const vk::Adapter& adapter = adapters[index];
    if (!adapter.lacks.empty()) {
        throw DeviceError("{} lacks {}. Update its driver, or use --graphics model.",
                          adapter.info.provenance.device, adapter.lacks);
    }
    return std::make_shared<const vk::Gpu>(instance, adapter);
}

}  // namespace

std::vector<VulkanListing> list_vulkan_devices() {
    std::vector<VulkanListing> listings;
    for (const vk::Adapter& adapter : vk::Instance().adapters()) {
        listings.push_back(
            {adapter.info, static_cast<int>(adapter.subgroups.subgroupSize), adapter.lacks, adapter.luid});
    }
    return listings;
}

std::unique_ptr<DrawRunner> open_vulkan_draws(int index) {
    return std::make_unique<vk::Draws>(open_gpu(index));
}

std::unique_ptr<KernelDevice> open_vulkan_kernels(int index, const Stopwatch& stopwatch) {
    return std::make_unique<vk::Kernels>(open_gpu(index), stopwatch);
}

}  // namespace wg
