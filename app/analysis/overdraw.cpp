#include "analysis/overdraw.h"

#include <algorithm>

#include "analysis/pixel_walk.h"

namespace wg {

Grid<float> overdraw_of(const Trace& trace, Lanes counted) {
    Grid<float> counts(trace.size);
    const uint32_t shading = counted != Lanes::helpers ? 0xF : 0;
    const uint32_t helpers = counted != Lanes::shading ? 0xF : 0;
    for_each_lane(trace, [&](const QuadRecord& quad, int lane, size_t pixel) {
        counts.values[pixel] +=
            static_cast<float>(((quad.live & shading) | (~quad.live & helpers)) >> lane & 1);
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
