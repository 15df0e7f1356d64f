#pragma once

#include "analysis/cache_levels.h"
#include "lessons/parts/measured_view.h"

namespace wg {

// One kind of memory. What is still being measured is absent.
struct Level {
    std::string name;  // also the start of its figures' names, in lower case
    uint64_t bytes = 0;
    std::string size_remark;
    std::optional<double> cycles;
    std::optional<double> bandwidth;  // GB/s of the whole GPU
};

// Latency and bandwidth over the size of a working set, and the levels that they show.
struct MemorySurvey {
    std::vector<uint64_t> sizes;
    Series latency;
    Series bandwidth;
    std::vector<Level> caches;  // then DRAM; empty until the latencies are all there
};

constexpr uint64_t smallest_working_set = 16 << 10;

std::optional<double> cycles_of(const KernelAnswer& chase);
MemorySurvey survey_memory(ComputeLab& lab, const DeviceInfo& device);
// Registers and shared memory.
std::vector<Level> levels_on_the_sm(ComputeLab& lab, const DeviceInfo& device);

Diagram ladder_diagram(const std::vector<Level>& levels, const std::string& marked);

}  // namespace wg
