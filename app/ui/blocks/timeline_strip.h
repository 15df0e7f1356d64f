#pragma once

#include "ui/ui.h"

namespace wg {

// Cuts its room from the bottom of `box`, and returns that height.
float draw_timeline_strip(Ui& ui, const Timeline& timeline, ImRect& box);
// For a narrow screen: the jumps stand under the bars. Returns the height used.
float draw_stacked_timeline(Ui& ui, const Timeline& timeline, ImVec2 origin, float width);

}  // namespace wg
