#pragma once

#include <filesystem>
#include <stdexcept>

// In a browser, the large shipped files are downloaded when they are first needed. Elsewhere they are always
// there.
namespace wg {

enum class Download { done, running, failed };

// Starts the download of a path from data_path(), if that is needed. A file that is not shipped counts as
// done. After `failed`, the next call tries again.
Download download(const std::filesystem::path& file);
bool is_downloading(const std::filesystem::path& file);

// Abandons work that needs a file which has not arrived. The work is run again when the download ends.
class StillDownloading : public std::runtime_error {
public:
    explicit StillDownloading(std::filesystem::path wanted)
        : std::runtime_error("Still downloading. Try again in a moment."), file(std::move(wanted)) {}

    std::filesystem::path file;
};

// Throws StillDownloading, or DeviceError if the download has failed.
void require_downloaded(const std::filesystem::path& file);

}  // namespace wg
