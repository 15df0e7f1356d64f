#include "core/disk.h"

#include <windows.h>

#include <io.h>

#include <algorithm>
#include <memory>
#include <system_error>

#include "core/error.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

using File = std::unique_ptr<void, decltype(&CloseHandle)>;

void check(bool succeeded) {
    if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

File opened(const fs::path& path, DWORD disposition) {
    HANDLE handle = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, disposition,
                                FILE_ATTRIBUTE_NORMAL, nullptr);
    check(handle != INVALID_HANDLE_VALUE);
    return {handle, CloseHandle};
}

void write_synced(const File& file, std::string_view bytes) {
    while (!bytes.empty()) {
        DWORD written = 0;
        const auto size = static_cast<DWORD>(std::min<size_t>(bytes.size(), size_t{1} << 30));
        check(WriteFile(file.get(), bytes.data(), size, &written, nullptr) != FALSE);
        bytes.remove_prefix(written);
    }
    if (GetFileType(file.get()) != FILE_TYPE_DISK) return;
    check(SetEndOfFile(file.get()) != FALSE && FlushFileBuffers(file.get()) != FALSE);
}

// Overwrites in place. If that fails, `copy` is kept.
void overwrite(const fs::path& path, std::string_view bytes, const fs::path& copy) {
    const File file = opened(path, OPEN_EXISTING);
    try {
        write_synced(file, bytes);
    } catch (const std::system_error& error) {
        throw DeviceError("Cannot write '{}': {}. Its new contents are kept in '{}'.", path.string(),
                          error.code().message(), copy.string());
    }
}

bool has_other_links(const fs::path& path) {
    BY_HANDLE_FILE_INFORMATION facts{};
    return GetFileInformationByHandle(opened(path, OPEN_EXISTING).get(), &facts) != FALSE &&
           facts.nNumberOfLinks > 1;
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
        if (replaces && has_other_links(path)) {
            overwrite(path, bytes, temporary);
            DeleteFileW(temporary.c_str());
        } else if (!replaces ||
                   ReplaceFileW(path.c_str(), temporary.c_str(), nullptr, 0, nullptr, nullptr) == FALSE) {
            // ReplaceFileW keeps the old file's access rights, but it can fail when a plain move works.
            const DWORD flags = if_exists == IfExists::replace ? MOVEFILE_REPLACE_EXISTING : 0;
            check(MoveFileExW(temporary.c_str(), path.c_str(), flags | MOVEFILE_WRITE_THROUGH) != FALSE);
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
