#pragma once

#include "ui/ui.h"

namespace wg {

// Whether the setting's control would do nothing where the program runs. It is then left out.
bool cannot_change(const Ui& ui, const SettingSpec& spec);
// Returns the settings that have this placement and currently have an effect.
std::vector<SettingSpec> controls_placed(const Settings& settings, Placement placement);
// Returns the controls that the keys 1 to 9 change.
std::vector<SettingSpec> numbered_controls(const Ui& ui);
// Moves a numbered control to its next or previous value.
void turn_control(Ui& ui, size_t index, int direction);

struct ControlLine {
    std::vector<SettingSpec> specs;
    float width = 0;
};

// Fits the controls in one line, turning the widest rows of buttons into menus if it has to.
std::optional<ControlLine> fitted_to_line(const Ui& ui, std::vector<SettingSpec> specs, float width);

// Draws the controls in rows, starting at `origin`. Returns the height used.
float draw_controls(Ui& ui, const std::vector<SettingSpec>& specs, ImVec2 origin, float width);

// A button that opens the settings that have no control on screen. With an empty box only its key opens them.
void draw_more(Ui& ui, const ImRect& box);

}  // namespace wg
