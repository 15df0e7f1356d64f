#include "analysis/overdraw.h"

#include <algorithm>

#include "analysis/pixel_walk.h"

namespace wg {

Grid<float> overdraw_of(const Trace& trace, Lanes counted) {
    Grid<float> counts(trace.size);
    for_each_lane(trace, [&](const QuadRecord& quad, int lane, size_t pixel) {
        counts.values[pixel] +=
            counted == Lanes::all || quad.is_live(lane) == (counted == Lanes::shading) ? 1 : 0;
    });
    return counts;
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
