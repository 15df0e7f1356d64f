#pragma once

#include "ui/canvas.h"

namespace wg {

// As large as fits in the box, centred across it.
void draw_diagram(Canvas& canvas, const Diagram& diagram, const ImRect& box);

}  // namespace wg
