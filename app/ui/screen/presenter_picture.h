#pragma once

#include "ui/ui.h"
#include "view/comparison.h"

namespace wg {

// Draws the main view's picture, or both sides of a comparison, with the legend and the result.
void draw_presenter_picture(Ui& ui, ImRect box);

// Draws the picture and its legend alone at the left of `box`, and takes their room from it.
void draw_picture_at_left(Ui& ui, ImRect& box);

// Returns the results that it shows.
std::vector<Headline> results_beside_picture(const Ui& ui);

// Draws the side card at the right of `box` if presenter mode is to show it, and takes its room from `box`.
bool draw_presenter_inspector(Ui& ui, ImRect& box);

// The last line gives the picture's source first. A result from elsewhere names its own.
std::string result_label(const Ui& ui, const Headline& result);
// Takes its room from the bottom of `box`. A second result is left out if it does not fit beside the first.
void draw_results_in_row(Ui& ui, const std::vector<Headline>& results, ImRect& box);
// Draws the pinned picture and the current one side by side.
void draw_compared_pictures(Ui& ui, const ImRect& box);

}  // namespace wg
