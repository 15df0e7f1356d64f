#pragma once

#include "ui/ui.h"

namespace wg {

// Call after each frame. Brings the address and <output id="result"> up to date with the screen.
void publish_state(Ui& ui);

}  // namespace wg
