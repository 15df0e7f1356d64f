#pragma once

#include <windows.h>

#include <filesystem>
#include <string>

#include "platform/stream.h"

// Warpglass uses UTF-8, and the Windows API uses UTF-16.
namespace wg {

inline std::wstring widened(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                    static_cast<int>(wide.size())));
    return wide;
}

inline std::string narrowed(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

// Returns the module's path, or the program's path if `module` is null.
inline std::filesystem::path file_of(HMODULE module) {
    std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
    name.resize(GetModuleFileNameW(module, name.data(), static_cast<DWORD>(name.size())));
    return name;
}

inline HANDLE handle_of(intptr_t number) {
    return reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr): a handle is no address
}

}  // namespace wg
