#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wg {

// `what` names the file's role in errors: "model", "recording". A larger file is refused unread.
std::string read_file(const std::filesystem::path& path, std::string_view what, size_t most_megabytes = 16);

// Fails early, so that a typing mistake does not cost a long measurement.
void require_writable(const std::filesystem::path& path);

// All or nothing: a failed write leaves an existing file as it was.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// "stem.ext", else "stem-2.ext" and so on: a name in the working folder that overwrites nothing.
std::filesystem::path unused_file_name(std::string_view stem, std::string_view extension);

// Made just before a file is read, to tell later whether it has been saved, created or removed since.
struct WatchedFile {
    explicit WatchedFile(std::filesystem::path watched);

    std::filesystem::path path;
    std::filesystem::file_time_type saved;
    uintmax_t bytes;

    bool operator==(const WatchedFile&) const = default;
};

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);
std::string lower_case_extension(const std::filesystem::path& path);

}  // namespace wg
