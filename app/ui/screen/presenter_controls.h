#pragma once

#include "ui/ui.h"

namespace wg {

// Returns the step's controls, or else the one or two that changed last.
std::vector<SettingSpec> presented_controls(Ui& ui, float title_room);

// Draws presenter mode's controls: at the right end of `title_room` if they fit there, and otherwise in rows
// that are cut from the top of `box`.
void draw_presenter_controls(Ui& ui, const ImRect& title_room, ImRect& box);

}  // namespace wg
