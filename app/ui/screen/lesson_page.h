#pragma once

#include "ui/ui.h"

namespace wg {

struct ThingToTry {
    std::string id;
    std::string label;
    std::function<void()> choose;
};

// The lesson's presets, and then the user's own files.
std::vector<ThingToTry> things_to_try(Ui& ui);

// Draws the middle of the window: title, controls, picture and metrics, then the presets or the tour bar. If
// there is no sidebar, it also provides the sidebar's menus.
void draw_lesson_page(Ui& ui, ImRect box, bool has_sidebar);

}  // namespace wg
