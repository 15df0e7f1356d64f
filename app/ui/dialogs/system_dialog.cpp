#include "ui/dialogs/system_dialog.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "core/files.h"
#include "core/new_file.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

FileDialog system_dialog;

}  // namespace

std::shared_ptr<void> use_system_dialog(FileDialog dialog) {
    system_dialog = std::move(dialog);
    return {nullptr, [](void*) { system_dialog = nullptr; }};
}

bool has_system_dialog() {
    return system_dialog != nullptr;
}

std::optional<fs::path> ask_for_file(const FileQuestion& question) {
    return system_dialog(question);
}

FileKind kind_of_file(const fs::path& file) {
    const std::string extension = lower_case_extension(file);
    std::string name = extension.substr(extension.empty() ? 0 : 1);
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return {name, {extension}};
}

std::optional<fs::path> save_users_file(const fs::path& suggested,
                                        const std::function<std::string(const fs::path&)>& bytes_for) {
    if (!has_system_dialog()) return write_new_file(suggested, bytes_for(suggested));
    std::optional<fs::path> file =
        ask_for_file({FilePurpose::save, "Save as", {kind_of_file(suggested)}, suggested});
    if (!file) return std::nullopt;
    if (lower_case_extension(*file) != lower_case_extension(suggested)) {
        // The dialog has not asked about replacing a file with this longer name.
        *file += suggested.extension();
        return write_new_file(*file, bytes_for(*file));
    }
    write_file(*file, bytes_for(*file));
    return file;
}

}  // namespace wg
