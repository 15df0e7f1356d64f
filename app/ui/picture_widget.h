#pragma once

#include "ui/canvas.h"

namespace wg {

void draw_picture(Canvas& canvas, const Picture& picture, const ImRect& viewport);

}  // namespace wg
