#pragma once

#include <cmath>

#include "analysis/overdraw.h"
#include "core/parallel.h"
#include "lessons/shared/drawing.h"

namespace wg {

// Returns each shaded pixel's brightness, for Heat::light.
Grid<std::optional<uint8_t>> light_of(const PixelMap& map);
Grid<std::optional<uint8_t>> light_of(const TraceSummary& summary);

// The type of a setting for Heat::high: a count, 0 for automatic, or "max" for the greatest value.
ValueType<int> top_of_scale_setting();

// Puts a heatmap, with values written on its pixels, and its legend at the start of the view's body. Adds its
// greatest value as a metric. Returns the inserted picture. `map` gives the wireframe, and the light if
// `heat` has none.
Picture& add_heatmap(View& view, const DrawSettings& settings, const DrawRequest& request,
                     const PixelMap& map, Heat heat, const Provenance& provenance);

// Returns `value(owner)` for each shaded pixel, and NaN elsewhere.
template <class Value>
Grid<float> per_pixel(const PixelMap& map, const Value& value) {
    return Grid<float>::of(map.size, [&](size_t i) {
        return map.values[i].state == PixelOwner::State::shaded ? static_cast<float>(value(map.values[i]))
                                                                : NAN;
    });
}

// Counts the `counted` lanes on each pixel. A pixel with no `present` lane gets NaN.
Grid<float> lanes_as_heat(const Trace& trace, Lanes counted, Lanes present);

}  // namespace wg
