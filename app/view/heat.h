#pragma once

#include "view/view.h"

namespace wg {

// The ramp's colours, with numbers spread evenly from `low` to `high`.
Legend ramp_legend(std::string title, double low, double high, std::string_view suffix = "");

// Paints the heat's values over the picture's image, and keeps them with it. Gives the legend.
Legend paint_heat(Picture& picture, Heat heat);

// What is written on a pixel once it is large enough, or Picture::no_number.
uint16_t number_at(const Picture& picture, Pixel at);

}  // namespace wg
