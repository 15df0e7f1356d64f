#include "programs/source_files.h"

#include <algorithm>
#include <ranges>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace wg::programs {
namespace fs = std::filesystem;
namespace {

constexpr size_t most_source_megabytes = 256;

void require_source(const std::string& file) {
    std::error_code ignored;
    if (fs::is_other(file, ignored))
        throw InputError("'{}' is not an ordinary file. Save the source in one.", file);
    const std::string bytes = read_file(file, "source", most_source_megabytes);
    if (kind_of(file) == SourceKind::other)
        throw InputError(
            "'{}' is not a .cu, .cpp or .c file. Headers need not be named, and the program's own arguments "
            "go after --.",
            file);
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        throw InputError("'{}' is saved as UTF-16, which nvcc cannot read. Save it as UTF-8.", file);
}

}  // namespace

SourceKind kind_of(const fs::path& file) {
    const std::string extension = lower_case_extension(file);
    if (extension == ".cu") return SourceKind::cuda;
    if (extension == ".cpp" || extension == ".cc" || extension == ".cxx") return SourceKind::cpp;
    return extension == ".c" ? SourceKind::c : SourceKind::other;
}

SourceFiles::SourceFiles(const Options& options) : given_text(options.text) {
    add_folder("");
    for (const std::string& folder : options.include_folders) {
        if (std::error_code ignored; !fs::is_directory(folder, ignored))
            throw InputError("-I names '{}', which is not a folder.", folder);
        include_folders_.push_back(add_folder(folder));
    }
    for (const std::string& typed : options.files) {
        if (!given_text) require_source(typed);
        const fs::path file = add_folder(fs::path(typed).parent_path()) / fs::path(typed).filename();
        if (file.string().find_first_of("\"\n\r") != std::string::npos)
            throw InputError(
                "The path '{}' has a double quote or a line break, which #include cannot name. Rename it.",
                file.string());
        if (std::ranges::count(files_, file) > 0) throw InputError("'{}' is named twice.", typed);
        files_.push_back(file);
    }
}

fs::path SourceFiles::add_folder(const fs::path& typed) {
    fs::path folder = fs::canonical(typed.empty() ? "." : typed);
    typed_folders_[(folder / "").string()] = (typed / "").string();
    return folder;
}

std::string SourceFiles::as_typed(std::string_view text) const {
    // A folder sorts after the folders that hold it.
    for (const auto& [absolute, typed] : std::views::reverse(typed_folders_)) {
        if (text.starts_with(absolute)) return fmt::format("{}{}", typed, text.substr(absolute.size()));
    }
    return std::string(text);
}

std::string SourceFiles::with_typed_paths(std::string_view text) const {
    std::string changed = as_typed(text);
    for (size_t at = changed.find(" /"); at != std::string::npos; at = changed.find(" /", at + 1)) {
        // A slash alone is a division.
        if (changed.compare(at, 3, " / ") != 0)
            changed = changed.substr(0, at + 1) + as_typed(changed.substr(at + 1));
    }
    return changed;
}

std::string SourceFiles::label(const ptx::Place& place) const {
    return fmt::format("{}:{}:", as_typed(place.file), place.line);
}

std::string SourceFiles::text_at(const ptx::Place& place) const {
    const auto [entry, is_new] = lines_.try_emplace(place.file);
    std::vector<std::string>& lines = entry->second;
    try {
        // #line can name any file, even a terminal.
        if (std::error_code ignored; is_new && fs::is_regular_file(place.file, ignored))
            lines = split(normalized_text(read_file(place.file, "source", most_source_megabytes)), '\n');
    } catch (const InputError&) {
        return "";
    }
    if (place.line < 1 || place.line > std::ssize(lines)) return "";
    return printable(replaced(trim(lines[place.line - 1]), "\t", " "));
}

bool SourceFiles::is_own(const ptx::Place& place) const {
    return place.line > 0 && std::ranges::none_of(library_folders, [&](const std::string& folder) {
               return place.file.starts_with(folder);
           });
}

}  // namespace wg::programs
