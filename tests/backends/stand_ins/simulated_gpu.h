#pragma once

#include <cstdint>

namespace wg {

// The state of the stand-in driver. It runs no kernel: a launch only takes time, and memory reads as zeros.
struct SimulatedGpu {
    // As a GeForce is on Windows: it has a watchdog, and addresses of 40 bits.
    bool is_under_wddm = true;
    double block_ms = 0;

    double clock_ms = 0;
    double queued_ms = 0;
    // The most work that was enqueued between two waits. The driver may submit all of it at once.
    double longest_ms = 0;
    uint64_t fewest_blocks = UINT64_MAX;
    uint64_t first_argument = 0;  // of the last launch
    uint64_t last_allocation = 0xB'0000'0000;
    bool was_asked_for_an_address = false;
};

}  // namespace wg
