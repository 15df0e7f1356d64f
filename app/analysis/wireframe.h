#pragma once

#include "analysis/pixel_map.h"
#include "trace/draw.h"

namespace wg {

// Where a vertex lands in the image, if it is in front of the near plane.
std::optional<Point> project(const DrawRequest& draw, uint32_t vertex);

// The parts of the triangles' edges that nothing hides, in pixels.
std::vector<Segment> visible_edges(const DrawRequest& draw, const PixelMap& map);

}  // namespace wg
