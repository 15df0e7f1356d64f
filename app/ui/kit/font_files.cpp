#include "ui/kit/font_files.h"

#include <map>

#include "core/error.h"
#include "core/files.h"
#include "platform/downloads.h"
#include "platform/system.h"

namespace wg {
namespace {

constexpr const char* cjk_font = "NotoSansCJK-Regular";

std::filesystem::path path_of_font(const std::string& name) {
    return data_path(fmt::format("fonts/{}.ttf", name));
}

// Cached, because every figure creates its own ImGui context.
std::string_view bytes_of_font(const std::string& name) {
    static std::map<std::string, std::string> fonts;
    std::string& bytes = fonts[name];
    if (!bytes.empty()) return bytes;
    const std::filesystem::path file = path_of_font(name);
    if (!std::filesystem::exists(file))
        throw DeviceError("The font '{}' is missing. Install Warpglass again.", file.string());
    return bytes = read_file(file, "font", 200);
}

}  // namespace

std::string_view cjk_font_file() {
    if (download(path_of_font(cjk_font)) != Download::done) return {};
    return bytes_of_font(cjk_font);
}

std::vector<std::string_view> latin_font_files(Face face) {
    // The code font has symbols that Plex Sans lacks.
    std::vector files{bytes_of_font("SourceCodePro-Regular")};
    if (face != Face::code)
        files.insert(files.begin(),
                     bytes_of_font(face == Face::bold ? "IBMPlexSans-SemiBold" : "IBMPlexSans-Regular"));
    return files;
}

std::vector<std::string_view> font_files(Face face) {
    std::vector<std::string_view> files = latin_font_files(face);
    if (std::filesystem::exists(path_of_font(cjk_font))) files.push_back(bytes_of_font(cjk_font));
    return files;
}

}  // namespace wg
