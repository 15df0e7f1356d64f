#pragma once

#include "ui/blocks/magnifier.h"
#include "ui/ui.h"

namespace wg {

// Turns mouse input on a picture into settings: pick, zoom, pan, orbit and dragged corners.
void handle_picture_mouse(Ui& ui, const Picture& picture, const Magnifier& magnifier);

// Returns a hint that says what the mouse can do on this picture.
std::string mouse_hint(const Ui& ui, const Picture& picture, const Magnifier& magnifier);

}  // namespace wg
