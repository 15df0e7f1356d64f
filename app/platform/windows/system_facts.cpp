#include "platform/system_facts.h"

#include <fmt/format.h>

#include <array>
#include <optional>

#include "platform/shared_library.h"
#include "platform/windows/win32.h"

namespace wg {
namespace {

std::optional<DWORD> machine_number(const wchar_t* key, const wchar_t* name) {
    DWORD value = 0;
    DWORD bytes = sizeof value;
    if (RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_DWORD, nullptr, &value, &bytes) !=
        ERROR_SUCCESS)
        return std::nullopt;
    return value;
}

}  // namespace

std::string operating_system() {
    constexpr const wchar_t* key = L"SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion";
    constexpr DWORD first_of_windows_11 = 22000;  // it still calls itself version 10
    const SharedLibrary ntdll = SharedLibrary::open({"ntdll.dll"}).value();
    // Unlike GetVersionEx, this never pretends to be an older version.
    OSVERSIONINFOW version{.dwOSVersionInfoSize = sizeof version};
    ntdll.function<LONG(OSVERSIONINFOW*)>("RtlGetVersion")(&version);
    std::string text =
        fmt::format("Windows {}", version.dwBuildNumber >= first_of_windows_11 ? 11 : version.dwMajorVersion);
    std::array<wchar_t, 32> release{};
    DWORD bytes = sizeof release;
    if (RegGetValueW(HKEY_LOCAL_MACHINE, key, L"DisplayVersion", RRF_RT_REG_SZ, nullptr, release.data(),
                     &bytes) == ERROR_SUCCESS)
        text += " " + narrowed(release.data());
    text += fmt::format(", build {}", version.dwBuildNumber);
    if (const auto update = machine_number(key, L"UBR")) text += fmt::format(".{}", *update);
    if (GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr)
        text += fmt::format(", as imitated by Wine {}", ntdll.function<const char*()>("wine_get_version")());
    return text;
}

std::string gpu_time_limit() {
    constexpr const wchar_t* key = L"SYSTEM\\CurrentControlSet\\Control\\GraphicsDrivers";
    if (machine_number(key, L"TdrLevel") == 0U) return "none (TdrLevel is 0)";
    const std::optional<DWORD> delay = machine_number(key, L"TdrDelay");
    return delay ? fmt::format("{} s (TdrDelay)", *delay) : "2 s (TdrDelay is not set)";
}

}  // namespace wg
