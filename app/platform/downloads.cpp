#include "platform/downloads.h"

#include "core/error.h"

namespace wg {

void require_downloaded(const std::filesystem::path& file) {
    const Download state = download(file);
    if (state == Download::running) throw StillDownloading(file);
    if (state == Download::failed)
        throw DeviceError("Cannot download '{}'. Check your connection and try again, or reload the page.",
                          file.filename().string());
}

}  // namespace wg
