#pragma once

#include "ui/canvas.h"

namespace wg {

// A control for each setting that has this placement and matters now, in lines from `origin`.
// Returns the height taken.
float draw_controls(Canvas& canvas, Placement placement, ImVec2 origin, float width);

// A button that opens the settings placed behind "More".
void draw_more(Canvas& canvas, const ImRect& box);

}  // namespace wg
