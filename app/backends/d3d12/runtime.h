#pragma once

// Return structs in the way that Microsoft's compiler does, which every d3d12.dll expects.
#define WIDL_EXPLICIT_AGGREGATE_RETURNS
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifdef _WIN32
#include <d3d12.h>
#undef DrawState  // a macro of windows.h, and a struct of ours
#else
#include <vkd3d_windows.h>
// Must be included after the Windows types that it uses.
#include <vkd3d_d3d12.h>
#endif

#include <functional>
#include <memory>
#include <vector>

#include "requests/sources.h"

// Everything that differs between Windows and vkd3d. See runtime_windows.cpp and runtime_vkd3d.cpp.
namespace wg::d3d {

// A COM object that is released with its last copy.
template <class Interface>
using Com = std::shared_ptr<Interface>;

// Throws DeviceLost if the call failed.
void check(HRESULT result, std::string_view doing);

// `make` must return a COM object through the pointer passed to it.
template <class Interface, class Make>
Com<Interface> created(std::string_view doing, const Make& make) {
    Interface* object = nullptr;
    check(make(reinterpret_cast<void**>(&object)), doing);
    return {object, [](Interface* owned) { owned->Release(); }};
}

struct Runtime {
    Com<ID3D12Device> device;
    Provenance provenance;
    std::function<HRESULT(const D3D12_ROOT_SIGNATURE_DESC*, D3D_ROOT_SIGNATURE_VERSION, ID3DBlob**,
                          ID3DBlob**)>
        serialize;
    double tick_ms = 0;  // the length of a timestamp tick; 0 to ask the queue
};

// Throws DeviceError, saying what to install. `vulkan_luid` is as for choose_adapter().
Runtime open_runtime(uint64_t vulkan_luid);

// The name and the driver of each GPU that Windows has. vkd3d has no such list.
std::vector<std::string> adapter_lines();

// Returns when the fence has reached the value, or the device is lost.
void wait_for(ID3D12Fence& fence, uint64_t value);

// Returns the DXBC of a shader variant. Throws Missed if the variant is not available.
std::string bytecode_of(const Sources& sources, const std::string& file, const char* profile,
                        const Defines& defines);
// Loads precompiled DXBC from shaders/dxbc, for systems without Microsoft's compiler.
std::string generated_bytecode(const Sources& sources, const std::string& file, const Defines& defines);

}  // namespace wg::d3d
