#pragma once

#include <cstdint>
#include <vector>

namespace wg {

struct Rung {
    uint64_t bytes = 0;  // of a working set
    double cycles = 0;   // for a load from it
};

// The plateaus of latency, nearest first, from rungs in order of size. Each has the largest working set that
// it still mostly serves, and its median latency.
std::vector<Rung> cache_levels(const std::vector<Rung>& rungs);

}  // namespace wg
