#pragma once

#include <optional>
#include <span>

#include "analysis/pixel_map.h"

namespace wg {

struct Lane {
    int number = 0;
    bool is_helper = false;
    Pixel at;           // in the fragment and compute stages
    uint32_t item = 0;  // the triangle, or in the vertex stage the vertex
};

// A warp's non-empty lanes, in order. Its other lanes, up to `width`, were empty.
struct WarpDetail {
    ThreadId id;
    int width = 0;
    bool has_sm_ids = false;
    std::vector<Lane> lanes;

    int helper_count() const;
    // Returns the distinct triangles or vertices, in lane order.
    std::vector<uint32_t> items() const;
};

std::span<const QuadRecord> quads_of_warp(const Trace& trace, uint32_t warp);

WarpDetail inspect_warp(const Trace& trace, const ThreadId& thread);
WarpDetail inspect_warp(const VertexTrace& trace, const ThreadId& thread);
WarpDetail inspect_warp(const ThreadTrace& trace, const ThreadId& thread);

// Chooses a shaded pixel near the centre of the zoomed view, to show until the user picks one. Given the
// fragment trace, it prefers a full, compact warp with a few triangles and some helpers.
std::optional<Pixel> pixel_worth_showing(const PixelMap& map, Point focus, float zoom, const Trace* trace);
// A summary does not know the warps, so this is the shaded pixel nearest to the centre.
std::optional<Pixel> pixel_worth_showing(const TraceSummary& summary, Point focus, float zoom);

}  // namespace wg
