#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

// The system calls that find and open files. Windows has its own version of these.
namespace wg {

// The path that a name in a user's file stands for. Old programs write names that are not UTF-8: Windows
// reads those in its legacy code page, and other systems take the bytes as they are.
std::filesystem::path path_of_bytes(std::string_view name);

// The full path, with links followed, and spelled as on the disk. Its last parts need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);
// The same for each way of typing a file's name, as far as the system ignores the differences.
std::filesystem::path identifying_path(const std::filesystem::path& path);

struct FileStamp {
    std::filesystem::file_time_type saved = std::filesystem::file_time_type::min();
    uintmax_t bytes = UINTMAX_MAX;
};
// As exact as the file system is. A missing file has the default values.
FileStamp stamp_of(const std::filesystem::path& path);

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;
// Throws std::system_error.
OpenFile open_to_read(const std::filesystem::path& path);

}  // namespace wg
