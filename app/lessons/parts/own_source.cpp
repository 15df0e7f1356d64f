#include "lessons/parts/own_source.h"

#include "instrument/headers.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;

bool is_shader_file(const fs::path& path) {
    return std::ranges::count(std::array{".glsl", ".frag", ".fs"}, lower_case_extension(path)) > 0;
}

bool is_kernel_file(const fs::path& path) {
    return lower_case_extension(path) == ".cu" || lower_case_extension(path) == ".cuh";
}

Codec<std::string> source_codec(std::vector<Choice> examples, const char* extension) {
    SettingType type = codecs::choice_type(std::move(examples));
    type.kind = SettingKind::text;
    type.accepts += fmt::format(", or a file such as mine{}", extension);
    type.opens_files = type.runs_file = true;
    return {type,
            [type](std::string_view text) -> std::optional<std::string> {
                if (const auto example = codecs::find_choice(type, text)) return type.choices[*example].value;
                return fs::path(text).has_extension() ? std::optional<std::string>(text) : std::nullopt;
            },
            std::identity()};
}

std::string read_watched(const fs::path& path, std::string_view what, std::vector<WatchedFile>& watched) {
    watched.emplace_back(path);
    const std::string text = normalized_text(read_file(path, what, largest_source_megabytes));
    if (text.find('\0') != std::string::npos)
        throw InputError("The {} '{}' is not text.", what, path.string());
    // Text that was pasted from a web page brings these.
    return replaced(replaced(text, "\u00A0", " "), "\u200B", "");
}

OwnSource::OwnSource(const std::string& source, const char* extension, std::vector<WatchedFile>& watched)
    : is_example(!fs::path(source).has_extension()),
      path(is_example ? data_path("assets/examples/" + source + extension) : fs::path(source)),
      text(read_watched(path, "source", watched)) {}

Listing OwnSource::listing(std::vector<std::string> note_titles) const {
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

std::string mark_errors(SourceFile& file, std::string_view error) {
    constexpr std::string_view mark = " error: ";
    std::vector<std::string> kept;
    for (std::string line : split(error, '\n')) {
        const size_t words = line.find(mark);
        if (words == std::string::npos) continue;
        for (const std::string_view name : {own_shader_file, own_kernel_file}) {
            if (!line.starts_with(name)) continue;
            const size_t start = name.size() + 1;
            const int64_t number =
                parse_integer(line.substr(start, line.find_first_of(":)", start) - start)).value_or(1);
            const std::string message = line.substr(words + mark.size());
            file.errors.emplace(static_cast<int>(number) - 1, message);
            line = fmt::format("{}, line {}: {}", file.name, number, message);
            break;
        }
        kept.push_back(line);
    }
    if (!file.errors.empty()) file.focus = file.errors.begin()->first;
    return kept.empty() ? replaced(replaced(error, own_kernel_file, file.name), "toy.frag", file.name)
                        : join(kept, "\n");
}

Text problem_text(const std::string& problem) {
    constexpr size_t longest = 300;
    return {problem.substr(0, std::min(problem.find('\n'), problem.find(' ', longest))), Ink::bad};
}

LineNote lanes_note(const LaneUse& lanes, std::string_view of) {
    const double percent = 100 * lanes.efficiency();
    return {0, fmt::format("{:.0f}%", percent),
            percent >= 90   ? Ink::muted
            : percent >= 60 ? Ink::warning
                            : Ink::bad,
            fmt::format("{:.1f}% of a warp's lanes are active in {}.", percent, of)};
}

Figure efficiency_figure(std::string name, const LaneUse& lanes, std::string label,
                         const Provenance& source) {
    return share_figure(std::move(name), lanes.issued > 0 ? lanes.efficiency() : 1, std::move(label), source);
}

}  // namespace wg
