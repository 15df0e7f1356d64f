#include "platform/shared_library.h"

#include "core/error.h"
#include "platform/windows/win32.h"

namespace wg {

std::optional<SharedLibrary> SharedLibrary::open(const std::vector<std::string>& candidates) {
    for (const std::string& name : candidates) {
        if (HMODULE module = LoadLibraryW(widened(name).c_str())) return SharedLibrary(module, name);
    }
    return std::nullopt;
}

std::filesystem::path SharedLibrary::folder() const {
    return file_of(static_cast<HMODULE>(handle_)).parent_path();
}

void* SharedLibrary::address_of(const char* symbol) const {
    const FARPROC address = GetProcAddress(static_cast<HMODULE>(handle_), symbol);
    if (address == nullptr)
        throw DeviceError("{} has no function {}. Install a newer version.", name_, symbol);
    return reinterpret_cast<void*>(address);
}

}  // namespace wg
