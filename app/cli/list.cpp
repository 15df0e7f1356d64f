#include <fmt/format.h>

#include "cli/commands.h"
#include "documents/json.h"
#include "lessons/catalogue.h"

namespace wg {
namespace {

Json lesson_json(const Lesson& lesson) {
    Json entry{{"name", lesson.name},
               {"question", lesson.question},
               {"settings", Json::array()},
               {"presets", Json::array()}};
    for (const SettingSpec& spec : lesson.defaults.specs()) {
        Json setting{{"key", spec.key},
                     {"default", json_value(spec, spec.default_value)},
                     {"label", spec.label},
                     {"help", spec.help},
                     {"accepts", spec.type.accepts}};
        if (spec.type.kind == SettingKind::choice) {
            for (const Choice& choice : spec.type.choices)
                setting["choices"].push_back(json_value(spec, choice.value));
        }
        entry["settings"].push_back(setting);
    }
    for (const Preset& preset : lesson.presets) {
        Json settings = Json::object();
        for (const auto& [key, value] : preset.settings)
            settings[key] = json_value(lesson.defaults.spec(key), value);
        entry["presets"].push_back({{"name", preset.name}, {"label", preset.label}, {"settings", settings}});
    }
    return entry;
}

void print_lesson(const Lesson& lesson) {
    fmt::print("{}: {}\n  Settings, with their defaults\n", lesson.name, lesson.question);
    for (const SettingSpec& spec : lesson.defaults.specs()) {
        fmt::print("    {}={}\n        {}\n        Takes {}.\n", spec.key, spec.default_value, spec.help,
                   spec.type.accepts);
    }
    fmt::print("  Presets\n");
    for (const Preset& preset : lesson.presets)
        fmt::print("    {:<18} {}\n", preset.name, describe(preset.settings));
    fmt::print("\n");
}

}  // namespace

void list_command(const Arguments& arguments) {
    if (!arguments.json) {
        std::ranges::for_each(lessons(), print_lesson);
        fmt::print("Tours\n");
        for (const std::string& name : shipped_tours()) {
            const Tour tour = read_tour(name);
            fmt::print("    {:<18} {}: {}\n", name, tour.title, count_of(std::ssize(tour.steps), "step"));
        }
        return;
    }
    Json all{{"lessons", Json::array()}, {"tours", shipped_tours()}};
    for (const Lesson& lesson : lessons()) all["lessons"].push_back(lesson_json(lesson));
    fmt::print("{}", json_text(all));
}

}  // namespace wg
