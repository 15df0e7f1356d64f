#pragma once

#include <span>

#include "requests/trace.h"

// Measures divergence in a trace's warps. Helper lanes count, since they run the branch or loop too. Empty
// lanes do not, so that the metrics show divergence alone.
namespace wg {

struct ControlFlow {
    bool is_loop = false;
    bool branchless = false;
    int most_iterations = 0;
};

// Work is counted in branch sides or loop iterations, summed over lanes.
struct WarpFlow {
    int useful = 0;  // work that the lanes needed
    int issued = 0;  // work that the warp ran, masked lanes included
    bool diverges = false;
    uint32_t ticks = 0;

    float efficiency() const { return static_cast<float>(useful) / static_cast<float>(issued); }
};

inline int way_of(const QuadRecord& quad, int lane) {
    return (quad.payload[lane] & ~discarded_bit) >> 8;
}

WarpFlow flow_of(std::span<const QuadRecord> warp, const ControlFlow& control);
// Indexed by warp number.
std::vector<WarpFlow> flows_of(const Trace& trace, const ControlFlow& control);

}  // namespace wg
