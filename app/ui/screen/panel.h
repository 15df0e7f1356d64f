#pragma once

#include "ui/blocks/column.h"

namespace wg {

// Draws the CUDA panel.
void draw_panel(Ui& ui, ImRect box, bool& is_open);
// The same on a narrow screen, as a card that is as tall as its contents. Returns the height used.
float draw_stacked_panel(Ui& ui, ImVec2 origin, float width);

// What the panel shows of its view, which may be null.
BlockList panel_blocks(const Session& session, const View* view);

}  // namespace wg
