#include "platform/system.h"

#include <array>

#include "core/text.h"
#include "platform/windows/win32.h"

// Must be included after windows.h.
#include <psapi.h>

namespace wg {
namespace fs = std::filesystem;

fs::path program_folder() {
    static const fs::path folder = file_of(nullptr).parent_path();
    return folder;
}

fs::path program_path(const std::string& name) {
    return program_folder() / widened(name + ".exe");
}

fs::path home_folder() {
    return widened(environment_variable("USERPROFILE").value_or("C:\\"));
}

fs::path config_folder() {
    const std::optional<std::string> roaming = environment_variable("APPDATA");
    return (roaming ? fs::path(widened(*roaming)) : home_folder()) / "Warpglass";
}

std::string processor_name() {
    std::array<wchar_t, 128> name{};
    DWORD bytes = sizeof name;
    const LSTATUS status =
        RegGetValueW(HKEY_LOCAL_MACHINE, L"HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                     L"ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(), &bytes);
    return status == ERROR_SUCCESS ? std::string(trim(narrowed(name.data()))) : "CPU";
}

// The Windows heap has no such setting.
void keep_freed_memory() {}

Usage process_usage() {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    PROCESS_MEMORY_COUNTERS memory{};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    const auto seconds = [](FILETIME time) {
        return (uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime) / 1e7;
    };
    return {seconds(kernel) + seconds(user), memory.PeakWorkingSetSize};
}

bool is_writable_folder(const fs::path& folder) {
    HANDLE opened =
        CreateFileW(folder.c_str(), FILE_ADD_FILE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return opened != INVALID_HANDLE_VALUE && CloseHandle(opened) != FALSE;
}

std::optional<std::string> environment_variable(const char* name) {
    std::wstring value(UNICODE_STRING_MAX_CHARS, L'\0');
    value.resize(
        GetEnvironmentVariableW(widened(name).c_str(), value.data(), static_cast<DWORD>(value.size())));
    return value.empty() ? std::nullopt : std::optional(narrowed(value));
}

}  // namespace wg
