#pragma once

#include <string>

#include "requests/device_info.h"
#include "runtime/snapshot.h"

// A GPU that can drive a display has a watchdog, as every GeForce does on Windows. See devices/submissions.h.
namespace wg::cuda {

// A cautious estimate of a launch's time on a GPU with this many SMs, from what the model counted.
double slowest_milliseconds(const runtime::Snapshot& snapshot, int sm_count);

// Throws DeviceError if the launch could come near the watchdog's limit.
void require_short(const runtime::Snapshot& snapshot, const DeviceInfo& device);

}  // namespace wg::cuda
