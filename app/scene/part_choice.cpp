#include "scene/part_choice.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/text.h"
#include "scene/model_outline.h"

namespace wg {
namespace {

[[noreturn]] void refuse_part(std::span<const ModelPart> parts, const std::string& name) {
    constexpr size_t most_listed = 20;
    std::vector<std::string> names;
    for (const ModelPart& part : parts.first(std::min(parts.size(), most_listed))) names.push_back(part.name);
    if (parts.size() > most_listed) names.push_back(fmt::format("and {} more", parts.size() - most_listed));
    throw InputError("The model has no part named '{}'. Its parts are: {}.", name, join(names, ", "));
}

std::vector<bool> named_parts(std::span<const ModelPart> parts, const std::vector<std::string>& names) {
    std::map<std::string_view, size_t> numbers;
    for (size_t i = 0; i < parts.size(); ++i) numbers.emplace(parts[i].name, i);
    std::vector<bool> is_named(parts.size());
    for (const std::string& name : names) {
        const bool is_prefix = name.ends_with('*');
        const std::string stem = listable_name(is_prefix ? name.substr(0, name.size() - 1) : name);
        const auto matches = [&](auto at) {
            return at != numbers.end() && (is_prefix ? at->first.starts_with(stem) : at->first == stem);
        };
        auto at = numbers.lower_bound(stem);
        if (!matches(at)) refuse_part(parts, name);
        for (; matches(at); ++at)
            std::fill_n(is_named.begin() + static_cast<ptrdiff_t>(at->second),
                        parts[at->second].descendants + 1, true);
    }
    return is_named;
}

// Names the largest groups in which every flag equals `wanted`.
std::vector<std::string> names_covering(std::span<const ModelPart> parts, const std::vector<bool>& shown,
                                        bool wanted) {
    std::vector<std::string> names;
    for (size_t i = 0; i < parts.size(); ++i) {
        const size_t last = i + parts[i].descendants;
        size_t at = i;
        while (at <= last && (parts[at].descendants > 0 || shown[at] == wanted)) ++at;
        if (at <= last) continue;
        names.push_back(parts[i].name);
        i = last;
    }
    return names;
}

}  // namespace

std::optional<PartChoice> PartChoice::parse(std::string_view text) {
    const std::string lower = lower_case(text);
    if (lower == "all") return PartChoice();
    PartChoice choice{.is_only = lower.starts_with("only ")};
    if (!choice.is_only && !lower.starts_with("without ")) return std::nullopt;
    for (const std::string& name : split(text.substr(text.find(' ')), ',')) {
        if (!trim(name).empty()) choice.names.emplace_back(trim(name));
    }
    return choice.names.empty() ? std::nullopt : std::optional(choice);
}

std::string PartChoice::text() const {
    return names.empty() ? "all" : (is_only ? "only " : "without ") + join(names, ", ");
}

std::string listable_name(std::string_view name) {
    // A tour reads these wide spaces as plain ones.
    std::string text = replaced(replaced(normalized_text(name), "\u3000", " "), "\u00A0", " ");
    for (char& letter : text) {
        if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
        if (std::string_view(",*#\"").find(letter) != std::string_view::npos) letter = '_';
    }
    return std::string(trim(printable(text)));
}

std::vector<bool> shown_parts(std::span<const ModelPart> parts, const PartChoice& choice) {
    std::vector<bool> shown = named_parts(parts, choice.names);
    if (!choice.is_only) shown.flip();
    size_t next_shown = parts.size();
    for (size_t i = parts.size(); i-- > 0;) {
        if (parts[i].descendants == 0 && shown[i]) next_shown = i;
        shown[i] = next_shown <= i + parts[i].descendants;
    }
    return shown;
}

PartChoice choice_showing(std::span<const ModelPart> parts, const std::vector<bool>& shown) {
    const PartChoice without{false, names_covering(parts, shown, false)};
    const PartChoice only{true, names_covering(parts, shown, true)};
    return !only.names.empty() && only.names.size() < without.names.size() ? only : without;
}

Mesh chosen_parts(const Mesh& mesh, const ModelOutline& outline, const PartChoice& choice) {
    const std::vector<bool> shown = shown_parts(outline.parts, choice);
    Mesh chosen{.materials = mesh.materials};
    std::vector<uint32_t> numbers(mesh.vertices.size(), UINT32_MAX);
    std::span<const Triangle> rest = mesh.triangles;
    for (const PartRun& run : outline.runs) {
        for (Triangle triangle : rest.first(shown[run.part] ? run.triangles : 0)) {
            for (uint32_t& corner : triangle) {
                if (numbers[corner] == UINT32_MAX) {
                    numbers[corner] = static_cast<uint32_t>(chosen.vertices.size());
                    chosen.vertices.push_back(mesh.vertices[corner]);
                }
                corner = numbers[corner];
            }
            chosen.triangles.push_back(triangle);
        }
        rest = rest.subspan(run.triangles);
    }
    if (chosen.triangles.empty()) throw InputError("That hides the whole model. Show at least one part.");
    return chosen;
}

}  // namespace wg
