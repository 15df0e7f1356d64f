#include "analysis/pixel_map.h"

#include "analysis/overdraw.h"
#include "analysis/pixel_walk.h"

namespace wg {

using State = PixelOwner::State;

PixelMap map_fragments(const Trace& trace, uint32_t warps) {
    return fold_quads(trace, PixelOwner(),
                      [warps](const QuadRecord& quad, uint32_t lanes, const auto& owner_of) {
                          const State state = quad.first.warp < warps ? State::shaded : State::waiting;
                          const uint32_t helpers = state == State::shaded ? ~quad.live : 0;
#pragma GCC unroll 4
                          for (int lane = 0; lane < quad_lanes; ++lane) {
                              if ((lanes >> lane & 1) == 0) continue;
                              uint8_t& count = owner_of(lane).helpers;
                              count += helpers >> lane & static_cast<uint32_t>(count < UINT8_MAX);
                          }
                          for (uint32_t rest = quad.live & lanes; rest != 0; rest &= rest - 1) {
                              const int lane = std::countr_zero(rest);
                              PixelOwner& owner = owner_of(lane);
                              if (std::pair(state, quad.triangle) < std::pair(owner.state, owner.triangle) ||
                                  quad.is_discarded(lane))
                                  continue;
                              owner.thread = quad.first;
                              owner.thread.lane += lane;
                              owner.triangle = quad.triangle;
                              owner.payload = quad.payload[lane];
                              owner.state = state;
                          }
                      });
}

PixelOwner owner_of_pixel(const Trace& trace, Pixel at) {
    const int lane = at.x % 2 + at.y % 2 * 2;
    PixelOwner owner;
    for (const QuadRecord& quad : quads_at(trace, at)) {
        if (quad.writes(lane))
            owner = {quad.thread(lane), quad.triangle, quad.payload[lane], 0, State::shaded};
    }
    return owner;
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
