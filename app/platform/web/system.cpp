// The folders are those of window/web/page/files.js.
#include "platform/system.h"

#include "core/web/page.h"
#include "platform/browser.h"
#include "platform/downloads.h"
#include "platform/user_files.h"

namespace wg {
namespace fs = std::filesystem;

fs::path program_folder() {
    return "/";
}

fs::path home_folder() {
    return "/files";
}

fs::path config_folder() {
    return "/config";
}

std::string processor_name() {
    return "CPU";
}

bool is_writable_folder(const fs::path& /*folder*/) {
    return true;
}

std::optional<std::string> environment_variable(const char* /*name*/) {
    return std::nullopt;
}

void start_browser(const std::string& address) {
    call_page("openInNewTab", address);
}

Download download(const fs::path& file) {
    const auto state = call_page<std::string>("requestFile", file.string());
    return state == "done" ? Download::done : state == "running" ? Download::running : Download::failed;
}

bool is_downloading(const fs::path& file) {
    return call_page<bool>("isDownloading", file.string());
}

bool show_system_file_dialog() {
    call_page("chooseFiles");
    return true;
}

std::string saved_message(const fs::path& file) {
    return "Downloaded " + file.filename().string();
}

}  // namespace wg
