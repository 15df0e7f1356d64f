#include "documents/progress.h"

#include "core/files.h"
#include "core/text.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;

void Progress::merge(const Progress& other) {
    solved.insert(other.solved.begin(), other.solved.end());
    for (const auto& [id, count] : other.hints_seen) hints_seen[id] = std::max(hints_seen[id], count);
}

fs::path progress_file() {
    return config_folder() / "progress.txt";
}

Progress read_progress(const fs::path& file) {
    if (std::error_code ignored; !fs::exists(file, ignored)) return {};
    const std::string bytes = read_file(file, "progress file");
    Progress progress;
    try {
        const std::vector<Field> fields = read_fields(bytes, progress_format);
        require_keys(fields, {"solved", "hint"});
        for (const Field& field : fields)
            field.key == "solved" ? void(progress.solved.insert(field.value))
                                  : void(++progress.hints_seen[field.value]);
    } catch (const InputError& error) {
        throw InputError("Cannot read the progress in '{}', {}", file.string(), error.what());
    }
    return progress;
}

void add_progress(const fs::path& file, Progress progress) {
    progress.merge(read_progress(file));
    std::string text = progress_format.first_line();
    for (const std::string& id : progress.solved) text += field_line("solved", id);
    for (const auto& [id, count] : progress.hints_seen) {
        for (size_t i = 0; i < count; ++i) text += field_line("hint", id);
    }
    std::error_code reported_by_the_write;
    fs::create_directories(file.parent_path(), reported_by_the_write);
    write_file(file, text);
}

}  // namespace wg
