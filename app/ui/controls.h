#pragma once

#include "ui/canvas.h"

namespace wg {

// A control for each setting that has this placement and matters now, in lines from `origin`.
// The main ones end with "More". Returns the height taken.
float draw_controls(Canvas& canvas, Placement placement, ImVec2 origin, float width);

}  // namespace wg
