#pragma once

#include "devices/device.h"
#include "requests/wire/encoding.h"

namespace wg {

// A driver may compile a shader only at its first draw, so the two cannot be told apart.
constexpr const char* shader_activity = "Compiling and running the shader";

// The client side of a graphics or compute device in another process.
class DeviceProxy : public DrawDevice, public KernelDevice {
public:
    DeviceInfo info() const final { return device_info; }
    DrawResult draw(const GraphicsRequest& request, const std::stop_token& stop) final;
    KernelResult run(const ComputeRequest& request, const KernelHints& hints) final;

protected:
    virtual WorkerReply ask(WorkerRequest request, const std::stop_token& stop) = 0;

    DeviceInfo device_info;
};

}  // namespace wg
