#include "core/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/lookup.h"
#include "core/text.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

// The "\\server\share" that a path starts with, or nothing.
std::string share_of(const fs::path& path) {
    if (!has_windows_paths) return "";
    const std::string text = replaced(path.string(), "/", "\\");
    // \??\ starts the kernel's own names, which reach servers too.
    if (!text.starts_with(R"(\\)") && !text.starts_with(R"(\??\)")) return "";
    const size_t end_of_server = std::min(text.find('\\', 2), text.size());
    return end_of_server == 2 ? "" : text.substr(0, text.find('\\', end_of_server + 1));
}

std::string volume_of(const fs::path& path) {
    return lower_case(path.root_name().string() + share_of(path));
}

bool is_forbidden_in_names(unsigned char letter) {
    return letter < ' ' ||
           std::string_view(R"(<>:"/\|?*)").find(static_cast<char>(letter)) != std::string_view::npos;
}

// An extension makes no difference: aux.png is a device too.
bool names_device(std::string_view name) {
    const std::string stem = lower_case(trim(name.substr(0, name.find('.'))));
    if (std::ranges::count(std::array{"con", "prn", "aux", "nul", "conin$", "conout$"}, stem) > 0)
        return true;
    constexpr std::array numbers{"1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
    return (stem.starts_with("com") || stem.starts_with("lpt")) &&
           std::ranges::count(numbers, stem.substr(3)) > 0;
}

}  // namespace

std::string server_of(const fs::path& path) {
    const std::string share = share_of(path);
    return share.empty() ? "" : lower_case(share.substr(2, share.find('\\', 2) - 2));
}

bool is_full_path(const fs::path& path) {
    return path.is_absolute() || !share_of(path).empty();
}

fs::path normal_path(const fs::path& path) {
    const std::string share = share_of(path);
    if (share.empty()) return path.lexically_normal();
    return share + fs::path(path.string().substr(share.size())).lexically_normal().string();
}

fs::path full_path(const fs::path& path) {
    return share_of(path).empty() ? fs::absolute(path) : normal_path(path);
}

fs::path path_from(const fs::path& folder, const fs::path& name) {
    return is_full_path(name) ? name : folder / name;
}

std::string relative_name(const fs::path& file, const fs::path& folder) {
    const fs::path to = real_path(file);
    const fs::path from = real_path(folder / ".");
    return volume_of(to) == volume_of(from) ? to.lexically_proximate(from).generic_string()
                                            : full_path(file).string();
}

std::string windows_name_fault(std::string_view name) {
    for (const char letter : name) {
        if (is_forbidden_in_names(letter))
            return fmt::format("Windows allows no {} in a name",
                               letter < ' ' ? "control character" : fmt::format("'{}'", letter));
    }
    if (names_device(name)) return "Windows keeps that name for a device";
    if (name != "." && name != ".." && (name.ends_with('.') || name.ends_with(' ')))
        return "Windows allows no dot or space at the end of a name";
    return "";
}

std::string allowed_file_name(std::string name) {
    if (!has_windows_paths) return name;
    std::ranges::replace_if(name, is_forbidden_in_names, '_');
    if (names_device(name)) name.insert(0, "_");
    return name.ends_with('.') || name.ends_with(' ') ? name + '_' : name;
}

}  // namespace wg
