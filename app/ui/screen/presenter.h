#pragma once

#include "ui/ui.h"

namespace wg {

// Draws presenter mode: only the essentials, in text large enough for the back row.
void draw_presenter(Ui& ui, ImRect box);

// Returns the UI scale. The smallest text has an em of 24 pixels at 1280×720, and grows with the screen.
float presenter_scale(Extent screen);

// Returns the step's caption, or else the view's own first sentence if it takes two lines at most.
std::string presented_sentence(const Ui& ui, float width);

}  // namespace wg
