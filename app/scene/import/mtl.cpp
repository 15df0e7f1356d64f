#include "scene/import/mtl.h"

#include <algorithm>
#include <array>

#include "core/files.h"
#include "core/lookup.h"
#include "core/text.h"
#include "scene/import/named_files.h"

namespace wg::importing {
namespace {

std::string without_quotes(std::string_view name) {
    const bool is_quoted = name.size() >= 2 && name.starts_with('"') && name.ends_with('"');
    return std::string(is_quoted ? name.substr(1, name.size() - 2) : name);
}

// A name may hold " #", as in "Material #25". That is taken as a comment only if the whole name is unknown.
std::string before_comment(const std::string& name) {
    return std::string(trim(name.substr(0, std::min(name.find(" #"), name.find("\t#")))));
}

// Returns the most values that a texture option takes, or 0 if the word is not an option.
size_t values_of_option(const std::string& word) {
    constexpr std::array with_one{"-blendu", "-blendv",  "-bm",     "-boost", "-cc",
                                  "-clamp",  "-imfchan", "-texres", "-type",  "-colorspace"};
    if (word == "-o" || word == "-s" || word == "-t") return 3;
    return word == "-mm" ? 2 : std::ranges::count(with_one, word);
}

}  // namespace

void MtlLibraries::add_library(const TextLines& line) {
    // The format lists several names, but exporters write one name that has spaces.
    const std::string whole = without_quotes(line.text_from(1));
    if (whole.empty() || read_library(whole) || read_library(before_comment(whole))) return;
    const Words names = line.words().subspan(1);
    const bool is_list = !names.empty() && std::ranges::all_of(names, [](std::string_view name) {
        return lower_case(name).ends_with(".mtl");
    });
    for (const std::string_view name :
         is_list ? std::vector(names.begin(), names.end()) : std::vector<std::string_view>{whole}) {
        if (read_library(std::string(name)) || std::exchange(lacks_library_, true)) continue;
        mesh_.notes.insert(
            fmt::format("The material file {} is not beside the model, so its materials are not drawn.",
                        quoted_word(name)));
    }
}

int MtlLibraries::material_named(const TextLines& line) {
    const std::string_view name = line.text_from(1);
    if (const auto known = used_.find(name); known != used_.end()) return known->second;
    mesh_.materials.push_back({.name = std::string(name)});
    return used_[std::string(name)] = static_cast<int>(mesh_.materials.size()) - 1;
}

void MtlLibraries::finish() {
    std::vector<std::string> undefined;
    for (RawMaterial& material : mesh_.materials) {
        auto found = definitions_.find(material.name);
        if (found == definitions_.end()) found = definitions_.find(before_comment(material.name));
        if (found != definitions_.end()) {
            define(material, found->second);
        } else if (!material.name.empty() && material.name != "(null)") {  // Blender's name for no material
            undefined.push_back(material.name);
        }
    }
    if (undefined.empty() || lacks_library_ || libraries_.empty()) return;
    mesh_.notes.insert(fmt::format("The material files lack {} that the model uses, such as {}.",
                                   count_of(std::ssize(undefined), "material"), quoted_word(undefined[0])));
}

bool MtlLibraries::read_library(const std::string& name) {
    const auto [known, is_new] = libraries_.try_emplace(name);
    if (!is_new) return known->second;
    const auto file = find_named_file(mesh_, folder_, name);
    if (!file) return false;
    std::string text;
    try {
        text = model_text(read_file(*file, "material file"));
    } catch (const InputError& error) {
        mesh_.notes.insert(printable(error.what()));
    }
    Definition unnamed;
    Definition* definition = &unnamed;
    bool has_fault = false;
    for (TextLines line(text, progress_); line.next();) {
        if (is_keyword(line.words()[0], "newmtl")) {
            definition = &(definitions_[std::string(line.text_from(1))] = {.folder = file->parent_path()});
            continue;
        }
        try {
            read_property(line, *definition);
        } catch (const InputError& error) {
            if (!std::exchange(has_fault, true))
                mesh_.notes.insert(fmt::format("Line {} of {} is left out: {}.", line.line(),
                                               quoted_word(name), error.what()));
        }
    }
    for (const auto& [whole, each] : definitions_) definitions_.try_emplace(before_comment(whole), each);
    return known->second = true;
}

void MtlLibraries::read_property(const TextLines& line, Definition& definition) {
    const Words words = line.words();
    if (words.size() < 2) return;
    const std::string keyword = lower_case(words[0]);
    const auto last = [&] { return static_cast<float>(line.number(words.back())); };
    if (keyword == "kd")
        definition.color = words.size() == 2 ? glm::vec3(last()) : glm::vec3(line.three_numbers_after(0));
    if (keyword == "d") definition.opacity = last();
    if (keyword == "tr") definition.transparency = last();
    if (keyword == "map_kd") definition.color_map = read_map(line);
    if (keyword == "map_d") definition.opacity_map = read_map(line);
}

MtlLibraries::Map MtlLibraries::read_map(const TextLines& line) {
    const Words words = line.words();
    const auto is_number = [](std::string_view word) {
        return parse_number(replaced(word, ",", ".")).has_value();
    };
    Map map;
    size_t at = 1;
    // The last word is always part of the file's name.
    while (at + 2 < words.size()) {
        const std::string option = lower_case(words[at]);
        const size_t most = values_of_option(option);
        if (most == 0) break;
        size_t count = 1;
        while (count < most && at + count + 2 < words.size() && is_number(words[at + count + 1])) ++count;
        if (option == "-clamp") map.is_clamped = is_keyword(words[at + 1], "on");
        for (size_t i = 0; i < std::min<size_t>(count, 2) && (option == "-s" || option == "-o"); ++i)
            (option == "-s" ? map.scale : map.offset)[static_cast<int>(i)] =
                static_cast<float>(line.number(words[at + 1 + i]));
        at += 1 + count;
    }
    const std::string whole(line.text_from(at));
    const std::string shorter = before_comment(whole);
    map.file = without_quotes(path_of_bytes(shorter).has_extension() ? shorter : whole);
    return map;
}

void MtlLibraries::define(RawMaterial& material, const Definition& definition) {
    const auto image = [&](const Map& map) {
        return map.file.empty() ? -1 : add_image_file(mesh_, definition.folder, map.file);
    };
    const Map& map = definition.color_map.file.empty() ? definition.opacity_map : definition.color_map;
    const Wrap wrap = map.is_clamped ? Wrap::clamp : Wrap::repeat;
    material.texture = {image(definition.color_map), image(definition.opacity_map), wrap, wrap};
    material.to_image = image_transform(map.scale, map.offset);
    // Where there is a map, exporters write an unused colour, which is often black.
    material.surface.color = {definition.color_map.file.empty() ? definition.color : glm::vec3(1), 1};
    set_opacity(material, definition.opacity.value_or(1 - definition.transparency));
}

}  // namespace wg::importing
