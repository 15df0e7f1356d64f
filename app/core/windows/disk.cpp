#include "core/disk.h"

#include <windows.h>

#include <io.h>

#include <algorithm>
#include <system_error>

#include "core/error.h"
#include "core/windows/file_calls.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

FileHandle opened(const fs::path& path, DWORD disposition) {
    return open_handle(path, GENERIC_WRITE, FILE_SHARE_READ, disposition);
}

void write_synced(const FileHandle& file, std::string_view bytes) {
    while (!bytes.empty()) {
        DWORD written = 0;
        const auto size = static_cast<DWORD>(std::min<size_t>(bytes.size(), size_t{1} << 30));
        check_call(WriteFile(file.get(), bytes.data(), size, &written, nullptr) != FALSE);
        bytes.remove_prefix(written);
    }
    if (GetFileType(file.get()) != FILE_TYPE_DISK) return;
    check_call(SetEndOfFile(file.get()) != FALSE);
    // Some file systems cannot sync, and say so.
    check_call(FlushFileBuffers(file.get()) != FALSE || GetLastError() == ERROR_INVALID_FUNCTION ||
               GetLastError() == ERROR_NOT_SUPPORTED);
}

// Overwrites in place. If that fails, `copy` is kept.
void overwrite(const fs::path& path, std::string_view bytes, const fs::path& copy) {
    const FileHandle file = opened(path, OPEN_EXISTING);
    try {
        write_synced(file, bytes);
    } catch (const std::system_error& error) {
        throw DeviceError("Cannot write '{}': {}. Its new contents are kept in '{}'.", path.string(),
                          error.code().message(), copy.string());
    }
}

// Replacing a symbolic link, or one of several hard links, would leave the other names with the old contents.
bool is_linked(const fs::path& path) {
    BY_HANDLE_FILE_INFORMATION facts{};
    check_call(GetFileInformationByHandle(opened(path, OPEN_EXISTING).get(), &facts) != FALSE);
    return facts.nNumberOfLinks > 1 || (GetFileAttributesW(path.c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

void move_file(const fs::path& from, const fs::path& to, IfExists if_exists) {
    const DWORD flags =
        MOVEFILE_WRITE_THROUGH | (if_exists == IfExists::replace ? MOVEFILE_REPLACE_EXISTING : 0);
    // Access is denied while any program has `to` open.
    check_call(succeeds_soon([&] { return MoveFileExW(from.c_str(), to.c_str(), flags) != FALSE; },
                             ERROR_ACCESS_DENIED));
}

HANDLE mutex_of(intptr_t number) {
    return reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr): a handle is no address
}

}  // namespace

void store_file(const fs::path& path, const fs::path& temporary, std::string_view bytes, IfExists if_exists) {
    std::error_code missing;
    const bool replaces = if_exists == IfExists::replace && fs::exists(path, missing);
    if (replaces && !fs::is_regular_file(path, missing))
        return write_synced(opened(path, OPEN_EXISTING), bytes);
    try {
        write_synced(opened(temporary, CREATE_NEW), bytes);
        if (replaces && is_linked(path)) {
            overwrite(path, bytes, temporary);
            DeleteFileW(temporary.c_str());
        } else if (!replaces ||
                   ReplaceFileW(path.c_str(), temporary.c_str(), nullptr, 0, nullptr, nullptr) == FALSE) {
            // ReplaceFileW keeps the old file's access rights, but it can fail when a plain move works.
            move_file(temporary, path, if_exists);
        }
    } catch (const std::system_error&) {
        // Keep the temporary file if it is now the only copy.
        if (!replaces || fs::exists(path, missing)) DeleteFileW(temporary.c_str());
        throw;
    }
}

bool may_write(const fs::path& path) {
    constexpr int write_permission = 2;
    return _waccess(path.c_str(), write_permission) == 0;
}

// Windows cannot lock a folder, so all folders share one named mutex.
FolderLock::FolderLock(const fs::path& /*folder*/)
    : handle_(reinterpret_cast<intptr_t>(CreateMutexW(nullptr, FALSE, L"Local\\WarpglassFiles"))) {
    if (handle_ != 0) WaitForSingleObject(mutex_of(handle_), 2000);
}

FolderLock::~FolderLock() {
    if (handle_ == 0) return;
    ReleaseMutex(mutex_of(handle_));
    CloseHandle(mutex_of(handle_));
}

}  // namespace wg
