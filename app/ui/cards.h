#pragma once

#include "ui/canvas.h"

namespace wg {

// The large figures of the session's two views. There may be none.
float cards_height(const Canvas& canvas);
void draw_cards(Canvas& canvas, const ImRect& box);

// The main view's body, and its side card. Returns the height that they would like.
float draw_main_view(Canvas& canvas, const View& view, ImRect box);

// The view of this outcome, unless it is still that of another lesson.
const View* current_view(const Canvas& canvas, const Outcome& outcome);

}  // namespace wg
