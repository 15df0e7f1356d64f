#pragma once

#include "documents/recipe.h"

namespace wg {

constexpr TextFormat preferences_format{"preferences", 1};

// What the window remembers from one run to the next.
struct Preferences {
    static constexpr int least_text_percent = 80;
    static constexpr int most_text_percent = 130;

    ThemeKind theme = ThemeKind::dark;
    int text_percent = 100;
    bool shows_chinese = false;  // in the glossary
    std::string page_address;    // of the published browser version, for making links

    bool operator==(const Preferences&) const = default;
};

std::filesystem::path preferences_file();
// Returns the defaults if there is no file. Bad lines are skipped and described in `problems`. Throws
// InputError if a newer Warpglass wrote the file.
Preferences read_preferences(const std::filesystem::path& file, std::vector<std::string>* problems = nullptr);
// If `before` is given, writes only the values that differ from it, so another window's changes are kept.
void write_preferences(const std::filesystem::path& file, const Preferences& preferences,
                       const std::optional<Preferences>& before = std::nullopt);

}  // namespace wg
