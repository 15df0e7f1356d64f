#pragma once

#include <span>

#include "trace/trace.h"

namespace wg {

// Calls `work(top, bottom, run)` on all cores, for bands of rows and each run of quads that may reach into
// one. A band's runs come in order and on one thread, after `begin(top, bottom)`.
void for_each_band(const Trace& trace, const std::function<void(size_t, size_t)>& begin,
                   const std::function<void(size_t, size_t, std::span<const QuadRecord>)>& work);

// Starts every pixel at `blank`, then calls `visit(its value, quad, lane)` for each lane that ran on it, in
// the trace's order.
template <class Value, class Visit>
Grid<Value> fold_lanes(const Trace& trace, Value blank, const Visit& visit) {
    auto grid = Grid<Value>::unset(trace.size);
    const auto width = static_cast<size_t>(trace.size.width);
    Value* const values = grid.values.data();
    for_each_band(
        trace,
        [&](size_t top, size_t bottom) { std::fill(values + top * width, values + bottom * width, blank); },
        [values, width, visit](size_t top, size_t bottom, std::span<const QuadRecord> run) {
            for (const QuadRecord& quad : run) {
                if (quad.y + 1U < top || quad.y >= bottom) continue;
                const bool is_whole = quad.x + 1U < width && quad.y >= top && quad.y + 1U < bottom;
#pragma GCC unroll 4
                for (int lane = 0; lane < quad_lanes; ++lane) {
                    const size_t x = quad.x + lane % 2;
                    const size_t y = quad.y + lane / 2;
                    if (is_whole || (x < width && y >= top && y < bottom))
                        visit(values[y * width + x], quad, lane);
                }
            }
        });
    return grid;
}

}  // namespace wg
