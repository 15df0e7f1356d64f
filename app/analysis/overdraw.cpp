#include "analysis/overdraw.h"

#include <algorithm>

namespace wg {

Overdraw overdraw_of(const Trace& trace) {
    Overdraw overdraw{Grid<float>(trace.size), Grid<float>(trace.size), Grid<float>(trace.size)};
    for (const QuadRecord& quad : trace.quads) {
        ++overdraw.quads_by_live_lanes.at(quad.live_count() - 1);
        for (int lane = 0; lane < quad_lanes; ++lane) {
            const Pixel at = quad.pixel(lane);
            if (!overdraw.quads.contains(at)) continue;
            ++overdraw.quads[at];
            ++(quad.is_live(lane) ? overdraw.fragments : overdraw.helpers)[at];
        }
    }
    return overdraw;
}

std::vector<QuadRecord> quads_at(const Trace& trace, Pixel at) {
    std::vector<QuadRecord> quads;
    std::ranges::copy_if(trace.quads, std::back_inserter(quads), [&](const QuadRecord& quad) {
        return quad.x == (at.x & ~1) && quad.y == (at.y & ~1);
    });
    std::ranges::stable_sort(quads, {}, &QuadRecord::triangle);
    return quads;
}

}  // namespace wg
