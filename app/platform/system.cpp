#include "platform/system.h"

#include <chrono>

#include "core/error.h"
#include "core/paths.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

fs::path find_data_folder() {
    for (const fs::path& prefix : {program_folder(), program_folder().parent_path()}) {
        if (fs::is_directory(prefix / "share/warpglass/shaders")) return prefix / "share/warpglass";
    }
    throw DeviceError(
        "The folder share/warpglass is missing beside '{}'. Move or unpack the whole installation, not "
        "the program alone.",
        program_folder().string());
}

}  // namespace

fs::path warpglass_program() {
    return program_path("warpglass");
}

fs::path data_path(const fs::path& relative) {
    static const fs::path folder = find_data_folder();
    return (folder / relative).make_preferred();
}

std::string today() {
    const std::chrono::year_month_day date(
        std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::filesystem::path typed_path(std::string_view text) {
    const bool is_in_home = text.starts_with("~/") || (has_windows_paths && text.starts_with("~\\"));
    return is_in_home ? home_folder() / text.substr(2) : std::filesystem::path(text);
}

}  // namespace wg
