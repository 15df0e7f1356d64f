#include "documents/tour_edits.h"

#include "core/disk.h"
#include "core/files.h"
#include "core/paths.h"
#include "core/text.h"
#include "core/unicode.h"
#include "settings/spelling.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

using Lines = std::vector<std::string>;  // each with its line end

Lines lines_of(const std::string& text) {
    Lines lines = split(text, '\n');
    lines.pop_back();
    for (std::string& line : lines) line += '\n';
    return lines;
}

// A tour's text, cut where its steps begin and end.
struct TourParts {
    Lines steps;
    Lines gaps;  // before each step, and after the last
};

TourParts parts_of(const Tour& tour) {
    const Lines lines = lines_of(normalized_text(tour.bytes));
    std::vector<size_t> starts;
    const std::vector<Field> fields = tour_fields(tour.bytes);
    for (const std::span<const Field> section : sections_of(fields, "step")) {
        size_t start = section.front().line - 1;
        const auto is_field = [&](size_t index) {
            return std::ranges::count(fields, static_cast<int>(index + 1), &Field::line) > 0;
        };
        while (start > 0 && trim(lines[start - 1]).starts_with('#') && !is_field(start - 1)) --start;
        starts.push_back(start);
    }
    starts.push_back(lines.size());
    const auto text_of = [&](size_t first, size_t end) {
        std::string text;
        for (size_t index = first; index < end; ++index) text += lines[index];
        return text;
    };
    TourParts parts{.gaps = {text_of(0, starts.front())}};
    for (size_t step = 0; step + 1 < starts.size(); ++step) {
        size_t end = starts[step + 1];
        while (trim(lines[end - 1]).empty()) --end;
        parts.steps.push_back(text_of(starts[step], end));
        parts.gaps.push_back(text_of(end, starts[step + 1]));
    }
    return parts;
}

std::string joined(const TourParts& parts) {
    std::string text = parts.gaps.front();
    for (size_t step = 0; step < parts.steps.size(); ++step) text += parts.steps[step] + parts.gaps[step + 1];
    return text;
}

// Puts `wanted` where the step's first field with one of these keys was, or else after its last field. A line
// that already says what is wanted stays as typed, and a removed line leaves its comment.
void replace_fields(Lines& lines, std::span<const Field> step, const std::vector<std::string>& keys,
                    const std::string& wanted) {
    Lines missing = lines_of(wanted);
    std::optional<int> place;
    for (const Field& field : step) {
        if (std::ranges::count(keys, field.key) == 0) continue;
        place = place.value_or(field.line);
        const bool is_text = is_step_text(field.key);
        if (!is_text && !field.continues && std::erase(missing, field_line(field.key, field.value)) > 0)
            continue;
        const std::string_view typed = field.as_typed;
        const std::string_view comment = is_text ? "" : trim(typed.substr(without_comment(typed).size()));
        lines.at(field.line - 1) = comment.empty() ? "" : fmt::format("{}\n", comment);
    }
    lines.at(place.value_or(step.back().line) - 1) += join(missing, "");
}

std::string beside_line(Beside beside) {
    return field_line("beside", beside == Beside::metrics ? "" : beside_setting().print(beside));
}

// The lines that say what a step shows.
std::string content_lines(const Step& step, const fs::path& folder) {
    if (!step.slide) return state_fields(step.state, folder, Listed::changes);
    std::string text = field_line("lesson", Slide::lesson);
    for (const std::string& line : step.slide->lines) text += field_line(Slide::text_key, trim(line));
    if (step.slide->image.empty()) return text;
    return text + field_line(Slide::image_key, relative_name(step.slide->image, folder));
}

Tour write_tour(const fs::path& file, const std::string& old_bytes, const std::string& text) {
    Tour tour = parse_tour(saved_like(old_bytes, text), file);
    write_file(file, tour.bytes);
    tour.bytes_before_edit = old_bytes;
    return tour;
}

