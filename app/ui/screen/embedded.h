#pragma once

#include "ui/ui.h"

namespace wg {

// Draws a lesson for a frame in another page: the chosen controls, the picture, and its result and source.
void draw_embedded(Ui& ui, const Embedding& embedding, ImRect box);

}  // namespace wg
