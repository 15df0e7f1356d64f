#include "core/files.h"

#include <cerrno>
#include <fstream>
#include <random>

#include "core/disk.h"
#include "core/error.h"
#include "core/lookup.h"
#include "core/new_file.h"
#include "core/paths.h"
#include "core/text.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

std::string last_system_error() {
    return std::generic_category().message(errno);
}

// NUL is Windows's /dev/null.
bool discards_writes(const fs::path& path) {
    return has_windows_paths && lower_case(path.string()) == "nul";
}

void require_place(const fs::path& path) {
    if (const std::string fault = has_windows_paths ? windows_name_fault(path.filename().string()) : "";
        !fault.empty())
        throw InputError("Cannot write '{}': {}. Choose another name.", path.string(), fault);
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) throw InputError("'{}' is a folder. Name a file.", path.string());
    if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored)) {
        throw InputError("Cannot write '{}': the folder '{}' does not exist. Create it first.", path.string(),
                         path.parent_path().string());
    }
    // Check for a read-only file here, because renaming over it needs only the folder's permission.
    constexpr fs::perms any_write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (const fs::file_status status = fs::status(path, ignored);
        fs::is_regular_file(status) &&
        ((status.permissions() & any_write) == fs::perms::none || !may_write(path)))
        throw DeviceError("Cannot write '{}': it is read-only.", path.string());
}

bool is_pipe_or_device(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(fs::status(path, ignored));
}

// Resolves symbolic links, because renaming would replace the link itself. The target need not exist yet.
fs::path followed(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

fs::path temporary_beside(const fs::path& path) {
    return path.parent_path() / fmt::format(".warpglass-{:08x}.part", std::random_device()());
}

// Returns false if the file exists and must not be replaced.
bool store(const fs::path& named, std::string_view bytes, IfExists if_exists) {
    if (discards_writes(named)) return true;
    require_place(named);
    const fs::path path = if_exists == IfExists::fail || is_pipe_or_device(named) ? named : followed(named);
    try {
        store_file(path, temporary_beside(path), bytes, if_exists);
    } catch (const std::system_error& error) {
        if (if_exists == IfExists::fail && error.code() == std::errc::file_exists) return false;
        throw DeviceError("Cannot write '{}': {}.", named.string(), error.code().message());
    }
    return true;
}

}  // namespace

std::string read_file(const fs::path& path, std::string_view what, size_t most_megabytes) {
    std::error_code unknown;
    if (fs::is_directory(path, unknown))
        throw InputError("'{}' is a folder. Name a {} file in it.", path.string(), what);
    OpenFile file;
    try {
        file = open_to_read(path);
    } catch (const std::system_error& error) {
        throw InputError("Cannot open the {} '{}': {}.", what, path.string(), error.code().message());
    }
    const auto check_size = [&](uintmax_t size) {
        if (size > most_megabytes * 1'000'000)
            throw InputError("The {} '{}' is over {} MB, the most that Warpglass opens of its kind.", what,
                             path.string(), with_commas(static_cast<int64_t>(most_megabytes)));
    };
    std::string bytes;
    if (const uintmax_t size = fs::file_size(path, unknown); !unknown) {
        check_size(size);
        bytes.reserve(size);
    }
    // Read in chunks, because the size of a pipe is not known in advance.
    for (std::string chunk(size_t{1} << 16, 0); std::feof(file.get()) == 0 && std::ferror(file.get()) == 0;) {
        bytes.append(chunk, 0, std::fread(chunk.data(), 1, chunk.size(), file.get()));
        check_size(bytes.size());
    }
    if (std::ferror(file.get()) != 0)
        throw InputError("Cannot read the {} '{}': {}.", what, path.string(), last_system_error());
    return bytes;
}

void require_writable(const fs::path& path) {
    if (discards_writes(path)) return;
    require_place(path);
    if (is_pipe_or_device(path)) return;
    const fs::path trial = temporary_beside(followed(path));
    if (!std::ofstream(trial))
        throw DeviceError("Cannot write '{}': {}.", path.string(), last_system_error());
    std::error_code ignored;
    fs::remove(trial, ignored);
}

void write_file(const fs::path& path, std::string_view bytes) {
    store(path, bytes, IfExists::replace);
}

bool create_file(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    return !fs::exists(fs::symlink_status(path, ignored)) && store(path, bytes, IfExists::fail);
}

fs::path write_new_file(const fs::path& wanted, std::string_view bytes) {
    constexpr int most_tries = 100;
    for (int tries = 0; tries < most_tries; ++tries) {
        fs::path path =
            unused_file_name((wanted.parent_path() / wanted.stem()).string(), wanted.extension().string());
        if (create_file(path, bytes)) return path;
    }
    throw DeviceError("Cannot write '{}': no free name like it was found.", wanted.string());
}

fs::path unused_file_name(std::string_view stem, std::string_view extension) {
    std::error_code ignored;
    fs::path path = fmt::format("{}{}", stem, extension);
    for (int number = 2; fs::exists(fs::symlink_status(path, ignored)); ++number)
        path = fmt::format("{}-{}{}", stem, number, extension);
    return path;
}

WatchedFile::WatchedFile(fs::path watched) : path(std::move(watched)) {
    const FileStamp stamp = stamp_of(path);
    saved = stamp.saved;
    bytes = stamp.bytes;
}

std::string lower_case_extension(const fs::path& path) {
    return lower_case(path.extension().string());
}

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code missing;
    return one == other || fs::equivalent(one, other, missing);
}

}  // namespace wg
