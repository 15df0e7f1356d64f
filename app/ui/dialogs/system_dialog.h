#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The operating system's dialog for files. Only a real window on Windows has one. Without it the screen uses
// its own picker and text fields.
namespace wg {

struct FileKind {
    std::string name;
    std::vector<std::string> extensions;  // such as ".png", or ".*" for all
};

// Only with `save` does the dialog ask before it returns a file that exists.
enum class FilePurpose { open, save, add_to };

struct FileQuestion {
    FilePurpose purpose;
    std::string title;
    std::vector<FileKind> kinds;
    std::filesystem::path suggested;  // without a folder, the dialog starts where the user last was
};

// Waits for the user, and returns nothing after Cancel. Throws DeviceError.
using FileDialog = std::function<std::optional<std::filesystem::path>(const FileQuestion&)>;

// The screen uses this dialog until the returned object is destroyed.
std::shared_ptr<void> use_system_dialog(FileDialog dialog);
bool has_system_dialog();
std::optional<std::filesystem::path> ask_for_file(const FileQuestion& question);

// Returns a kind such as "PNG", with that one extension.
FileKind kind_of_file(const std::filesystem::path& file);

// Writes the bytes to the file that the user chooses, or without a system dialog to a new file named like
// `suggested`. Returns the file, or nothing after Cancel.
std::optional<std::filesystem::path> save_users_file(
    const std::filesystem::path& suggested,
    const std::function<std::string(const std::filesystem::path&)>& bytes_for);

}  // namespace wg
