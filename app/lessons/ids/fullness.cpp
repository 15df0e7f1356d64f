#include "lessons/ids/fullness.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "lessons/shared/warp_inspector.h"
#include "view/palette.h"

namespace wg {
namespace {

std::vector<float> in_percent(std::vector<float> working_lanes, const Warps& warps) {
    for (uint32_t warp = 0; warp < warps.count; ++warp)
        working_lanes[warp] = 100 * working_lanes[warp] / static_cast<float>(warps.width_of(warp));
    return working_lanes;
}

}  // namespace

std::vector<float> fullness_of(const Trace& trace) {
    std::vector<float> working(trace.warps.count);
    for (const QuadRecord& quad : trace.quads) working.at(quad.first.warp) += quad.live_count();
    return in_percent(std::move(working), trace.warps);
}

std::vector<float> fullness_of(const VertexTrace& trace) {
    std::vector<float> working(trace.warps.count);
    for (const VertexRecord& record : trace.records) ++working.at(record.thread.warp);
    return in_percent(std::move(working), trace.warps);
}

std::vector<float> fullness_of(const ThreadTrace& trace) {
    std::vector<float> working(trace.warps.count);
    for (const ThreadId& thread : trace.threads.values) ++working.at(thread.warp);
    return in_percent(std::move(working), trace.warps);
}

Diagram fullness_chart(const std::vector<float>& fullness) {
    constexpr std::array labels{"0–25%", "26–50%", "51–75%", "76–99%", "100%"};
    constexpr float row_height = 21;
    constexpr float label_width = 76;
    constexpr float count_width = 70;
    std::array<int64_t, labels.size()> warps{};
    std::array<double, labels.size()> sums{};
    for (const float percent : fullness) {
        const auto row =
            static_cast<size_t>(percent >= 100 ? 4 : std::max(std::ceil(percent / 25) - 1, 0.0F));
        ++warps[row];
        sums[row] += percent;
    }
    const auto most = static_cast<float>(std::ranges::max(warps));

    Diagram chart{"fullness_chart", {card_width, row_height * labels.size()}};
    for (size_t row = 0; row < labels.size(); ++row) {
        const Box line{0, row_height * (labels.size() - 1 - row), card_width, row_height};
        chart.add_text(line, labels[row]);
        chart.add_text(line, with_commas(warps[row]), Ink::text, Align::right);
        if (warps[row] == 0) continue;
        const float length = (card_width - label_width - count_width) * warps[row] / most;
        const double mean = sums[row] / warps[row];
        chart.add(
            {.box = {label_width, line.y + 3, std::max(length, 1.5F), row_height - 6},
             .fill = ramp_color(static_cast<float>(mean / 100)),
             .tooltip = fmt::format("{}, {:.0f}% full on average", count_of(warps[row], "warp"), mean)});
    }
    return chart;
}

}  // namespace wg
