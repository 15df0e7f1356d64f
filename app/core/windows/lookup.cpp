#include "core/lookup.h"

#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <chrono>
#include <string>
#include <system_error>

#include "core/paths.h"
#include "core/unicode.h"
#include "core/windows/file_calls.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

// It asks for no access, so it is granted whoever has the file open. Null if there is no such file or folder.
FileHandle handle_for_facts(const fs::path& path) {
    HANDLE handle = CreateFileW(path.c_str(), 0, share_everything, nullptr, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

// Empty if there is no such file, or its drive cannot tell.
fs::path final_path(const fs::path& path) {
    const FileHandle file = handle_for_facts(path);
    if (!file) return {};
    std::wstring name(UNICODE_STRING_MAX_CHARS + 1, L'\0');
    name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0));
    constexpr std::wstring_view on_server = LR"(\\?\UNC\)";
    constexpr std::wstring_view on_drive = LR"(\\?\)";
    if (name.starts_with(on_server)) return LR"(\\)" + name.substr(on_server.size());
    return name.starts_with(on_drive) ? name.substr(on_drive.size()) : name;
}

template <class Facts>
FileStamp stamp_in(const Facts& facts) {
    using Ticks = std::chrono::duration<int64_t, std::ratio<1, 10'000'000>>;
    constexpr std::chrono::sys_days epoch = std::chrono::year(1601) / 1 / 1;
    const auto joined = [](DWORD high, DWORD low) { return uint64_t{high} << 32 | low; };
    const Ticks ticks(joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime));
    return {std::chrono::file_clock::from_sys(epoch + ticks),
            joined(facts.nFileSizeHigh, facts.nFileSizeLow)};
}

}  // namespace

fs::path path_of_bytes(std::string_view name) {
    if (is_utf8(name)) return name;
    // Not CP_ACP, which the program's manifest makes UTF-8.
    DWORD page = CP_ACP;
    GetLocaleInfoEx(LOCALE_NAME_SYSTEM_DEFAULT, LOCALE_IDEFAULTANSICODEPAGE | LOCALE_RETURN_NUMBER,
                    reinterpret_cast<wchar_t*>(&page), sizeof page / sizeof(wchar_t));
    std::wstring wide(name.size(), L'\0');
    const auto size = static_cast<int>(name.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its size is passed too
    wide.resize(MultiByteToWideChar(page, 0, name.data(), size, wide.data(), size));
    return wide;
}

// This compiler's fs::canonical() follows no links, and keeps the spelling that it is given.
fs::path real_path(const fs::path& path) {
    const fs::path full = full_path(path);
    if (fs::path real = final_path(full); !real.empty()) return real;
    const fs::path parent = full.parent_path();
    return full.has_relative_path() && is_full_path(parent) ? real_path(parent) / full.filename() : full;
}

fs::path identifying_path(const fs::path& path) {
    return real_path(path);
}

// This compiler's fs::last_write_time() has only whole seconds.
FileStamp stamp_of(const fs::path& path) {
    // An open handle would stop an editor from replacing the file, so only a link is opened.
    WIN32_FILE_ATTRIBUTE_DATA facts{};
    if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &facts) == FALSE) return {};
    if ((facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return stamp_in(facts);
    BY_HANDLE_FILE_INFORMATION target{};
    const FileHandle file = handle_for_facts(path);
    return file && GetFileInformationByHandle(file.get(), &target) != FALSE ? stamp_in(target) : FileStamp();
}

OpenFile open_to_read(const fs::path& path) {
    FileHandle handle = open_handle(path, GENERIC_READ, share_everything, OPEN_EXISTING);
    const int descriptor =
        _open_osfhandle(reinterpret_cast<intptr_t>(handle.get()), _O_RDONLY | _O_NOINHERIT);
    if (descriptor < 0) throw std::system_error(errno, std::generic_category());
    handle.release();  // NOLINT(bugprone-unused-return-value): the descriptor owns it now
    OpenFile file(_fdopen(descriptor, "rb"));
    if (file) return file;
    _close(descriptor);
    throw std::system_error(std::make_error_code(std::errc::too_many_files_open));
}

}  // namespace wg
