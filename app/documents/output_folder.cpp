#include "documents/output_folder.h"

#include "core/disk.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/lookup.h"
#include "core/text.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

constexpr TextFormat list_format{"output", 1};
constexpr const char* list_name = ".warpglass-output";
constexpr size_t hash_digits = 16;
constexpr size_t most_megabytes = 500;

std::string hash_of(std::string_view bytes) {
    return fmt::format("{:016x}", hash_text(bytes));
}

std::string hash_of_file(const fs::path& file) {
    return hash_of(read_file(file, "file", most_megabytes));
}

bool is_taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

fs::path resolved(const fs::path& path) {
    return (real_path(path / "") / "").parent_path();
}

// The file's folder need not exist yet.
void require_creatable(fs::path file) {
    while (file.has_parent_path() && !is_taken(file.parent_path())) file = file.parent_path();
    if (std::error_code ignored; file.has_parent_path() && !fs::is_directory(file.parent_path(), ignored))
        throw InputError("'{}' is a file. Give -o a folder.", file.parent_path().string());
    require_writable(file);
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw DeviceError("Cannot make the folder '{}': {}.", folder.string(), error.message());
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder, const Tour& tour) : folder_(std::move(folder)) {
    if (folder_.empty()) throw InputError("Give -o a folder.");
    require_creatable(folder_ / list_name);
    const fs::path file = resolved(tour.file.parent_path() / ".") / tour.file.filename();
    // A shipped tour stays the same tour when Warpglass is installed elsewhere.
    tour_.absolute_tour = hash_of(is_shipped(tour) ? file.filename().string() : file.string());
    tour_.relative_tour = hash_of(file.lexically_proximate(resolved(folder_)).generic_string());
    read_list();
}

void OutputFolder::require_replaceable(const std::string& name, std::string_view wanted) const {
    const fs::path file = folder_ / name;
    const auto refusal = [&](const char* cause) {
        return InputError("'{}' {}, and would be lost. Move or delete it, or give -o another folder.",
                          file.string(), cause);
    };
    require_creatable(file);
    const Standing standing = standing_of(name);
    if (standing == Standing::absent || standing == Standing::own) return;
    if (!wanted.empty() && fs::is_regular_file(file) && hash_of_file(file) == hash_of(wanted)) return;
    if (standing == Standing::edited) throw refusal("has been edited since Warpglass wrote it");
    if (standing == Standing::of_another_tour) throw refusal("was made from another tour");
    throw refusal("is not in the list of files that Warpglass wrote there");
}

std::vector<std::string> OutputFolder::own_files() const {
    std::vector<std::string> names;
    for (const auto& [name, entry] : entries_) {
        if (is_own(entry) && (names.empty() || names.back() != name)) names.push_back(name);
    }
    return names;
}

void OutputFolder::write(const std::vector<std::pair<std::string, std::string_view>>& files) {
    make_folder(folder_);
    const FolderLock lock(folder_);
    read_list();
    for (const auto& [name, bytes] : files) require_replaceable(name, bytes);
    // Write the list first and keep the old hashes in it, so that an interrupted run can be repeated.
    for (const auto& [name, bytes] : files) {
        Entry fresh = tour_;
        fresh.contents = hash_of(bytes);
        const std::string now = is_taken(folder_ / name) ? hash_of_file(folder_ / name) : "";
        for (auto [each, end] = entries_.equal_range(name); each != end;)
            each = each->second.contents == now && now != fresh.contents ? std::next(each)
                                                                         : entries_.erase(each);
        entries_.emplace(name, fresh);
    }
    write_list();
    for (const auto& [name, bytes] : files) {
        make_folder((folder_ / name).parent_path());
        write_file(folder_ / name, bytes);
    }
}

void OutputFolder::remove(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        if (std::error_code ignored; standing_of(name) == Standing::own) fs::remove(folder_ / name, ignored);
    }
}

bool OutputFolder::is_own(const Entry& entry) const {
    return entry.relative_tour == tour_.relative_tour || entry.absolute_tour == tour_.absolute_tour;
}

OutputFolder::Standing OutputFolder::standing_of(const std::string& name) const {
    const fs::path file = folder_ / name;
    if (!is_taken(file)) return Standing::absent;
    if (std::error_code ignored; !entries_.contains(name) || !fs::is_regular_file(file, ignored))
        return Standing::unlisted;
    const std::string now = hash_of_file(file);
    for (auto [each, end] = entries_.equal_range(name); each != end; ++each) {
        if (each->second.contents == now)
            return is_own(each->second) ? Standing::own : Standing::of_another_tour;
    }
    return Standing::edited;
}

// A damaged entry is skipped, so its file counts as not written by Warpglass.
void OutputFolder::read_list() {
    entries_.clear();
    const fs::path list = folder_ / list_name;
    if (!is_taken(list)) return;
    const std::string bytes = read_file(list, "list of files", most_megabytes);
    std::vector<LineError> skipped;
    constexpr size_t width = hash_digits + 1;
    for (const Field& field :
         in_file(list, [&] { return read_fields(bytes, list_format, {}, {.texts = {"file"}}, &skipped); })) {
        if (field.as_typed.size() <= 3 * width) continue;
        const auto hash = [&](size_t index) { return field.as_typed.substr(index * width, hash_digits); };
        const std::string name = field.as_typed.substr(3 * width);
        const bool is_inside =
            !fs::path(name).has_root_path() && std::ranges::count(fs::path(name), "..") == 0;
        if (is_inside && is_taken(folder_ / name)) entries_.emplace(name, Entry{hash(0), hash(1), hash(2)});
    }
}

void OutputFolder::write_list() const {
    std::string text = list_format.first_line() +
                       "# Warpglass replaces only these files here, and only if they are unedited.\n";
    for (const auto& [name, entry] : entries_)
        text +=
            field_line("file", join({entry.contents, entry.relative_tour, entry.absolute_tour, name}, " "));
    write_file(folder_ / list_name, text);
}

}  // namespace wg
