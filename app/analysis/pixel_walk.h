#pragma once

#include "core/parallel.h"
#include "trace/trace.h"

namespace wg {

// `visit(quad, lane, index of its pixel)` for every lane inside the image, in the trace's order at each
// pixel. Rows are shared among threads, so `visit` may change only what belongs to its pixel.
template <class Visit>
void for_each_lane(const Trace& trace, const Visit& visit) {
    constexpr size_t least_rows = 128;
    const auto width = static_cast<size_t>(trace.size.width);
    in_parallel(trace.size.height, least_rows, [&](size_t top, size_t bottom) {
        for (const QuadRecord& quad : trace.quads) {
            if (quad.y + 1U < top || quad.y >= bottom) continue;
#pragma GCC unroll 4
            for (int lane = 0; lane < quad_lanes; ++lane) {
                const size_t x = quad.x + lane % 2;
                const size_t y = quad.y + lane / 2;
                if (x < width && y >= top && y < bottom) visit(quad, lane, y * width + x);
            }
        }
    });
}

}  // namespace wg
