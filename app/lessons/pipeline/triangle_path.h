#pragma once

#include <set>

#include "analysis/pixel_map.h"
#include "requests/draw.h"
#include "view/view.h"

// Follows one triangle through the pipeline.
namespace wg {

enum class PipelineStage { draw, fetch, vertex, cull, tiles, raster, early_z, quads, pixel, merge };

struct TrianglePath {
    // `result` must have a trace, and `map` must come from that trace.
    TrianglePath(const DrawRequest& request, const DrawResult& result, const PixelMap& map, uint32_t index);

    uint32_t triangle;
    Triangle vertices;
    std::vector<Point> corners;        // on screen; fewer than 3 if it crosses the near plane
    TriangleCounts fate;               // from a modelled draw of this triangle alone
    UninitVector<QuadRecord> covered;  // from the same modelled draw
    UninitVector<QuadRecord> shaded;
    int64_t discarded = 0;  // of the shaded fragments
    std::vector<Pixel> seen;
    std::optional<ThreadId> vertex_thread;  // of its first corner
    Warps warps;

    // Describes what happens to the triangle at this stage.
    std::string words(PipelineStage stage) const;
    // Returns the SMs that work on it at this stage: an empty set once it is dropped, or nullopt if unknown.
    std::optional<std::set<int>> sms(PipelineStage stage) const;
};

// Chooses a triangle that is visible, small enough to magnify, and if possible partly hidden.
uint32_t triangle_worth_following(const DrawRequest& request, const Trace& trace, const PixelMap& map);

// Draws the pixels around the triangle, or around `near` if it is large, at this stage. `box` must be square.
void add_close_up(Diagram& diagram, Box box, const TrianglePath& path, PipelineStage stage,
                  const PixelMap& map, std::optional<Pixel> near);

}  // namespace wg
