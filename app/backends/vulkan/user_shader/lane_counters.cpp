#include "backends/vulkan/user_shader/lane_counters.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace wg::vk {
namespace {

constexpr size_t slices = 256;

enum Total { warps, warp_widths, endless_line, budget, first_block };

struct PixelCounts {
    uint32_t warp;
    float active;
    float issued;
};

void add_lanes(LaneUse& sum, const LaneUse& more, double weight = 1) {
    sum.active += weight * more.active;
    sum.issued += weight * more.issued;
}

LaneUse weighed(const BlockWeights& weights, const std::vector<LaneUse>& blocks) {
    LaneUse sum;
    for (const auto& [block, weight] : weights) add_lanes(sum, blocks[block], weight);
    return sum;
}

}  // namespace

void LaneTally::add(const LaneTally& other) {
    warp_widths |= other.warp_widths;
    counts.warps += other.counts.warps;
    counts.divergent_warps += other.counts.divergent_warps;
    add_lanes(counts.lanes, other.counts.lanes);
    std::map<std::pair<std::string, int>, ShaderLine> merged;
    lines.insert(lines.end(), other.lines.begin(), other.lines.end());
    for (const ShaderLine& line : lines) {
        const auto [known, is_new] = merged.try_emplace({line.file, line.line}, line);
        if (!is_new) add_lanes(known->second.lanes, line.lanes);
    }
    lines.clear();
    for (auto& [place, line] : merged) lines.push_back(std::move(line));
    if (by_pixel.empty()) by_pixel = Grid<LaneUse>(other.by_pixel.size);
    for (size_t i = 0; i < by_pixel.values.size(); ++i)
        add_lanes(by_pixel.values[i], other.by_pixel.values[i]);
}

LaneCounters::LaneCounters(const Gpu& gpu, const PassProgram& program, Extent threads)
    : gpu_(gpu),
      program_(program),
      threads_(threads),
      totals_(gpu.create_buffer((first_block + 2 * slices * program.map.blocks) * sizeof(uint32_t))),
      pixels_(gpu.create_buffer(threads.area() * sizeof(PixelCounts))),
      weights_(gpu.create_buffer((1 + program.map.blocks) * sizeof(float))) {}

void LaneCounters::reset(VkCommandBuffer commands, const ShaderInputs& asked) const {
    const ShaderMap& map = program_.map;
    std::vector<float> weights(1 + map.blocks);
    weights[0] = static_cast<float>(threads_.width);
    const auto line = map.lines.find(program_.number_of(asked.file, asked.line));
    if (asked.line == 0 || line != map.lines.end()) {
        for (const auto& [block, weight] : asked.line == 0 ? map.whole : line->second.weights)
            weights[1 + block] = weight;
    }
    std::array<uint32_t, first_block> first{};
    first[budget] = asked.loop_budget;
    vkCmdUpdateBuffer(commands, weights_.handle.get(), 0, weights_.bytes, weights.data());
    vkCmdUpdateBuffer(commands, totals_.handle.get(), 0, sizeof first, first.data());
    vkCmdFillBuffer(commands, totals_.handle.get(), sizeof first, VK_WHOLE_SIZE, 0);
    vkCmdFillBuffer(commands, pixels_.handle.get(), 0, VK_WHOLE_SIZE, 0);
    barrier(commands);
}

void LaneCounters::require_ended(const ShaderInputs& asked) const {
    const uint32_t endless = gpu_.download<uint32_t>(totals_, first_block)[endless_line];
    if (endless == 0) return;
    const auto [file, line] = program_.place_of(static_cast<int>(endless));
    throw InputError(
        "{}:{}: error: This loop was still going after {} iterations for one {}, so it was stopped. If it "
        "does end, raise loop_budget.",
        file, line, with_commas(asked.loop_budget), program_.needs.workgroup ? "thread" : "pixel");
}

LaneTally LaneCounters::read(Extent image) const {
    constexpr double rounding = 1e-6;
    const ShaderMap& map = program_.map;
    const auto totals = gpu_.download<uint32_t>(totals_, totals_.bytes / sizeof(uint32_t));
    std::vector<LaneUse> blocks(map.blocks);
    for (size_t i = 0; i < slices * map.blocks; ++i) {
        blocks[i % map.blocks].active += totals[first_block + 2 * i];
        blocks[i % map.blocks].issued += totals[first_block + 2 * i + 1];
    }
    LaneTally tally{totals[warp_widths],
                    {.warps = totals[warps], .lanes = weighed(map.whole, blocks)},
                    {},
                    Grid<LaneUse>(image)};
    for (const auto& [number, line] : map.lines) {
        const auto [file, within] = program_.place_of(number);
        tally.lines.push_back({within, line.kind, weighed(line.weights, blocks), file});
    }
    const auto pixels = gpu_.download<PixelCounts>(pixels_, threads_.area());
    std::vector<LaneUse> by_warp(tally.counts.warps + 1);
    for (const PixelCounts& pixel : pixels) add_lanes(by_warp.at(pixel.warp), {pixel.active, pixel.issued});
    tally.counts.divergent_warps =
        std::ranges::count_if(by_warp, [](const LaneUse& warp) { return warp.efficiency() < 1 - rounding; });
    // A dispatch of one row is wrapped into the image's rows.
    const size_t stride = threads_.height == 1 ? image.width : threads_.width;
    for (int y = 0; y < image.height; ++y) {
        const size_t first = stride * (program_.is_y_up ? image.height - 1 - y : y);
        for (int x = 0; x < image.width && first + x < pixels.size(); ++x)
            tally.by_pixel[{x, y}] = by_warp[pixels[first + x].warp];
    }
    return tally;
}

}  // namespace wg::vk
