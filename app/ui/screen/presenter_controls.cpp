#include "ui/screen/presenter_controls.h"

#include <ranges>

#include "ui/kit/widgets.h"
#include "ui/screen/controls.h"
#include "ui/screen/sliders.h"

namespace wg {
namespace {

// Returns the two controls that changed last, or else those that the lesson's presets set most often. The
// newest comes first.
std::vector<std::string> recent_keys(Ui& ui, const std::vector<SettingSpec>& all) {
    constexpr size_t most = 2;
    const State& state = ui.session->state();
    RecentControls& recent = ui.interaction.recent_controls;
    if (recent.lesson != state.lesson)
        recent = {state.lesson, state.pin ? state.pin->settings : state.lesson->defaults};
    const Assignments changed = differences(recent.settings, state.settings);
    recent.settings = state.settings;
    std::erase_if(recent.keys, [&](const std::string& key) {
        return std::ranges::count(all, key, &SettingSpec::key) == 0;
    });
    // Moving on to a preset also resets controls. Those are of less interest than the ones that it sets.
    for (const bool is_set : {false, true}) {
        for (const SettingSpec& spec : std::views::reverse(all)) {
            const bool is_default = state.settings.get(spec.key) == state.settings.default_of(spec);
            if (!changed.contains(spec.key) || is_default == is_set) continue;
            std::erase(recent.keys, spec.key);
            recent.keys.insert(recent.keys.begin(), spec.key);
        }
    }
    std::vector<SettingSpec> usual = all;
    std::ranges::stable_sort(usual, std::greater(), [&](const SettingSpec& spec) {
        return std::ranges::count_if(
            state.lesson->presets, [&](const Preset& preset) { return preset.settings.contains(spec.key); });
    });
    for (const SettingSpec& spec : usual) {
        if (std::ranges::count(recent.keys, spec.key) == 0) recent.keys.push_back(spec.key);
    }
    recent.keys.resize(std::min(recent.keys.size(), most));
    return recent.keys;
}

}  // namespace

std::vector<SettingSpec> presented_controls(Ui& ui, float title_room) {
    std::vector<SettingSpec> specs = numbered_controls(ui);
    const Step* step = ui.session->step_on_screen();
    if (ui.display.shows_details || (step != nullptr && !step->controls.empty())) return specs;
    const std::vector<std::string> keys = recent_keys(ui, specs);
    std::erase_if(specs, [&](const SettingSpec& spec) { return std::ranges::count(keys, spec.key) == 0; });
    if (!fitted_to_line(ui, specs, title_room))
        std::erase_if(specs, [&](const SettingSpec& spec) { return spec.key != keys.front(); });
    return specs;
}

void draw_presenter_controls(Ui& ui, const ImRect& title_room, ImRect& box) {
    const std::vector<SettingSpec> specs = presented_controls(ui, title_room.GetWidth());
    if (const auto line = fitted_to_line(ui, specs, title_room.GetWidth())) {
        draw_controls(ui, line->specs, {title_room.Max.x - line->width, title_room.Min.y}, line->width);
    } else {
        cut_top(box, draw_controls(ui, specs, box.Min, box.GetWidth()) + ui.px(4));
    }
    // The timeline's keys work even if its control is not shown.
    const SettingSpec* timeline = timeline_of(ui.session->settings());
    if (timeline != nullptr && std::ranges::count(specs, timeline->key, &SettingSpec::key) == 0)
        draw_timeline(ui, *timeline, {});
}

}  // namespace wg
