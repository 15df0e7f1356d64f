// What all desktop systems do in one way, and a browser in another.
#include "core/paths.h"
#include "platform/downloads.h"
#include "platform/user_files.h"

namespace wg {

Download download(const std::filesystem::path& /*file*/) {
    return Download::done;
}

bool is_downloading(const std::filesystem::path& /*file*/) {
    return false;
}

bool show_system_file_dialog() {
    return false;
}

std::string saved_message(const std::filesystem::path& file) {
    return "Saved " + full_path(file).string();
}

}  // namespace wg
