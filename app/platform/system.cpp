#include "platform/system.h"

#include <chrono>
#include <cstdlib>

#include <unistd.h>
#include "core/error.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

fs::path find_data_folder() {
    for (const fs::path& prefix : {program_folder(), program_folder().parent_path()}) {
        if (fs::is_directory(prefix / "share/warpglass/shaders")) return prefix / "share/warpglass";
    }
    throw DeviceError(
        "The folder share/warpglass is missing beside '{}'. Move the whole installation, not "
        "the program alone.",
        program_folder().string());
}

}  // namespace

fs::path program_folder() {
    static const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
    return folder;
}

fs::path warpglass_program() {
    return program_folder() / "warpglass";
}

fs::path data_path(const fs::path& relative) {
    static const fs::path folder = find_data_folder();
    return folder / relative;
}

fs::path home_folder() {
    return environment_variable("HOME").value_or("/");
}

fs::path config_folder() {
    return fs::path(environment_variable("XDG_CONFIG_HOME").value_or(home_folder() / ".config")) /
           "warpglass";
}

bool is_writable_folder(const fs::path& folder) {
    return access(folder.c_str(), W_OK) == 0;
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

std::string today() {
    const std::chrono::year_month_day date(
        std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

}  // namespace wg
