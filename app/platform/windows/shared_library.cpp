#include "platform/shared_library.h"

#include "core/error.h"
#include "core/paths.h"
#include "platform/windows/win32.h"

namespace wg {
namespace {

// Neither the DLL nor what it depends on may come from the current folder, which may hold anyone's files.
HMODULE load_module(const std::filesystem::path& name) {
    // This folder takes the current one's place, for what the DLL loads later by itself.
    SetDllDirectoryW(file_of(nullptr).parent_path().c_str());
    if (!name.has_parent_path())
        return LoadLibraryExW(name.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return LoadLibraryExW(full_path(name).make_preferred().c_str(), nullptr,
                          LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
}

}  // namespace

std::optional<SharedLibrary> SharedLibrary::open(const std::vector<std::string>& candidates) {
    for (const std::string& name : candidates) {
        // Otherwise Windows would show a box for a damaged DLL, and wait for a click.
        DWORD mode = 0;
        SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
        HMODULE module = load_module(widened(name));
        SetThreadErrorMode(mode, nullptr);
        if (module != nullptr) return SharedLibrary(module, name);
    }
    return std::nullopt;
}

std::filesystem::path SharedLibrary::file() const {
    return file_of(static_cast<HMODULE>(handle_));
}

void* SharedLibrary::address_of(const char* symbol) const {
    const FARPROC address = GetProcAddress(static_cast<HMODULE>(handle_), symbol);
    if (address == nullptr)
        throw DeviceError("{} has no function {}. Install a newer version.", name_, symbol);
    return reinterpret_cast<void*>(address);
}

}  // namespace wg
