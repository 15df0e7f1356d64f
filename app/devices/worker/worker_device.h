#pragma once

#include <functional>

#include "devices/worker/distant_device.h"
#include "platform/process.h"

namespace wg {

// Tells the user of something that went wrong and was put right.
using Reporter = std::function<void(const std::string&)>;

// A device in a child process, which is started again whenever it has ended.
class WorkerDevice : public DistantDevice {
public:
    // Throws DeviceError with the worker's reason where it cannot open its device.
    WorkerDevice(std::vector<std::string> command, Reporter report);

protected:
    WorkerReply ask(WorkerRequest request, const std::stop_token& stop) override;

private:
    void start(const std::stop_token& stop);
    // Nothing where the worker ended without a word; `ending_` then says how.
    std::optional<WorkerReply> receive(const std::stop_token& stop);

    std::vector<std::string> command_;
    Reporter report_;
    std::optional<ChildProcess> worker_;
    std::string ending_;
};

}  // namespace wg
