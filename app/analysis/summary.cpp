#include "analysis/summary.h"

#include <algorithm>
#include <climits>
#include <mutex>

#include "core/parallel.h"

namespace wg {
namespace {

class Tally {
public:
    explicit Tally(const Warps& warps)
        : summary_{.warps = warps, .warps_by_width = count_widths(warps)}, warps_(warps.count) {}

    void add_helpers(int count) { summary_.helper_lanes += count; }

    void add_working(const ThreadId& thread, int count) {
        summary_.working_lanes += count;
        warps_.at(thread.warp).sm = thread.sm;
    }

    // Adds `pixels` working lanes, whose bounding box is `low` to `high`.
    void add_area(const ThreadId& thread, Pixel low, Pixel high, int pixels) {
        Warp& warp = warps_.at(thread.warp);
        warp.low = {std::min(warp.low.x, low.x), std::min(warp.low.y, low.y)};
        warp.high = {std::max(warp.high.x, high.x), std::max(warp.high.y, high.y)};
        warp.pixels += pixels;
    }

    StageSummary finish() {
        std::map<std::pair<int, int>, uint32_t> shapes;
        const int width = summary_.usual_width();
        for (const Warp& warp : warps_) {
            if (summary_.warps.has_sm_ids) ++summary_.warps_per_sm[warp.sm];
            if (warp.pixels != width || summary_.warps.width_of(&warp - warps_.data()) != width) continue;
            const Extent bounds{warp.high.x - warp.low.x + 1, warp.high.y - warp.low.y + 1};
            if (bounds.area() == static_cast<size_t>(warp.pixels)) ++shapes[{bounds.width, bounds.height}];
        }
        const auto commonest =
            std::ranges::max_element(shapes, {}, [](const auto& shape) { return shape.second; });
        if (commonest != shapes.end())
            summary_.warp_shape = {commonest->first.first, commonest->first.second};
        return summary_;
    }

private:
    struct Warp {
        int sm = 0;
        int pixels = 0;
        Pixel low{INT_MAX, INT_MAX};
        Pixel high;
    };

    StageSummary summary_;
    std::vector<Warp> warps_;
};

}  // namespace

int StageSummary::usual_width() const {
    const auto commonest =
        std::ranges::max_element(warps_by_width, {}, [](const auto& each) { return each.second; });
    return commonest != warps_by_width.end() ? commonest->first : warps.width;
}

std::map<int, uint32_t> count_widths(const Warps& warps) {
    if (warps.widths.empty()) return {{warps.width, warps.count}};
    std::map<int, uint32_t> counts;
    for (const uint8_t width : warps.widths) ++counts[width];
    return counts;
}

LaneCounts count_lanes(const Trace& trace) {
    LaneCounts counts;
    if (trace.summary) {
        std::ranges::copy(trace.summary->quads_by_live_lanes, counts.quads_by_live_lanes.begin());
    } else {
        std::mutex mutex;
        in_parallel(trace.quads.size(), 1 << 16, [&](size_t begin, size_t end) {
            std::array<uint64_t, quad_lanes + 1> quads{};
            for (size_t i = begin; i < end; ++i) ++quads[trace.quads[i].live_count()];
            const std::scoped_lock lock(mutex);
            for (int live = 1; live <= quad_lanes; ++live)
                counts.quads_by_live_lanes[live - 1] += quads[live];
        });
    }
    for (int live = 1; live <= quad_lanes; ++live)
        counts.shading += counts.quads_by_live_lanes[live - 1] * live;
    const uint64_t in_quads = quad_lanes * (trace.summary ? trace.summary->quads() : trace.quads.size());
    counts.helpers = in_quads - counts.shading;
    if (trace.warps.are_known()) counts.empty = std::max(trace.warps.lanes(), in_quads) - in_quads;
    return counts;
}

StageSummary summarize(const Trace& trace) {
    Tally tally(trace.warps);
    for (const QuadRecord& quad : trace.quads) {
        tally.add_working(quad.first, quad.live_count());
        tally.add_helpers(quad_lanes - quad.live_count());
        tally.add_area(quad.first, quad.pixel(0), quad.pixel(quad_lanes - 1), quad.live_count());
    }
    return tally.finish();
}

StageSummary summarize(const VertexTrace& trace) {
    Tally tally(trace.warps);
    for (const VertexRecord& record : trace.records) tally.add_working(record.thread, 1);
    return tally.finish();
}

StageSummary summarize(const ThreadTrace& trace) {
    Tally tally(trace.warps);
    for (Pixel at; at.y < trace.threads.size.height; ++at.y) {
        for (at.x = 0; at.x < trace.threads.size.width; ++at.x) {
            tally.add_working(trace.threads[at], 1);
            tally.add_area(trace.threads[at], at, at, 1);
        }
    }
    return tally.finish();
}

}  // namespace wg
