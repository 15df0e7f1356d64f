#pragma once

#include "model/raster.h"
#include "trace/draw.h"

// The fragment shaders' results, from the same headers as they compile.
namespace wg {

constexpr int first_loop_pattern = 4;
constexpr int most_loop_trips = 32;

// Fills in the quad's payloads.
void shade_quad(const DrawRequest& request, const ScreenTriangle& triangle, QuadRecord& quad);
std::array<Color, quad_lanes> colors_of(const ScreenTriangle& triangle, const QuadRecord& shaded);
uint32_t discarded_lanes(const ScreenTriangle& triangle, const QuadRecord& quad);

// Works out `ends`, which the sorted pattern needs.
Branching with_ends(Branching branching, Extent size);

}  // namespace wg
