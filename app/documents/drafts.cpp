#include "documents/drafts.h"

#include <algorithm>
#include <random>

#include "core/error.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/lookup.h"
#include "core/new_file.h"
#include "core/text.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

fs::path drafts_folder() {
    return config_folder() / "drafts";
}

// A draft is named SOURCE-BASE-EDITOR. This returns the SOURCE part.
std::string name_of(const fs::path& source) {
    return version_of(identifying_path(source).string());
}

}  // namespace

std::string version_of(std::string_view bytes) {
    return fmt::format("{:016x}", hash_text(bytes));
}

std::vector<StoredDraft> drafts_of(const fs::path& source, const fs::path& except) {
    std::error_code error;
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    const std::string start = name_of(source);
    for (fs::directory_iterator each(drafts_folder(), error); !error && each != fs::directory_iterator();
         each.increment(error)) {
        if (each->path().filename().string().starts_with(start) && each->path() != except)
            files.emplace_back(WatchedFile(each->path()).saved, each->path());
    }
    if (files.empty()) return {};
    std::ranges::sort(files, std::greater());
    const std::string bytes = fs::exists(source, error) ? read_file(source, "source") : "";
    const std::string text = normalized_text(bytes);
    std::vector<StoredDraft> drafts;
    for (const auto& [time, path] : files) {
        const std::vector<std::string> parts = split(path.stem().string(), '-');
        StoredDraft draft{path, read_file(path, "draft"), parts.size() > 1 ? parts[1] : ""};
        draft.is_outdated = draft.base != version_of(bytes);
        if (draft.text != text) drafts.push_back(std::move(draft));
    }
    return drafts;
}

fs::path new_draft_path(const fs::path& source, const std::string& base) {
    return drafts_folder() / fmt::format("{}-{}-{:08x}{}", name_of(source), base, std::random_device()(),
                                         source.extension().string());
}

fs::path discard_draft(const fs::path& source, const fs::path& draft) {
    const fs::path folder = drafts_folder() / "discarded";
    std::error_code error;
    fs::create_directories(folder, error);
    fs::path kept = write_new_file(folder / source.filename(), read_file(draft, "draft"));
    fs::remove(draft, error);
    if (error) throw DeviceError("Cannot remove '{}': {}.", draft.string(), error.message());
    return kept;
}

}  // namespace wg
