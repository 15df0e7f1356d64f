#include "backends/vulkan/instance.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <span>

#include "backends/vulkan/loader.h"
#include "platform/system.h"

namespace wg::vk {
namespace {

std::atomic<int> validation_messages = 0;

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    ++validation_messages;
    fmt::print(stderr, "[vulkan-validation] {}\n", data->pMessage);
    return VK_FALSE;
}

Owned<VkDebugUtilsMessengerEXT> create_messenger(VkInstance instance) {
    const auto make = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
    const VkDebugUtilsMessengerCreateInfoEXT info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = report};
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    check(make(instance, &info, nullptr, &messenger), "starting validation");
    return {messenger, [=](VkDebugUtilsMessengerEXT owned) { destroy(instance, owned, nullptr); }};
}

std::string what_it_lacks(const Adapter& adapter) {
    constexpr VkSubgroupFeatureFlags operations =
        VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_QUAD_BIT;
    if (adapter.properties.apiVersion < VK_API_VERSION_1_3) return "Vulkan 1.3";
    if (adapter.features.fragmentStoresAndAtomics == VK_FALSE) return "stores from fragment shaders";
    if (adapter.features.geometryShader == VK_FALSE) return "triangle IDs in fragment shaders";
    if (!adapter.has_subgroups_in(VK_SHADER_STAGE_FRAGMENT_BIT) ||
        (adapter.subgroups.supportedOperations & operations) != operations) {
        return "subgroup ballot and quad operations in fragment shaders";
    }
    return {};
}

void read_properties(Adapter& adapter) {
    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV sms{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV};
    VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    if (adapter.has_extension(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME)) driver.pNext = &sms;
    VkPhysicalDeviceSubgroupSizeControlProperties widths{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES, &driver};
    VkPhysicalDeviceIDProperties ids{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES, &widths};
    adapter.subgroups = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, &ids};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &adapter.subgroups};
    vkGetPhysicalDeviceProperties2(adapter.handle, &all);
    adapter.subgroups.pNext = nullptr;
    adapter.properties = all.properties;
    if (ids.deviceLUIDValid == VK_TRUE) adapter.luid = std::bit_cast<uint64_t>(ids.deviceLUID);
    adapter.can_pin_compute_width = (widths.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0;
    adapter.info.provenance = {.source = Source::measured,
                               .device = all.properties.deviceName,
                               .driver = driver.driverInfo,
                               .on_cpu = all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU};
    adapter.info.sm_count = static_cast<int>(sms.shaderSMCount);

    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(adapter.handle, &memory);
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) == 0) continue;
        adapter.info.memory_bytes = std::max<uint64_t>(adapter.info.memory_bytes, heap.size);
    }
}

Adapter examine(VkPhysicalDevice handle) {
    Adapter adapter{.handle = handle};
    for (const auto& extension :
         enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, handle, nullptr)) {
        adapter.extensions.emplace_back(extension.extensionName);
    }
    read_properties(adapter);
    vkGetPhysicalDeviceFeatures(handle, &adapter.features);
    adapter.lacks = what_it_lacks(adapter);

    const auto families =
        enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, handle);
    const auto family = std::ranges::find_if(families, [](const VkQueueFamilyProperties& each) {
        return (each.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0 &&
               (each.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0;
    });
    if (family == families.end()) {
        adapter.lacks = "a graphics queue";
    } else {
        adapter.queue_family = family - families.begin();
        adapter.timestamp_bits = family->timestampValidBits;
    }
    return adapter;
}

// Greater is better. Among software drivers the newest wins, because old lavapipes miscount invocations.
auto merit(const Adapter& adapter) {
    const bool on_cpu = adapter.info.provenance.on_cpu;
    return std::tuple(adapter.lacks.empty(), !on_cpu, adapter.info.sm_count > 0,
                      adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                      on_cpu ? adapter.properties.apiVersion : 0);
}

}  // namespace

bool Adapter::has_extension(std::string_view name) const {
    return std::ranges::find(extensions, name) != extensions.end();
}

Instance::Instance(std::vector<const char*> extensions) {
    require_loader();
    const bool validate = environment_variable("WARPGLASS_VALIDATE").has_value();
    if (validate) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const VkBool32 yes = VK_TRUE;
    const std::array settings{
        VkLayerSettingEXT{layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &yes},
        VkLayerSettingEXT{layer, "syncval_shader_accesses_heuristic", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1,
                          &yes}};
    const VkLayerSettingsCreateInfoEXT layer_settings{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                                      nullptr, settings.size(), settings.data()};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pApplicationName = "Warpglass",
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validate ? &layer_settings : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validate ? 1U : 0U,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance = VK_NULL_HANDLE;
    check(vkCreateInstance(&info, nullptr, &instance), "starting");
    instance_ = {instance, [](VkInstance owned) { vkDestroyInstance(owned, nullptr); }};
    // Never destroy the first instance, so that the drivers stay loaded. NVIDIA's driver fails to load after
    // it has been unloaded a few times.
    [[maybe_unused]] static const auto* const first = new Owned<VkInstance>(instance_);
    if (validate) messenger_ = create_messenger(instance);
}

std::vector<Adapter> Instance::adapters() const {
    std::vector<Adapter> found;
    for (VkPhysicalDevice device : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, handle())) {
        found.push_back(examine(device));
    }
    std::ranges::stable_sort(found, std::greater(), merit);
    return found;
}

int validation_message_count() {
    return validation_messages;
}

}  // namespace wg::vk
