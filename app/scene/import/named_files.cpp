#include "scene/import/named_files.h"

#include <algorithm>

#include "core/lookup.h"
#include "core/text.h"
#include "scene/import/model_text.h"

namespace wg::importing {
namespace {

// Models made on Windows often spell a file's name in another case.
std::filesystem::path in_any_case(std::filesystem::path found, const std::filesystem::path& name) {
    std::error_code ignored;
    for (const std::filesystem::path& step : name) {
        std::filesystem::path next = found / step;
        if (!std::filesystem::exists(next, ignored)) {
            const std::string wanted = lower_case(step.string());
            for (const auto& entry : std::filesystem::directory_iterator(found / ".", ignored)) {
                if (lower_case(entry.path().filename().string()) == wanted) next = entry.path();
            }
        }
        found = next;
    }
    return found;
}

}  // namespace

bool is_network_address(std::string_view name) {
    const std::string start = replaced(name.substr(0, 4), "\\", "/");
    return name.find("://") != std::string_view::npos || start.starts_with("//") || start == R"(/??/)";
}

std::optional<std::filesystem::path> find_named_file(RawMesh& mesh, const std::filesystem::path& folder,
                                                     const std::string& name) {
    // Decode first: in Shift-JIS and GBK, a character's second byte can equal a backslash.
    const std::filesystem::path given = replaced(path_of_bytes(name).string(), "\\", "/");
    const std::filesystem::path first = is_network_address(name) ? given.filename() : given;
    for (const std::filesystem::path& place : {first, given.filename(), "textures" / given.filename()}) {
        std::filesystem::path file = in_any_case(folder, place);
        std::error_code missing;
        if (!std::filesystem::is_regular_file(file, missing)) continue;
        mesh.other_files.emplace_back(file);
        return file;
    }
    mesh.other_files.emplace_back(folder / first);
    return std::nullopt;
}

int add_image_file(RawMesh& mesh, const std::filesystem::path& folder, const std::string& name) {
    const auto [known, is_new] = mesh.image_numbers.try_emplace(name, -1);
    if (!is_new) return known->second;
    if (const auto file = find_named_file(mesh, folder, name)) {
        known->second = static_cast<int>(mesh.images.size());
        mesh.images.push_back({.name = file->filename().string(), .file = *file});
    } else if (is_network_address(name)) {
        mesh.texture_faults.push_back(
            fmt::format("The image {} is an address, and Warpglass reads only files.", quoted_word(name)));
    } else {
        const std::string last = replaced(name, "\\", "/");
        mesh.texture_faults.push_back(fmt::format("The image {} is not beside the model.",
                                                  quoted_word(last.substr(last.rfind('/') + 1))));
    }
    return known->second;
}

}  // namespace wg::importing
