#include "platform/shared_library.h"

#include <dlfcn.h>
#include <link.h>

#include "core/error.h"

namespace wg {

std::optional<SharedLibrary> SharedLibrary::open(const std::vector<std::string>& candidates) {
    for (const std::string& name : candidates) {
        if (void* handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) return SharedLibrary(handle, name);
    }
    return std::nullopt;
}

std::filesystem::path SharedLibrary::file() const {
    const link_map* loaded = nullptr;
    if (dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) != 0) return {};
    return std::filesystem::path(loaded->l_name).lexically_normal();
}

void* SharedLibrary::address_of(const char* symbol) const {
    void* address = dlsym(handle_, symbol);
    if (address == nullptr)
        throw DeviceError("{} has no function {}. Install a newer version.", name_, symbol);
    return address;
}

}  // namespace wg
