#pragma once

#include <functional>

#include "backends/worker/device_proxy.h"
#include "platform/process.h"

namespace wg {

// A device in a child process. The process is restarted if it has exited.
class WorkerDevice : public DeviceProxy {
public:
    // Throws DeviceError with the worker's reason if it cannot open its device, or Cancelled if the task is
    // cancelled. If a later restart fails, requests throw DeviceLost.
    WorkerDevice(std::vector<std::string> command, Reporter report);

protected:
    WorkerReply ask(WorkerRequest request, const std::stop_token& stop) override;

private:
    void start(const std::stop_token& stop);
    void restart(const std::stop_token& stop);
    // Returns nothing if the worker exited without replying. `ending_` then says how it exited.
    std::optional<WorkerReply> receive(const std::stop_token& stop, bool is_shader = false);

    std::vector<std::string> command_;
    Reporter report_;
    std::optional<ChildProcess> worker_;
    std::string ending_;
};

}  // namespace wg
