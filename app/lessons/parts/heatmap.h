#pragma once

#include <cmath>

#include "lessons/parts/drawing.h"

namespace wg {

struct Heat {
    std::string title;
    Grid<float> values;  // NaN where there is none
    float low = 0;
    float high = 0;  // 0: a round number above nearly all the values
    std::string suffix;
};

// The values on the ramp, over the map's shading, and numbered on the pixels. Gives the picture and its
// legend.
std::pair<Image, Legend> paint_heat(const Heat& heat, const PixelMap& map);
Grid<uint16_t> heat_numbers(const Heat& heat);

// Adds both to the view's body, and returns the picture there.
Picture& add_heatmap(View& view, const DrawSettings& settings, const DrawRequest& request,
                     const PixelMap& map, const Heat& heat, const Provenance& provenance);

// `value(owner)` for each shaded pixel.
template <class Value>
Grid<float> per_pixel(const PixelMap& map, const Value& value) {
    Grid<float> values(map.size, NAN);
    for (size_t i = 0; i < map.values.size(); ++i) {
        if (map.values[i].state == PixelOwner::State::shaded)
            values.values[i] = static_cast<float>(value(map.values[i]));
    }
    return values;
}

// Counts as heat: none where no lane ran.
Grid<float> where_lanes_ran(Grid<float> counts, const Grid<float>& lanes);

}  // namespace wg
