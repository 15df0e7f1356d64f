#include "handout/files.h"

#include "core/error.h"
#include "core/files.h"
#include "core/hash.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

constexpr const char* page_name = "index.html";
constexpr const char* figure_folder = "figures";

// Empty where there is none.
std::string earlier_page(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / page_name, ignored) ? read_file(folder / page_name, "page", 500) : "";
}

}  // namespace

HandoutFiles::HandoutFiles(fs::path folder) : folder_(std::move(folder)) {
    std::error_code ignored;
    if (fs::exists(folder_, ignored) && !fs::is_directory(folder_, ignored))
        throw InputError("'{}' is a file. Give -o a folder.", folder_.string());
    const std::string page = earlier_page(folder_);
    if (!page.empty() && page.find(handout_mark) == std::string::npos) {
        throw InputError("'{}' is not a handout's page, and would be lost. Give -o another folder.",
                         (folder_ / page_name).string());
    }
    for (const std::string name : {"handout.css", "handout.js"}) {
        const std::string& ours = files_[name] =
            read_file(data_path("assets/handout/" + name), "handout's file");
        if (page.empty() && fs::exists(folder_ / name, ignored) && read_file(folder_ / name, "file") != ours)
            throw InputError("'{}' is not a handout's, and would be lost. Give -o another folder.",
                             (folder_ / name).string());
    }
}

std::string HandoutFiles::add_figure(const std::string& svg) {
    std::string name = fmt::format("{}/{:016x}.svg", figure_folder, hash_text(svg));
    files_.try_emplace(name, svg);
    return name;
}

size_t HandoutFiles::write(std::string_view page) const {
    std::error_code error;
    fs::create_directories(folder_ / figure_folder, error);
    if (error) throw InputError("Cannot make the folder '{}': {}.", folder_.string(), error.message());
    const std::string earlier = earlier_page(folder_);
    size_t bytes = page.size();
    for (const auto& [name, contents] : files_) {
        write_file(folder_ / name, contents);
        bytes += contents.size();
    }
    write_file(folder_ / page_name, page);
    // Only what the earlier page showed is known to be ours.
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / figure_folder, error)) {
        const std::string name = fmt::format("{}/{}", figure_folder, entry.path().filename().string());
        if (!files_.contains(name) && earlier.find("=\"" + name + '"') != std::string::npos)
            fs::remove(entry.path(), error);
    }
    return bytes;
}

}  // namespace wg
