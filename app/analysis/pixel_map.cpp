#include "analysis/pixel_map.h"
#include "analysis/pixel_walk.h"

namespace wg {

using State = PixelOwner::State;

PixelMap map_fragments(const Trace& trace, uint32_t warps) {
    PixelMap map(trace.size);
    for_each_lane(trace, [&](const QuadRecord& quad, int lane, size_t pixel) {
        const State state = quad.first.warp < warps ? State::shaded : State::waiting;
        PixelOwner& owner = map.values[pixel];
        if (!quad.is_live(lane)) {
            if (state == State::shaded && owner.helpers < UINT8_MAX) ++owner.helpers;
        } else if (std::pair(state, quad.triangle) >= std::pair(owner.state, owner.triangle)) {
            owner = {quad.thread(lane), quad.triangle, quad.payload[lane], owner.helpers, state};
        }
    });
    return map;
}

PixelMap map_vertices(const Trace& trace, const VertexTrace& vertices, uint32_t warps) {
    PixelMap map = map_fragments(trace);
    for (PixelOwner& owner : map.values) {
        owner.helpers = 0;
        if (owner.state == State::empty) continue;
        const size_t record = vertices.record_of_triangle.at(owner.triangle);
        const bool known = record < vertices.records.size();
        if (known) owner.thread = vertices.records[record].thread;
        owner.state = known && owner.thread.warp < warps ? State::shaded : State::waiting;
    }
    return map;
}

PixelMap map_threads(const ThreadTrace& trace, uint32_t warps) {
    PixelMap map(trace.threads.size);
    for (size_t i = 0; i < map.values.size(); ++i) {
        const ThreadId& thread = trace.threads.values[i];
        map.values[i] = {.thread = thread, .state = thread.warp < warps ? State::shaded : State::waiting};
    }
    return map;
}

}  // namespace wg
