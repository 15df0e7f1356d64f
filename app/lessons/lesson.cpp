#include "lessons/lesson.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "platform/system.h"

namespace wg {

const Preset& Lesson::preset(std::string_view preset_name) const {
    std::vector<std::string> names;
    for (const Preset& each : presets) {
        if (each.name == preset_name) return each;
        names.push_back(each.name);
    }
    throw InputError("{} has no preset '{}'. Its presets are: {}.", name, preset_name, join(names, ", "));
}

Blocks Lesson::explanation() const {
    Blocks blocks;
    bool in_paragraph = false;
    for (const std::string& line :
         split(normalized_text(read_file(data_path("assets/lessons/" + name + ".md"), "text")), '\n')) {
        if (line.starts_with("## ")) {
            if (!blocks.empty()) blocks.emplace_back(Gap());
            blocks.emplace_back(Heading{line.substr(3)});
        } else if (!line.empty() && in_paragraph) {
            std::get<Text>(blocks.back()).text += " " + line;
        } else if (!line.empty()) {
            blocks.emplace_back(Text{.text = line, .ink = Ink::text, .is_prose = true});
        }
        in_paragraph = !line.empty() && !line.starts_with("## ");
    }
    return blocks;
}

void append(std::vector<Assignments>& list, const std::vector<Assignments>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

std::vector<Assignments> combinations(
    const std::vector<std::pair<std::string, std::vector<std::string>>>& axes, const Assignments& base) {
    std::vector<Assignments> all{base};
    for (const auto& [key, values] : axes) {
        std::vector<Assignments> longer;
        for (const Assignments& start : all) {
            for (const std::string& value : values) longer.emplace_back(start)[key] = value;
        }
        all = std::move(longer);
    }
    return all;
}

}  // namespace wg
