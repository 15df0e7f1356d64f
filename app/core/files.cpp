#include "core/files.h"

#include <cerrno>
#include <fstream>
#include <random>

#include "core/error.h"
#include "core/text.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

std::string last_system_error() {
    return std::generic_category().message(errno);
}

void require_place(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) throw InputError("'{}' is a folder. Name a file.", path.string());
    if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored)) {
        throw InputError("Cannot write '{}': the folder '{}' does not exist. Create it first.", path.string(),
                         path.parent_path().string());
    }
    // Renaming over it would need only the folder's permission.
    constexpr fs::perms any_write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (const fs::file_status status = fs::status(path, ignored);
        fs::is_regular_file(status) && (status.permissions() & any_write) == fs::perms::none)
        throw DeviceError("Cannot write '{}': it is read-only.", path.string());
}

fs::path draft_of(const fs::path& path) {
    return fmt::format("{}.{:x}.part", path.string(), std::random_device()());
}

}  // namespace

std::string read_file(const fs::path& path, std::string_view what, size_t most_megabytes) {
    std::error_code unknown;
    if (fs::is_directory(path, unknown))
        throw InputError("'{}' is a folder. Name a {} file in it.", path.string(), what);
    std::ifstream file(path, std::ios::binary);
    if (!file) throw InputError("Cannot open the {} '{}': {}.", what, path.string(), last_system_error());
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
    // A pipe tells no size.
    for (std::string chunk(size_t{1} << 16, 0); file.read(chunk.data(), std::ssize(chunk)).gcount() > 0;) {
        bytes.append(chunk, 0, file.gcount());
        check_size(bytes.size());
    }
    if (file.bad())
        throw InputError("Cannot read the {} '{}': {}.", what, path.string(), last_system_error());
    return bytes;
}

void require_writable(const fs::path& path) {
    require_place(path);
    std::error_code ignored;
    if (const fs::file_status status = fs::symlink_status(path, ignored);
        fs::exists(status) && !fs::is_regular_file(status))
        return;
    const fs::path trial = draft_of(path);
    if (!std::ofstream(trial))
        throw DeviceError("Cannot write '{}': {}.", path.string(), last_system_error());
    fs::remove(trial, ignored);
}

void write_file(const fs::path& named, std::string_view bytes) {
    require_place(named);
    std::error_code error;
    // Renaming would replace a link, pipe or device instead of writing to it.
    const bool leads_to_file = fs::is_symlink(named, error) && fs::is_regular_file(named, error);
    const fs::path target = leads_to_file ? fs::canonical(named, error) : fs::path();
    const fs::path& path = target.empty() ? named : target;
    const fs::file_status status = fs::symlink_status(path, error);
    const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
    const fs::path draft = in_place ? path : draft_of(path);
    std::ofstream file(draft, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    std::error_code unsupported;
    error = file ? std::error_code() : std::error_code(errno, std::generic_category());
    if (!error && fs::is_regular_file(status)) fs::permissions(draft, status.permissions(), unsupported);
    if (!error && !in_place) fs::rename(draft, path, error);
    if (!error) return;
    const std::string reason = error.message();
    if (!in_place) fs::remove(draft, error);
    throw DeviceError("Cannot write '{}': {}.", named.string(), reason);
}

fs::path unused_file_name(std::string_view stem, std::string_view extension) {
    fs::path path = fmt::format("{}{}", stem, extension);
    for (int number = 2; fs::exists(path); ++number) path = fmt::format("{}-{}{}", stem, number, extension);
    return path;
}

WatchedFile::WatchedFile(fs::path watched) : path(std::move(watched)) {
    std::error_code missing;
    saved = fs::last_write_time(path, missing);
    bytes = fs::file_size(path, missing);
}

std::string lower_case_extension(const fs::path& path) {
    return lower_case(path.extension().string());
}

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code missing;
    return one == other || fs::equivalent(one, other, missing);
}

}  // namespace wg
