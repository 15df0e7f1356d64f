#pragma once

#include "ui/ui.h"

namespace wg {

// The last frame as HTML, for screen readers. It gives away no result that the screen hides.
struct SpokenPage {
    std::string title;
    std::string text;
    std::string controls;  // see use_spoken_control()
    std::string status;    // plain text, to be announced when it changes
    std::string dialog;    // the title of the open dialog, whose text and buttons are then the controls
};

SpokenPage spoken_page(Ui& ui);

// Acts on one of those controls, given its `name` attribute and its value.
void use_spoken_control(Ui& ui, const std::string& name, const std::string& value);

}  // namespace wg
