#include "documents/named_files.h"

#include <algorithm>

#include "core/lookup.h"
#include "core/paths.h"
#include "core/text.h"
#include "platform/system.h"
#include "settings/spelling.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

// Whether the path is absolute (on any operating system) or leads out of the document's folder.
bool is_outside(const std::string& portable) {
    return portable.starts_with('/') || portable.starts_with("../") || portable.starts_with("~/") ||
           portable.find(":/") == 1;
}

}  // namespace

bool is_on_another_server(const fs::path& name, const fs::path& folder) {
    const std::string server = server_of(name);
    return !server.empty() && server != server_of(folder) && server != server_of(real_path(folder / "."));
}

std::string stored_name(const std::string& file, const fs::path& folder, Search search) {
    if (!is_full_path(file)) return relative_name(file, folder);
    // A file dialog gives full paths, and so does a tour that was opened by one.
    const std::string relative = search == Search::files_from_outside ? relative_name(file, folder) : file;
    return is_outside(replaced(relative, "\\", "/")) ? file : relative;
}

std::optional<std::string> NamedFiles::existing_name(std::string_view as_typed) const {
    const std::string spaced = with_plain_spaces(as_typed);
    for (const std::string_view name : {trim(as_typed), trim(spaced), unquoted(without_comment(as_typed)),
                                        unquoted(without_comment(spaced))}) {
        std::vector<std::string> guesses;
        if (std::error_code ignored; fs::is_regular_file(path_of(std::string(name), guesses), ignored))
            return std::string(name);
    }
    return std::nullopt;
}

std::string NamedFiles::path_of(const std::string& name, std::vector<std::string>& guesses) const {
    const auto add_guess = [&](const std::string& guess) {
        if (std::ranges::count(guesses, guess) == 0) guesses.push_back(guess);
    };
    std::error_code ignored;
    const std::string portable = replaced(name, "\\", "/");
    const bool is_barred = is_on_another_server(name, folder);
    for (const fs::path& path : {fs::path(name), fs::path(portable), typed_path(portable)}) {
        if (!is_barred && fs::exists(path_from(folder, path), ignored))
            return normal_path(path_from(folder, path)).string();
    }
    const fs::path beside = normal_path(folder / fs::path(portable).filename());
    if (is_barred) {
        add_guess(fmt::format(
            "The file '{}' is on another computer, which a document may not make Warpglass contact. It is "
            "looked for as '{}' instead.",
            name, beside.string()));
        return beside.string();
    }
    if ((search == Search::files_from_outside && !is_outside(portable)) ||
        !fs::is_regular_file(beside, ignored))
        return normal_path(path_from(folder, typed_path(name))).string();
    add_guess(
        fmt::format("The file '{}' was not found, so '{}' is used in its place.", name, beside.string()));
    return beside.string();
}

}  // namespace wg
