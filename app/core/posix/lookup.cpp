// The page uses this file too.
#include "core/lookup.h"

#include <cerrno>
#include <system_error>

namespace wg {
namespace fs = std::filesystem;

fs::path path_of_bytes(std::string_view name) {
    return name;
}

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    return error ? fs::absolute(path) : real;
}

fs::path identifying_path(const fs::path& path) {
    return fs::absolute(path).lexically_normal();
}

FileStamp stamp_of(const fs::path& path) {
    std::error_code missing;
    return {fs::last_write_time(path, missing), fs::file_size(path, missing)};
}

OpenFile open_to_read(const fs::path& path) {
    OpenFile file(std::fopen(path.c_str(), "rbe"));
    if (!file) throw std::system_error(errno, std::generic_category());
    return file;
}

}  // namespace wg
