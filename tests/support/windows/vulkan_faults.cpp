#include "support/vulkan_faults.h"

#include "platform/windows/win32.h"

namespace wg {

void* real_vulkan_function(const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"vulkan-1.dll"), name));
}

}  // namespace wg
