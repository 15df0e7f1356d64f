#include "documents/command_text.h"

#include "core/command_line.h"

namespace wg {
namespace {

using CommandWords = std::vector<std::string>;

void add_option(CommandWords& words, const std::string& name, const std::string& value) {
    // Use "=", or a value that starts with a dash would be parsed as an option.
    if (value.starts_with('-')) return words.push_back("--" + name + "=" + value);
    words.insert(words.end(), {"--" + name, value});
}

// A default can depend on another setting, so the plain differences may not be enough.
Assignments settings_to_type(const Settings& from, const Settings& to) {
    Assignments typed = differences(from, to);
    Settings reached = from;
    reached.set(typed);
    typed.merge(differences(reached, to));
    return typed;
}

void add_changes(CommandWords& words, const char* setter, const std::string& prefix, const Pin& from,
                 const Pin& to) {
    for (const auto& [key, value] : settings_to_type(from.settings, to.settings))
        add_option(words, setter, fmt::format("{}={}", key, value));
    if (to.devices.graphics != from.devices.graphics)
        add_option(words, prefix + "graphics", to.devices.graphics.text);
    if (to.devices.compute != from.devices.compute)
        add_option(words, prefix + "compute", to.devices.compute.text);
}

CommandWords with_lesson_and_options(CommandWords words, const State& state) {
    Pin typed{state.lesson->defaults, state.devices};
    typed.settings.set(settings_to_type(typed.settings, state.settings));
    words.push_back(state.lesson->name);
    add_changes(words, "set", "", {state.lesson->defaults}, typed);
    if (!state.pin) return words;
    const size_t unpinned = words.size();
    add_changes(words, "pin", "pin-", typed, *state.pin);
    if (words.size() == unpinned) add_option(words, "pin-graphics", state.devices.graphics.text);
    return words;
}

}  // namespace

std::string opening_command(const State& state) {
    return command_line(with_lesson_and_options({"warpglass"}, state), Shell::any);
}

std::string figure_command(const State& state, const FigureOptions& options, const std::string& output) {
    CommandWords words = with_lesson_and_options({"warpglass", "shot"}, state);
    const Settings defaults = figure_options_table().defaults();
    for (const auto& [key, value] : figure_options_table().printed(options)) {
        if (value == defaults.get(key)) continue;
        if (defaults.spec(key).type.kind == SettingKind::toggle) {
            words.push_back("--" + key);
        } else {
            add_option(words, key, value);
        }
    }
    for (const auto& [key, value] : options.annotations.printed()) add_option(words, key, value);
    words.insert(words.end(), {"-o", output.starts_with('-') ? "./" + output : output});
    return command_line(words);
}

}  // namespace wg
