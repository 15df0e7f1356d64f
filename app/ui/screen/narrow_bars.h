#pragma once

#include "ui/ui.h"

namespace wg {

// Draws the menus at the top of `box`, and the timeline and the tour's buttons at its bottom. Shrinks `box`.
void draw_narrow_bars(Ui& ui, ImRect& box);

}  // namespace wg
