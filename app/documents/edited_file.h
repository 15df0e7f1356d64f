#pragma once

#include <filesystem>
#include <string>

namespace wg {

// A user's source while it is edited in the window. The file changes only on save(). Until then the edits are
// kept in a draft among the preferences, from which they come back even after a crash.
class EditedFile {
public:
    // These all throw Error.
    explicit EditedFile(std::filesystem::path path);
    void change(std::string text);
    // If something else has changed the file meanwhile, that version is kept beside it. Gives its name then.
    std::filesystem::path save();

    const std::filesystem::path& path() const { return path_; }
    const std::string& text() const { return text_; }
    bool is_saved() const { return is_saved_; }

private:
    std::filesystem::path path_;
    std::filesystem::path draft_;
    // Of the file that the edits started from. The bytes are empty if they are no longer known.
    std::filesystem::file_time_type based_on_;
    std::string bytes_;
    std::string text_;
    bool is_saved_ = true;
};

}  // namespace wg
