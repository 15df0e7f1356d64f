#include "backends/cuda/watchdog.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "devices/submissions.h"

namespace wg::cuda {

double slowest_milliseconds(const runtime::Snapshot& snapshot, int sm_count) {
    constexpr double cycles_per_ms = 1e6;
    // These are per SM. A GeForce's SM has 2 lanes for double precision, and its share of the memory's
    // bandwidth is about 8 bytes per cycle.
    constexpr double issue_cycles = 16;
    constexpr double sector_cycles = 4;
    constexpr double atomic_cycles = 4;
    // A warp that has no other to hide its waits, with a load from memory among every few instructions.
    constexpr double latency_cycles = 100;

    const ptx::Counts& counts = snapshot.counts;
    const auto product = [](const std::array<uint32_t, 3>& size) {
        return 1.0 * size[0] * size[1] * size[2];
    };
    const double sms = std::clamp<double>(product(snapshot.grid), 1, std::max(sm_count, 1));
    const auto instructions = static_cast<double>(counts.instructions);
    // Waits overlap only among warps that work, and a warp with few active lanes may be the only one that
    // does, as after `if (threadIdx.x == 0)`.
    const double warps = sms * std::max(product(snapshot.block) / 32 * counts.lane_efficiency(), 1.0);
    return std::max({instructions * issue_cycles / sms, instructions * latency_cycles / warps,
                     static_cast<double>(counts.global_sectors) * sector_cycles / sms,
                     static_cast<double>(counts.shared_wavefronts) / sms,
                     static_cast<double>(counts.shared_atomics) * atomic_cycles / sms,
                     // They may all be on one address.
                     static_cast<double>(counts.global_atomics) * atomic_cycles}) /
           cycles_per_ms;
}

void require_short(const runtime::Snapshot& snapshot, const DeviceInfo& device) {
    const double milliseconds = slowest_milliseconds(snapshot, device.sm_count);
    if (milliseconds <= longest_launch_ms) return;
    throw DeviceError(
        "At worst it could keep {} busy for {}, and the system resets a display's GPU after 2 seconds. Give "
        "it less work.",
        device.provenance.device, duration_text(milliseconds));
}

}  // namespace wg::cuda