void require_unchanged(const Tour& tour) {
    if (is_shipped(tour) || tour.has_exercises())
        throw InputError("Only a tour of your own can be edited. Make a copy first.");
    if (read_file(tour.file, "tour") != tour.bytes)
        throw InputError("Another program has changed {}, so it was left alone. Open it again first.",
                         tour.file.filename().string());
}

Tour rewrite(const Tour& tour, const std::string& text) {
    const FolderLock lock(tour.file.parent_path());
    require_unchanged(tour);
    return write_tour(tour.file, tour.bytes, text);
}

}  // namespace

Tour add_step(const fs::path& file, const Step& step) {
    const FolderLock lock(file.parent_path());
    std::error_code ignored;
    const std::string old_bytes = fs::exists(file, ignored) ? read_file(file, "tour") : "";
    std::string text = in_file(file, [&] { return normalized_text(old_bytes); });
    if (trim(text).empty()) text = tour_format.first_line();
    const std::string name = StepNames(parse_tour(text, file).steps).add(step.name);
    text += "\n" + field_line("step", name) + content_lines(step, file.parent_path());
    text += field_line("controls", join(step.controls, ", ")) + beside_line(step.beside);
    for (const auto& [key, member] : step_texts) text += field_line(key, trim(step.*member));
    return write_tour(file, old_bytes, text);
}

Tour change_step(const Tour& tour, size_t index, const Step& wanted) {
    const Step& old = tour.steps.at(index);
    Lines lines = lines_of(normalized_text(tour.bytes));
    const std::vector<Field> fields = tour_fields(tour.bytes);
    const std::span<const Field> step = sections_of(fields, "step").at(index);
    // Every line is replaced before any is added after it, which a later replacement would erase.
    std::vector<std::pair<std::vector<std::string>, std::string>> changes;
    if (wanted.name != old.name) {
        std::vector<Step> others = tour.steps;
        others.erase(others.begin() + static_cast<ptrdiff_t>(index));
        changes.push_back({{"step"}, field_line("step", StepNames(others).add(wanted.name))});
    }
    if (wanted.state != old.state || wanted.slide != old.slide) {
        std::vector<std::string> keys = state_keys();
        keys.insert(keys.end(), {Slide::text_key, Slide::image_key});
        changes.emplace_back(keys, content_lines(wanted, tour.file.parent_path()));
    }
    if (wanted.controls != old.controls)
        changes.push_back({{"controls"}, field_line("controls", join(wanted.controls, ", "))});
    if (wanted.beside != old.beside) changes.push_back({{"beside"}, beside_line(wanted.beside)});
    for (const auto& [key, member] : step_texts) {
        if (wanted.*member != old.*member) changes.push_back({{key}, field_line(key, trim(wanted.*member))});
    }
    std::ranges::stable_partition(changes, [&](const auto& change) {
        return std::ranges::find_first_of(step, change.first, {}, &Field::key) != step.end();
    });
    for (const auto& [keys, text] : changes) replace_fields(lines, step, keys, text);
    return rewrite(tour, join(lines, ""));
}

Tour move_step(const Tour& tour, size_t from, size_t to) {
    TourParts parts = parts_of(tour);
    for (; from != to; from < to ? ++from : --from)
        std::swap(parts.steps.at(from), parts.steps.at(from < to ? from + 1 : from - 1));
    return rewrite(tour, joined(parts));
}

Tour delete_step(const Tour& tour, size_t index) {
    if (tour.steps.size() == 1) throw InputError("A tour needs a step, so its only one cannot be deleted.");
    TourParts parts = parts_of(tour);
    parts.steps.at(index).clear();
    parts.gaps[index > 0 ? index : 1].clear();
    return rewrite(tour, joined(parts));
}

void restore_tour(const Tour& now, const Tour& wanted) {
    const bool is_edit = now.bytes_before_edit == wanted.bytes || wanted.bytes_before_edit == now.bytes;
    if (!is_edit || now.bytes == wanted.bytes || !is_same_file(now.file, wanted.file)) return;
    const FolderLock lock(now.file.parent_path());
    require_unchanged(now);
    write_file(now.file, wanted.bytes);
}

}  // namespace wg
