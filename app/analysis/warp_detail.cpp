#include "analysis/warp_detail.h"

#include <algorithm>
#include <cmath>

namespace wg {
namespace {

// Scores one point for each property that makes a warp a good first example.
float teaching_value(const WarpDetail& warp) {
    const auto span_of = [&](int Pixel::* axis) {
        const auto [low, high] =
            std::ranges::minmax(warp.lanes, {}, [&](const Lane& lane) { return lane.at.*axis; });
        return high.at.*axis - low.at.*axis + 1;
    };
    const size_t triangles = warp.items().size();
    const std::array merits{std::ssize(warp.lanes) == warp.width,
                            warp.helper_count() > 0 && warp.helper_count() * 5 < warp.width * 2,
                            triangles == 2 || triangles == 3,
                            span_of(&Pixel::x) <= 10 && span_of(&Pixel::y) <= 8};
    return static_cast<float>(std::ranges::count(merits, true));
}

// Scores shaded pixels by how near they are to the focus. Those well inside the view also get their merit.
template <class IsShaded, class Merit>
std::optional<Pixel> best_pixel(Extent size, Point focus, float zoom, const IsShaded& is_shaded,
                                const Merit& merit) {
    constexpr int samples_across = 40;
    const int coarse =
        std::max(1, static_cast<int>(std::max(size.width, size.height) / zoom / samples_across));
    std::optional<Pixel> best;
    float best_score = -1;
    // Try every pixel only if the coarse search misses a very small scene.
    for (const int step : {coarse, 1}) {
        for (Pixel at; at.y < size.height; at.y += step) {
            for (at.x = 0; at.x < size.width; at.x += step) {
                if (!is_shaded(at)) continue;
                const float off_center = zoom * std::hypot((at.x + 0.5F) / size.width - focus.x,
                                                           (at.y + 0.5F) / size.height - focus.y);
                const float score = 1 / (1 + off_center) + (off_center < 0.35F ? merit(at) : 0);
                if (score > best_score) std::tie(best, best_score) = std::pair(at, score);
            }
        }
        if (best) break;
    }
    return best;
}

WarpDetail empty_warp(const Warps& warps, const ThreadId& thread) {
    return {thread, warps.width_of(thread.warp), warps.has_sm_ids};
}

}  // namespace

int WarpDetail::helper_count() const {
    return static_cast<int>(std::ranges::count(lanes, true, &Lane::is_helper));
}

std::vector<uint32_t> WarpDetail::items() const {
    std::vector<uint32_t> distinct;
    for (const Lane& lane : lanes) {
        if (std::ranges::count(distinct, lane.item) == 0) distinct.push_back(lane.item);
    }
    return distinct;
}

std::span<const QuadRecord> quads_of_warp(const Trace& trace, uint32_t warp) {
    return std::ranges::equal_range(trace.quads, warp, {},
                                    [](const QuadRecord& quad) { return quad.first.warp; });
}

WarpDetail inspect_warp(const Trace& trace, const ThreadId& thread) {
    WarpDetail warp = empty_warp(trace.warps, thread);
    for (const QuadRecord& quad : quads_of_warp(trace, thread.warp)) {
        for (int lane = 0; lane < quad_lanes; ++lane) {
            warp.lanes.push_back(
                {quad.thread(lane).lane, !quad.is_live(lane), quad.pixel(lane), quad.triangle});
        }
    }
    return warp;
}

WarpDetail inspect_warp(const VertexTrace& trace, const ThreadId& thread) {
    WarpDetail warp = empty_warp(trace.warps, thread);
    for (const VertexRecord& record : trace.records) {
        if (record.thread.warp == thread.warp)
            warp.lanes.push_back({.number = record.thread.lane, .item = record.vertex});
    }
    std::ranges::sort(warp.lanes, {}, &Lane::number);
    return warp;
}

WarpDetail inspect_warp(const ThreadTrace& trace, const ThreadId& thread) {
    WarpDetail warp = empty_warp(trace.warps, thread);
    for (size_t i = 0; i < trace.threads.values.size(); ++i) {
        const ThreadId& each = trace.threads.values[i];
        if (each.warp == thread.warp)
            warp.lanes.push_back({.number = each.lane, .at = trace.threads.pixel(i)});
    }
    std::ranges::sort(warp.lanes, {}, &Lane::number);
    return warp;
}

std::optional<Pixel> pixel_worth_showing(const PixelMap& map, Point focus, float zoom, const Trace* trace) {
    return best_pixel(
        map.size, focus, zoom, [&](Pixel at) { return map[at].state == PixelOwner::State::shaded; },
        [&](Pixel at) {
            return trace != nullptr ? teaching_value(inspect_warp(*trace, map[at].thread)) : 0;
        });
}

std::optional<Pixel> pixel_worth_showing(const TraceSummary& summary, Point focus, float zoom) {
    return best_pixel(
        summary.pixels.size, focus, zoom,
        [&](Pixel at) { return summary.fragments_on(summary.pixels.index(at)) > 0; },
        [](Pixel) { return 0.0F; });
}

}  // namespace wg
