#include "documents/edited_file.h"

#include <fmt/format.h>

#include "core/files.h"
#include "core/hash.h"
#include "core/text.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;

EditedFile::EditedFile(fs::path path)
    : path_(std::move(path)),
      draft_(config_folder() / "drafts" /
             fmt::format("{:016x}{}", hash_text(fs::absolute(path_).lexically_normal().string()),
                         path_.extension().string())),
      based_on_(WatchedFile(path_).saved),
      bytes_(read_file(path_, "source")),
      text_(normalized_text(bytes_)) {
    std::error_code ignored;
    if (!fs::exists(draft_, ignored)) return;
    const std::string draft = read_file(draft_, "draft");
    is_saved_ = draft == text_;
    text_ = draft;
    if (const auto drafted = WatchedFile(draft_).saved; !is_saved_ && based_on_ > drafted) {
        based_on_ = drafted;
        bytes_.clear();
    }
}

void EditedFile::change(std::string text) {
    text_ = std::move(text);
    is_saved_ = false;
    std::error_code reported_by_the_write;
    fs::create_directories(draft_.parent_path(), reported_by_the_write);
    write_file(draft_, text_);
    // So a file that is newer than its draft has been saved by something else.
    std::error_code unsupported;
    fs::last_write_time(draft_, based_on_, unsupported);
}

fs::path EditedFile::save() {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::error_code ignored;
    const std::string now = fs::exists(path_, ignored) ? read_file(path_, "source") : bytes_;
    fs::path kept;
    if (now != bytes_) {
        kept = unused_file_name((path_.parent_path() / path_.stem()).string() + "-other",
                                path_.extension().string());
        write_file(kept, now);
    }
    const std::string bytes = std::string(now.starts_with(byte_order_mark) ? byte_order_mark : "") +
                              (now.find('\r') != std::string::npos ? replaced(text_, "\n", "\r\n") : text_);
    write_file(path_, bytes);
    based_on_ = WatchedFile(path_).saved;
    bytes_ = bytes;
    is_saved_ = true;
    fs::remove(draft_, ignored);
    return kept;
}

}  // namespace wg
