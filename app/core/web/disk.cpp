// Files are in the page's memory. The page keeps preferences in the browser's storage, and downloads the
// rest.
#include "core/disk.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/web/page.h"

namespace wg {
namespace fs = std::filesystem;

void store_file(const fs::path& path, const fs::path& /*temporary*/, std::string_view bytes,
                IfExists if_exists) {
    if (if_exists == IfExists::fail && fs::exists(path))
        throw std::system_error(std::make_error_code(std::errc::file_exists));
    if (!(std::ofstream(path, std::ios::binary) << bytes).flush())
        throw std::system_error(errno, std::generic_category());
    call_page("noteWrittenFile", fs::absolute(path).lexically_normal().string());
}

bool may_write(const fs::path& /*path*/) {
    return true;
}

// Another tab may have changed the stored files since this one read them.
FolderLock::FolderLock(const fs::path& /*folder*/) : handle_(0) {
    call_page("readStoredFiles");
}

FolderLock::~FolderLock() {
    static_cast<void>(handle_);
}

}  // namespace wg
