#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Use these in place of std::filesystem's own. On Windows, those take \\server\share for a folder on the
// current drive.
namespace wg {

constexpr bool has_windows_paths = std::filesystem::path::preferred_separator == '\\';

// The name of the file server that Windows would contact for this path, in lower case. Empty if there is
// none, and on other systems.
std::string server_of(const std::filesystem::path& path);
bool is_full_path(const std::filesystem::path& path);

// Without "." and "..". It does not look at the disk.
std::filesystem::path normal_path(const std::filesystem::path& path);
std::filesystem::path full_path(const std::filesystem::path& path);
// What `name` means to someone who is in `folder`.
std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& name);
// The way from `folder` to `file`, with / between folders, as documents store it. A file on another drive
// gets its full path.
std::string relative_name(const std::filesystem::path& file, const std::filesystem::path& folder);

// Says why Windows forbids this name for a file or folder. Empty if it is allowed.
std::string windows_name_fault(std::string_view name);
// Changes a name that Warpglass has made up, if Windows forbids it and this is Windows.
std::string allowed_file_name(std::string name);

}  // namespace wg
