#pragma once

#include "backends/cuda/driver.h"
#include "requests/device_info.h"

namespace wg::cuda {

// One of the machine's NVIDIA GPUs. Looking at it takes none of its memory.
class Card {
public:
    // Throws DeviceError if there is no such GPU.
    explicit Card(int index);

    CUdevice handle() const { return device_; }
    int attribute(CUdevice_attribute which) const;
    DeviceInfo info() const;
    // Whether the system resets the GPU if work takes too long.
    bool has_watchdog() const { return attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0; }
    // Under Windows and WSL a GPU's addresses have only 40 bits, and asking for a higher one can hang. CUDA
    // has no attribute for that, but this one is 0 on the same systems.
    bool has_wide_addresses() const { return attribute(CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS) != 0; }
    // Opens the GPU's primary context, and makes it this thread's.
    std::shared_ptr<CUctx_st> open_context() const;

private:
    const Driver& api_ = driver();
    CUdevice device_ = 0;
};

}  // namespace wg::cuda
