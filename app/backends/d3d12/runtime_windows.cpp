// This is the one file in the build that defines the interfaces' GUIDs.
#define INITGUID
#include "backends/d3d12/runtime.h"
// Must be included after runtime.h, which controls what they declare.
#include <d3dcompiler.h>
#include <dxgi1_6.h>
#include <vulkan/vulkan_core.h>

#include <bit>

#include "backends/d3d12/adapter_choice.h"
#include "core/error.h"
#include "platform/shared_library.h"
#include "platform/windows/win32.h"

namespace wg::d3d {
namespace {

SharedLibrary library_named(const std::string& name) {
    const auto library = SharedLibrary::open({name});
    if (!library) throw DeviceError("Direct3D 12 needs {}, which comes with Windows 10 and later.", name);
    return *library;
}

// Wine marks its own libraries just after their DOS header.
bool is_wines(const wchar_t* library) {
    const auto* start =
        reinterpret_cast<const char*>(LoadLibraryExW(library, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS));
    return start != nullptr && std::string_view(start + sizeof(IMAGE_DOS_HEADER), 4) == "Wine";
}

// Wine's DXGI reports a false GPU name, so this asks Vulkan, which does the real drawing.
void describe_under_wine(Runtime& runtime, const DXGI_ADAPTER_DESC1& adapter) {
    // Keep this loaded, because Wine 8 would otherwise unload it before its own last call into it.
    const SharedLibrary vulkan = library_named("winevulkan.dll");
    const VkInstanceCreateInfo wanted{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    VkInstance instance = VK_NULL_HANDLE;
    std::array<VkPhysicalDevice, 16> devices{};
    uint32_t count = devices.size();
    if (vulkan.function<decltype(vkCreateInstance)>("vkCreateInstance")(&wanted, nullptr, &instance) !=
            VK_SUCCESS ||
        vulkan.function<decltype(vkEnumeratePhysicalDevices)>("vkEnumeratePhysicalDevices")(
            instance, &count, devices.data()) < 0)
        throw DeviceError("Wine's Direct3D 12 needs a Vulkan driver.");
    // Choose as Wine does: the device with the adapter's vendor and device IDs, or else the first.
    for (uint32_t i = 0; i < count; ++i) {
        VkPhysicalDeviceProperties properties;
        vulkan.function<decltype(vkGetPhysicalDeviceProperties)>("vkGetPhysicalDeviceProperties")(
            devices[i], &properties);
        const bool matches =
            properties.vendorID == adapter.VendorId && properties.deviceID == adapter.DeviceId;
        if (i > 0 && !matches) continue;
        runtime.provenance = {
            .source = Source::measured,
            .device = properties.deviceName,
            .driver = std::string("Wine ") +
                      library_named("ntdll.dll").function<const char*()>("wine_get_version")(),
            .on_cpu = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
            .api = "Direct3D 12 through vkd3d"};
        runtime.tick_ms = properties.limits.timestampPeriod * 1e-6;
        if (matches) break;
    }
    vulkan.function<decltype(vkDestroyInstance)>("vkDestroyInstance")(instance, nullptr);
}

// The fastest comes first on Windows 10 version 1803 and later. Before that, the one that drives the main
// display does, and on a laptop with two GPUs it is the slower one.
std::vector<Com<IDXGIAdapter1>> list_adapters() {
    const auto factory = created<IDXGIFactory1>("starting DXGI", [](void** made) {
        return library_named("dxgi.dll")
            .function<decltype(CreateDXGIFactory1)>("CreateDXGIFactory1")(IID_IDXGIFactory1, made);
    });
    IDXGIFactory6* newer = nullptr;
    factory->QueryInterface(IID_IDXGIFactory6, reinterpret_cast<void**>(&newer));
    std::vector<Com<IDXGIAdapter1>> adapters;
    for (UINT index = 0;; ++index) {
        IDXGIAdapter1* adapter = nullptr;
        if (FAILED(newer != nullptr ? newer->EnumAdapterByGpuPreference(
                                          index, DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE, IID_IDXGIAdapter1,
                                          reinterpret_cast<void**>(&adapter))
                                    : factory->EnumAdapters1(index, &adapter)))
            break;
        adapters.emplace_back(adapter, [](IDXGIAdapter1* owned) { owned->Release(); });
    }
    if (newer != nullptr) newer->Release();
    if (adapters.empty()) throw DeviceError("Direct3D 12 found no GPU. Install your GPU's driver.");
    return adapters;
}

DXGI_ADAPTER_DESC1 description_of(IDXGIAdapter1& adapter) {
    DXGI_ADAPTER_DESC1 description{};
    check(adapter.GetDesc1(&description), "naming the GPU");
    return description;
}

// With no driver installed, Microsoft's software renderer drives the display, and then lacks the flag.
bool is_software(const DXGI_ADAPTER_DESC1& adapter) {
    return (adapter.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) != 0 ||
           (adapter.VendorId == 0x1414 && adapter.DeviceId == 0x8C);
}

// As Device Manager shows it: "32.0.15.6094".
std::string driver_version(IDXGIAdapter1& adapter) {
    LARGE_INTEGER version{};
    if (FAILED(adapter.CheckInterfaceSupport(IID_IDXGIDevice, &version))) return "";
    return fmt::format("{}.{}.{}.{}", HIWORD(version.HighPart), LOWORD(version.HighPart),
                       HIWORD(version.LowPart), LOWORD(version.LowPart));
}

class SourceIncluder final : public ID3DInclude {
public:
    explicit SourceIncluder(const Sources& sources) : sources_(sources) {}

    HRESULT STDMETHODCALLTYPE Open(D3D_INCLUDE_TYPE /*type*/, const char* name, const void* /*from*/,
                                   const void** text, UINT* bytes) noexcept override {
        const auto found = sources_.find(name);
        if (found == sources_.end()) return E_FAIL;
        *text = found->second.data();
        *bytes = found->second.size();
        return S_OK;
    }

    HRESULT STDMETHODCALLTYPE Close(const void* /*text*/) noexcept override { return S_OK; }

private:
    const Sources& sources_;
};

// Returns the blob's bytes and releases it. The blob may be null.
std::string taken_from(ID3DBlob* blob) {
    if (blob == nullptr) return "";
    std::string bytes(static_cast<const char*>(blob->GetBufferPointer()), blob->GetBufferSize());
    blob->Release();
    return bytes;
}

}  // namespace

std::vector<std::string> adapter_lines() {
    std::vector<std::string> lines;
    for (const Com<IDXGIAdapter1>& each : list_adapters()) {
        const DXGI_ADAPTER_DESC1 told = description_of(*each);
        lines.push_back(fmt::format("{} ({:04x}:{:04x}), {} MiB, driver {}", narrowed(told.Description),
                                    told.VendorId, told.DeviceId, told.DedicatedVideoMemory >> 20,
                                    driver_version(*each)));
    }
    return lines;
}

// With no event, the call itself waits. Polling would be slow, because a sleep lasts up to 16 ms.
void wait_for(ID3D12Fence& fence, uint64_t value) {
    check(fence.SetEventOnCompletion(value, nullptr), "waiting for the GPU");
}

Runtime open_runtime(uint64_t vulkan_luid) {
    const SharedLibrary d3d12 = library_named("d3d12.dll");
    const auto create = d3d12.function<decltype(D3D12CreateDevice)>("D3D12CreateDevice");
    const std::vector<Com<IDXGIAdapter1>> adapters = list_adapters();
    std::vector<AdapterFacts> facts;
    for (const Com<IDXGIAdapter1>& each : adapters) {
        const DXGI_ADAPTER_DESC1 told = description_of(*each);
        // With nowhere to put the device, the call only says whether it could make one.
        facts.push_back({std::bit_cast<uint64_t>(told.AdapterLuid), told.VendorId, is_software(told),
                         SUCCEEDED(create(each.get(), D3D_FEATURE_LEVEL_11_0, IID_ID3D12Device, nullptr))});
    }
    IDXGIAdapter1& adapter = *adapters[choose_adapter(facts, vulkan_luid)];
    const DXGI_ADAPTER_DESC1 description = description_of(adapter);
    Runtime runtime{
        .device = created<ID3D12Device>(
            "opening the device",
            [&](void** made) { return create(&adapter, D3D_FEATURE_LEVEL_11_0, IID_ID3D12Device, made); }),
        .provenance = {.source = Source::measured,
                       .device = narrowed(description.Description),
                       .driver = driver_version(adapter),
                       .on_cpu = is_software(description),
                       .api = "Direct3D 12"},
        .serialize = d3d12.function<decltype(D3D12SerializeRootSignature)>("D3D12SerializeRootSignature")};
    if (is_wines(L"d3d12.dll")) describe_under_wine(runtime, description);
    return runtime;
}

std::string bytecode_of(const Sources& sources, const std::string& file, const char* profile,
                        const Defines& defines) {
    // Wine's own compiler supports too little of HLSL.
    if (is_wines(L"d3dcompiler_47.dll")) return generated_bytecode(sources, file, defines);
    std::vector<D3D_SHADER_MACRO> macros;
    macros.reserve(defines.size() + 1);
    for (const auto& [name, value] : defines) macros.push_back({name.c_str(), value.c_str()});
    macros.push_back({});
    const std::string& text = sources.at(file);
    SourceIncluder includer(sources);
    ID3DBlob* code = nullptr;
    ID3DBlob* log = nullptr;
    const HRESULT result = library_named("d3dcompiler_47.dll")
                               .function<decltype(D3DCompile)>("D3DCompile")(
                                   text.data(), text.size(), file.c_str(), macros.data(), &includer, "main",
                                   profile, 0, 0, &code, &log);
    const std::string messages = taken_from(log);
    if (FAILED(result)) throw CompileError("{} does not compile:\n{}", file, messages.c_str());
    return taken_from(code);
}

}  // namespace wg::d3d
