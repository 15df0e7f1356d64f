#pragma once

#include "requests/user_code.h"
#include "settings/setting_types.h"
#include "view/view.h"

// Helpers for the user shader and user kernel lessons.
namespace wg {

// The name of an example in assets/examples, or a file.
ValueType<std::string> source_setting(std::vector<Choice> examples, const char* extension);

// Reads a text file and normalises its encoding and line ends. Adds it to `watched`, even if it is missing.
// Throws InputError.
std::string read_watched(const std::filesystem::path& path, std::string_view what,
                         std::vector<WatchedFile>& watched);

// Replaces the characters that look like plain text, but that a compiler would misread.
std::string as_source_text(std::string_view text);

struct UserSource {
    UserSource(const std::string& source, const char* extension, std::vector<WatchedFile>& watched);

    bool is_example;
    std::filesystem::path path;
    std::string text;

    Listing listing(std::vector<std::string> note_titles) const;
};

// Returns the first error, shortened for display.
Text problem_text(const std::string& problem);

LineNote lanes_note(const LaneUse& lanes, std::string_view of);
Metric efficiency_metric(std::string name, const LaneUse& lanes, std::string label, const Provenance& source);

}  // namespace wg
