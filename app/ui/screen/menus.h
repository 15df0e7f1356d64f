#pragma once

#include "ui/ui.h"

// Each draws a button and its menu. With an empty box there is no button, and only its key opens the menu.
namespace wg {

void draw_graphics_menu(Ui& ui, const ImRect& box);
void draw_compute_menu(Ui& ui, const ImRect& box);
// The commands of the toolbar and the sidebar, for a screen that has room for neither.
void draw_command_menu(Ui& ui, const ImRect& box);
// Lists the tour's steps. If no tour is open, lists the lessons and the shipped tours.
void draw_contents_menu(Ui& ui, const ImRect& box);

void draw_group_label(Ui& ui, const ImRect& box, const std::string& label);

}  // namespace wg
