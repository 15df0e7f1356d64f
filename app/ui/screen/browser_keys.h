#pragma once

#include "ui/kit/canvas.h"

namespace wg {

// Whether a page leaves this shortcut to the browser. A text field takes the editing keys too.
bool is_browsers_key(ImGuiKeyChord chord, bool is_typing = false);

}  // namespace wg
