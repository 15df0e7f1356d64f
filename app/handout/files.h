#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace wg {

// Tells a handout's index.html from any other.
constexpr std::string_view handout_mark = R"(<meta name="generator" content="Warpglass handout">)";

// A handout's files, which are kept in memory until all have been made.
class HandoutFiles {
public:
    // Throws InputError for a folder that holds anything but an earlier handout's files under their names.
    explicit HandoutFiles(std::filesystem::path folder);

    // Gives its name within the folder. Equal figures share a file.
    std::string add_figure(const std::string& svg);
    // Writes the page last, so that an earlier handout works until this one is whole. Gives the bytes
    // written.
    size_t write(std::string_view page) const;

private:
    std::filesystem::path folder_;
    std::map<std::string, std::string> files_;
};

}  // namespace wg
