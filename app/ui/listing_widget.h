#pragma once

#include "ui/canvas.h"

namespace wg {

void draw_listing(Canvas& canvas, const Listing& listing, ImRect box);

}  // namespace wg
