#include "analysis/pixel_map.h"
#include "analysis/pixel_walk.h"

namespace wg {

using State = PixelOwner::State;

PixelMap map_fragments(const Trace& trace, uint32_t warps) {
    return fold_lanes(trace, PixelOwner(), [warps](PixelOwner& owner, const QuadRecord& quad, int lane) {
        const State state = quad.first.warp < warps ? State::shaded : State::waiting;
        const auto rank = [](State of, uint32_t triangle) {
            return static_cast<uint64_t>(of) << 32 | triangle;
        };
        const bool is_live = quad.is_live(lane);
        const bool is_seen = is_live & (rank(state, quad.triangle) >= rank(owner.state, owner.triangle));
        owner.helpers += !is_live & (state == State::shaded) & (owner.helpers < UINT8_MAX);
        // Written either way, since a branch on coverage could not be predicted.
        PixelOwner unseen;
        PixelOwner& taken = *std::array{&unseen, &owner}[is_seen];
        taken.thread = quad.thread(lane);
        taken.triangle = quad.triangle;
        taken.payload = quad.payload[lane];
        taken.state = state;
    });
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
