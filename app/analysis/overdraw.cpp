#include "analysis/overdraw.h"

#include <algorithm>
#include <mutex>

#include "analysis/pixel_walk.h"

namespace wg {

Grid<float> overdraw_of(const Trace& trace, Lanes counted) {
    if (trace.summary) {
        const int per_quad = counted == Lanes::shading ? 0 : 1;
        const int per_fragment = counted == Lanes::all ? 0 : counted == Lanes::shading ? 1 : -1;
        return Grid<float>::of(trace.size, [=, &summary = *trace.summary](size_t i) {
            return static_cast<float>(per_quad * summary.quads_on(i) +
                                      per_fragment * summary.fragments_on(i));
        });
    }
    const uint32_t shading = counted != Lanes::helpers ? 0xF : 0;
    const uint32_t helpers = counted != Lanes::shading ? 0xF : 0;
    return fold_quads(trace, 0.0F, [=](const QuadRecord& quad, uint32_t lanes, const auto& count_of) {
        static constexpr std::array<float, 2> steps{0, 1};
        const uint32_t counts = (quad.live & shading) | (~quad.live & helpers);
#pragma GCC unroll 4
        for (int lane = 0; lane < quad_lanes; ++lane) {
            if ((lanes >> lane & 1) != 0) count_of(lane) += steps[counts >> lane & 1];
        }
    });
}

std::vector<QuadRecord> quads_at(const Trace& trace, Pixel at) {
    std::vector<QuadRecord> quads;
    std::mutex mutex;
    for_each_index(trace.quads.size(), [&, all = trace.quads.data(), at](size_t i) {
        if (all[i].x != (at.x & ~1) || all[i].y != (at.y & ~1)) return;
        const std::scoped_lock lock(mutex);
        quads.push_back(all[i]);
    });
    std::ranges::sort(quads, {}, [](const QuadRecord& quad) {
        return std::tuple(quad.triangle, quad.first.warp, quad.first.lane);
    });
    return quads;
}

}  // namespace wg
