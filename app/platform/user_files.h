#pragma once

#include <filesystem>
#include <string>

// A page cannot see the user's folders. The browser hands it files, and downloads what it saves.
namespace wg {

// Shows the browser's dialog for opening files. Returns false if Warpglass must show its own.
bool show_system_file_dialog();

// Tells the user where a file that was just written has gone.
std::string saved_message(const std::filesystem::path& file);

}  // namespace wg
