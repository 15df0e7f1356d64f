// This is the one file in the build that defines the interfaces' GUIDs.
#define INITGUID
#include "backends/d3d12/runtime.h"
// Must be included after runtime.h, which controls what it declares.
#include <vkd3d.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "core/error.h"
#include "platform/shared_library.h"

namespace wg::d3d {
namespace {

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    return properties;
}

// vkd3d would choose the first software driver, and old versions of lavapipe miscount invocations.
VkPhysicalDevice best_device(VkInstance instance) {
    uint32_t count = 0;
    vkEnumeratePhysicalDevices(instance, &count, nullptr);
    std::vector<VkPhysicalDevice> devices(count);
    vkEnumeratePhysicalDevices(instance, &count, devices.data());
    if (devices.empty())
        throw DeviceError("vkd3d found no Vulkan device. Install your GPU's driver, or Mesa's lavapipe.");
    return std::ranges::max(devices, {}, [](VkPhysicalDevice device) {
        const VkPhysicalDeviceProperties each = properties_of(device);
        return std::tuple(each.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU,
                          each.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, each.apiVersion);
    });
}

}  // namespace

std::vector<std::string> adapter_lines() {
    return {};
}

// vkd3d 1.2 cannot wait without an event of its own kind.
void wait_for(ID3D12Fence& fence, uint64_t value) {
    while (fence.GetCompletedValue() < value) std::this_thread::sleep_for(std::chrono::microseconds(50));
}

Runtime open_runtime(uint64_t /*vulkan_luid*/) {
    setenv("VKD3D_DEBUG", "err", 0);  // otherwise vkd3d logs every unimplemented feature
    const auto library = SharedLibrary::open({"libvkd3d.so.1"});
    if (!library)
        throw DeviceError(
            "Direct3D 12 needs vkd3d, and libvkd3d.so.1 was not found. On Debian and Ubuntu the package is "
            "libvkd3d1.");
    const vkd3d_instance_create_info wanted{.type = VKD3D_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pfn_signal_event = [](HANDLE /*event*/) { return S_OK; },
                                            .wchar_size = sizeof(WCHAR),
                                            .pfn_vkGetInstanceProcAddr = vkGetInstanceProcAddr};
    vkd3d_instance* instance = nullptr;
    check(library->function<decltype(vkd3d_create_instance)>("vkd3d_create_instance")(&wanted, &instance),
          "starting Vulkan");
    const vkd3d_device_create_info on{
        .type = VKD3D_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .minimum_feature_level = D3D_FEATURE_LEVEL_11_0,
        .instance = instance,
        .vk_physical_device = best_device(library->function<decltype(vkd3d_instance_get_vk_instance)>(
            "vkd3d_instance_get_vk_instance")(instance))};
    const VkPhysicalDeviceProperties properties = properties_of(on.vk_physical_device);
    const auto shader_library = SharedLibrary::open({"libvkd3d-shader.so.1"});
    return {
        .device = created<ID3D12Device>("opening the device",
                                        [&](void** made) {
                                            return library->function<decltype(vkd3d_create_device)>(
                                                "vkd3d_create_device")(&on, IID_ID3D12Device, made);
                                        }),
        .provenance = {.source = Source::measured,
                       .device = properties.deviceName,
                       .driver = shader_library ? shader_library->function<const char*(unsigned*, unsigned*)>(
                                                      "vkd3d_shader_get_version")(nullptr, nullptr)
                                                : "",
                       .on_cpu = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
                       .api = "Direct3D 12 through vkd3d"},
        .serialize =
            library->function<decltype(vkd3d_serialize_root_signature)>("vkd3d_serialize_root_signature"),
        // vkd3d 1.2 returns Vulkan's ticks, but reports a false frequency for them.
        .tick_ms = properties.limits.timestampPeriod * 1e-6};
}

std::string bytecode_of(const Sources& sources, const std::string& file, const char* /*profile*/,
                        const Defines& defines) {
    return generated_bytecode(sources, file, defines);
}

}  // namespace wg::d3d
