#include "backends/vulkan/loader.h"

#include "core/error.h"
#include "platform/windows/win32.h"

namespace wg::vk {

// The program's imports from vulkan-1.dll are delayed until their first call. They then use the copy that is
// loaded here, so the working folder is never searched.
void require_loader() {
    static const HMODULE loader = LoadLibraryExW(
        L"vulkan-1.dll", nullptr, LOAD_LIBRARY_SEARCH_APPLICATION_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (loader == nullptr)
        throw DeviceError("No Vulkan driver was found: there is no vulkan-1.dll. {}", driver_advice());
    // A loader exports all the functions of its version, and this one came with 1.3.
    if (GetProcAddress(loader, "vkCmdBeginRendering") == nullptr)
        throw DeviceError("{} is older than Vulkan 1.3. {}", file_of(loader).string(), driver_advice());
}

const char* driver_advice() {
    return "Install the newest driver from your GPU's vendor.";
}

}  // namespace wg::vk
