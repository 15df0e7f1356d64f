#pragma once

#include "ui/ui.h"

// The main view on a narrow screen, where its parts stand one under the other. Each returns the height used.
namespace wg {

// The body, after the pinned one if there is a pin. A side card that is the picture comes with it.
float draw_stacked_view(Ui& ui, ImVec2 origin, float width);
// Any other side card.
float draw_stacked_side(Ui& ui, ImVec2 origin, float width);

}  // namespace wg
