#pragma once

#include "core/image.h"

namespace wg {

// For identifiers. Near ranks lie far apart in hue, and all are about as light, so that shading shows
// through.
Color distinct_color(size_t rank);
// For a few identifiers: Okabe and Ito's colour-blind-safe set, and past its end the colours above.
constexpr size_t clear_color_count = 7;
Color clear_color(size_t rank);
// A hue for each quad and a lightness for each of its lanes.
Color lane_color(int lane, int warp_size);
// Once round the hues, since the last bank is followed by the first.
Color bank_color(int bank);
// For quantities from 0 to 1: blue through green to yellow, rising evenly in lightness.
Color ramp_color(float share);
// The same, with a little of a surface's brightness.
Color lit_ramp_color(float share, uint8_t light);

constexpr Color picture_background = rgb(0x0B0D11);
constexpr Color neutral_color = rgb(0xC8CDD6);

Color mix(Color from, Color to, float share);
// The colour on a surface of this brightness.
Color under_light(Color color, uint8_t light);
// Black or white, whichever reads better on `fill`.
Color text_color_on(Color fill);

}  // namespace wg
