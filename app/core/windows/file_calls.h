#pragma once

#include <windows.h>

#include <filesystem>
#include <functional>
#include <memory>

namespace wg {

using FileHandle = std::unique_ptr<void, decltype(&CloseHandle)>;
constexpr DWORD share_everything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Throws the last error as a std::system_error, whose message is UTF-8.
void check_call(bool succeeded);

// Editors, virus scanners and synchronising programs hold a file for a moment after it changes. This repeats
// a call that fails with `busy`, or with a sharing violation, for up to a second.
bool succeeds_soon(const std::function<bool()>& call, DWORD busy = ERROR_SHARING_VIOLATION);

// Throws std::system_error.
FileHandle open_handle(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD disposition);

}  // namespace wg
