#include "lessons/shared/user_source.h"

#include "platform/system.h"
#include "settings/key_value_file.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

constexpr size_t largest_source_megabytes = 2;

// In Shift-JIS, GBK and Big5, a character's second byte can equal a backslash. At the end of a comment, a
// compiler would read it as a line continuation.
std::string without_false_joins(std::string text) {
    for (size_t at = text.find("\\\n", 1); at != std::string::npos; at = text.find("\\\n", at + 1)) {
        if (static_cast<unsigned char>(text[at - 1]) < 0x80) continue;
        const size_t start = text.rfind('\n', at) + 1;
        if (std::string_view(text).substr(start, at - start).find("//") != std::string_view::npos)
            text[at] = ' ';
    }
    return text;
}

struct Place {
    std::string file;
    int64_t line = 0;
};

// Compilers write "file(3):" or "file:3:".
std::optional<Place> place_in(std::string_view text) {
    const size_t close = text.rfind("):");
    const size_t end = close != std::string_view::npos ? close : text.rfind(':');
    if (end == std::string_view::npos || end == 0) return std::nullopt;
    const size_t start = text.find_last_not_of("0123456789", end - 1);
    if (start == std::string_view::npos || (text[start] != '(' && text[start] != ':')) return std::nullopt;
    const auto line = parse_integer(text.substr(start + 1, end - start - 1));
    return line ? std::optional(Place{std::string(text.substr(0, start)), *line}) : std::nullopt;
}

}  // namespace

ValueType<std::string> source_setting(std::vector<Choice> examples, const char* extension) {
    SettingType type = setting_types::choice_type(std::move(examples));
    type.kind = SettingKind::text;
    type.accepts += fmt::format(", or a file such as mine{}", extension);
    type.opens_files = type.runs_file = true;
    return {type,
            [type](std::string_view text) -> std::optional<std::string> {
                if (const auto example = setting_types::find_choice(type, text))
                    return type.choices[*example].value;
                return fs::path(text).has_extension() ? std::optional<std::string>(text) : std::nullopt;
            },
            std::identity()};
}

std::string read_watched(const fs::path& path, std::string_view what, std::vector<WatchedFile>& watched) {
    watched.emplace_back(path);
    const std::string bytes = read_file(path, what, largest_source_megabytes);
    const std::string text = in_file(path, [&] { return normalized_text(bytes); });
    if (text.find('\0') != std::string::npos)
        throw InputError("The {} '{}' is not text.", what, path.string());
    return as_source_text(text);
}

std::string as_source_text(std::string_view text) {
    // Text pasted from a web page often has no-break and zero-width spaces.
    return without_false_joins(replaced(replaced(text, "\u00A0", " "), "\u200B", ""));
}

UserSource::UserSource(const std::string& source, const char* extension, std::vector<WatchedFile>& watched)
    : is_example(!fs::path(source).has_extension()),
      path(is_example ? data_path("assets/examples/" + source + extension) : fs::path(source)),
      text(read_watched(path, "source", watched)) {}

Listing UserSource::listing(std::vector<std::string> note_titles) const {
    Listing made{.shown = {.name = path.filename().string(),
                           .text = replaced(text, "\t", "    "),
                           .note_titles = std::move(note_titles)}};
    if (is_example) {
        made.copy = {made.shown.name, text};
    } else {
        made.shown.path = path.string();
    }
    return made;
}

Text problem_text(const std::string& problem) {
    constexpr size_t longest = 300;
    // Drop the folder: an editor needs it, but on screen it would crowd out the message.
    const std::optional<Place> place = place_in(problem.substr(0, problem.find(": ") + 1));
    const std::string text = problem.substr(place ? place->file.find_last_of("/\\") + 1 : 0);
    return {.text = text.substr(0, std::min(text.find('\n'), text.find(' ', longest))),
            .ink = Ink::bad,
            .is_problem = true};
}

LineNote lanes_note(const LaneUse& lanes, std::string_view of) {
    const double percent = 100 * lanes.efficiency();
    return {0, fmt::format("{:.0f}%", percent),
            percent >= 90   ? Ink::muted
            : percent >= 60 ? Ink::warning
                            : Ink::bad,
            fmt::format("{:.1f}% of a warp's lanes are active in {}.", percent, of)};
}

Metric efficiency_metric(std::string name, const LaneUse& lanes, std::string label,
                         const Provenance& source) {
    Metric metric =
        share_metric(std::move(name), lanes.issued > 0 ? lanes.efficiency() : 1, std::move(label), source);
    metric.is_repeatable = true;
    return metric;
}

}  // namespace wg
