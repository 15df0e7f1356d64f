#pragma once

#include "ui/canvas.h"

namespace wg {

// Blocks from top to bottom. Pictures, diagrams and listings share the height that the text leaves; where
// that is too little, the column scrolls. With `fills`, the first picture also takes any height left over.
// Returns the height that the blocks would like.
float draw_column(Canvas& canvas, const std::string& id, const Blocks& blocks, const ImRect& box,
                  bool fills = false);

// Wrapped, with its links after it. Returns the height taken.
float draw_text_block(Canvas& canvas, const Text& text, ImVec2 origin, float width);

}  // namespace wg
