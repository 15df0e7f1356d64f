#include "lessons/parts/memory_ladder.h"

#include <fmt/format.h>

#include "core/statistics.h"
#include "lessons/parts/memory_kernels.h"
#include "lessons/parts/throughput_kernels.h"
#include "model/occupancy.h"
#include "view/palette.h"

namespace wg {
namespace {

std::vector<Level> name_levels(const std::vector<Rung>& found, const Series& bandwidth,
                               const DeviceInfo& device) {
    std::vector<Level> levels(found.size());
    for (size_t i = 0; i < found.size(); ++i) {
        const bool is_dram = i + 1 == found.size();
        // The sets that are well inside the level, and well past the one before.
        const uint64_t least = is_dram ? found[i].bytes
                               : i > 0 ? std::min(8 * found[i - 1].bytes, found[i].bytes)
                                       : 0;
        std::vector<double> speeds;
        for (const Point& point : bandwidth.points) {
            if (point.x >= least && point.x <= found[i].bytes) speeds.push_back(point.y);
        }
        levels[i] = {.name = is_dram ? "DRAM"
                             : i < 2 ? fmt::format("L{}", i + 1)
                                     : "Far L2",
                     .bytes = is_dram ? device.memory_bytes : found[i].bytes,
                     .size_remark = is_dram  ? "on the card"
                                    : i == 0 ? "fits, on each SM"
                                             : "fits, for one SM",
                     .cycles = found[i].cycles,
                     .bandwidth = speeds.empty() ? std::nullopt : std::optional(median(speeds))};
    }
    return levels;
}

}  // namespace

std::optional<double> cycles_of(const KernelAnswer& chase) {
    if (!chase.result || chase.result->wrong_elements != 0U) return std::nullopt;
    const Bulk<uint32_t> out = elements_of<uint32_t>(chase.result->outputs.at(0));
    return static_cast<double>(out.at(1)) / out.at(2);
}

MemorySurvey survey_memory(ComputeLab& lab, const DeviceInfo& device) {
    MemorySurvey survey;
    std::vector<Rung> rungs;
    const uint64_t largest = gather_bytes(device);
    for (uint64_t bytes = smallest_working_set; bytes <= largest; bytes *= 2) {
        survey.sizes.push_back(bytes);
        const std::optional<double> cycles =
            cycles_of(run_cuda_later(lab, chase_kernel(Space::global, bytes)));
        if (cycles) rungs.push_back({bytes, *cycles});
        add_point(survey.latency, static_cast<double>(bytes), cycles);
        add_point(survey.bandwidth, static_cast<double>(bytes),
                  bandwidth_of(run_cuda_later(lab, reread_kernel(bytes, device))));
    }
    if (rungs.size() == survey.sizes.size())
        survey.caches = name_levels(cache_levels(rungs), survey.bandwidth, device);
    return survey;
}

std::vector<Level> levels_on_the_sm(ComputeLab& lab, const DeviceInfo& device) {
    constexpr double operand_gigabytes_a_teraflop = 6000;  // a multiply-add reads 12 bytes for 2 FLOP
    const auto cycles = [&](Space space) {
        return cycles_of(run_cuda_later(lab, chase_kernel(space, smallest_working_set)));
    };
    const std::optional<double> teraflops = teraflops_of(run_cuda_later(lab, fma_peak_kernel(device)));
    WarpAccess row{.bytes = 16};
    for (int lane = 0; lane < warp_lanes; ++lane) row.offsets[lane] = lane * row.bytes;
    KernelRequest shared = repeat_kernel(row, device);
    shared.workload.name = "memory.shared";
    shared.timing = live_timing;
    return {{"Registers", registers_per_sm * sizeof(float), "on each SM", cycles(Space::registers),
             teraflops ? std::optional(*teraflops * operand_gigabytes_a_teraflop) : std::nullopt},
            {"Shared", static_cast<uint64_t>(limits_of(device.architecture).shared_kib) << 10, "on each SM",
             cycles(Space::shared), bandwidth_of(run_cuda_later(lab, shared))}};
}

Diagram ladder_diagram(const std::vector<Level>& levels, const std::string& marked) {
    constexpr float top = 32;
    constexpr float pitch = 66;
    constexpr float bar_width = 220;
    constexpr std::array columns{136.0F, 296.0F, 532.0F};
    Diagram diagram{"ladder", {764, top + pitch * std::max<size_t>(levels.size(), 5)}};
    diagram.add_text({columns[0], 0, 150, 28}, "Size", Ink::muted, Align::left, 20);
    diagram.add_text({columns[1], 0, bar_width, 28}, "Wait for one load", Ink::muted, Align::left, 20);
    diagram.add_text({columns[2], 0, bar_width, 28}, "Whole GPU reading", Ink::muted, Align::left, 20);
    double slowest = 1;
    double widest = 1;
    for (const Level& level : levels) {
        slowest = std::max(slowest, level.cycles.value_or(0));
        widest = std::max(widest, level.bandwidth.value_or(0));
    }
    for (size_t i = 0; i < levels.size(); ++i) {
        const Level& level = levels[i];
        const float y = top + pitch * i;
        diagram.add({.box = {1, y, diagram.size.x - 2, pitch - 6},
                     .fill = Ink::well,
                     .stroke = level.name == marked ? Ink::text : Ink::none,
                     .stroke_width = 2,
                     .rounding = 8});
        diagram.add_text({12, y, 120, pitch - 6}, level.name, Ink::text, Align::left, 24);
        diagram.add_text({columns[0], y + 3, 150, 30}, size_text(level.bytes), Ink::text, Align::left, 24);
        diagram.add_text({columns[0], y + 33, 155, 22}, level.size_remark, Ink::muted, Align::left, 18);
        const auto add_bar = [&](float x, std::optional<double> value, double most, const std::string& text) {
            diagram.add_text({x, y + 3, bar_width, 30}, value ? text : "…", Ink::text, Align::left, 24);
            if (value)
                diagram.add(
                    {.box = {x, y + 38, std::max(2.0F, static_cast<float>(bar_width * *value / most)), 13},
                     .fill = clear_color(i),
                     .rounding = 2});
        };
        add_bar(columns[1], level.cycles, slowest, fmt::format("{:.0f} cycles", level.cycles.value_or(0)));
        add_bar(columns[2], level.bandwidth, widest,
                fmt::format("{:.3g} TB/s", level.bandwidth.value_or(0) / 1000));
    }
    return diagram;
}

}  // namespace wg
