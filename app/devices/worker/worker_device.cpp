#include "devices/worker/worker_device.h"

#include "devices/worker/draw_service.h"

namespace wg {

WorkerDevice::WorkerDevice(std::vector<std::string> command, Reporter report)
    : command_(std::move(command)), report_(std::move(report)) {
    start({});
}

void WorkerDevice::start(const std::stop_token& stop) {
    worker_.emplace(command_);
    const std::optional<WorkerReply> greeting = receive(stop);
    if (!greeting) throw DeviceError("The kernel worker {} while starting.", ending_);
    if (!greeting->device) throw DeviceError("{}", greeting->error);
    info_ = *greeting->device;
}

std::optional<WorkerReply> WorkerDevice::receive(const std::stop_token& stop) {
    constexpr std::chrono::seconds patience(120);
    std::optional<std::string> message;
    try {
        message = worker_->channel().receive(stop, patience);
    } catch (const std::exception&) {
        worker_.reset();  // its answer would arrive as that to the next request
        throw;
    }
    std::optional<WorkerReply> reply;
    if (message) {
        reply = decode<WorkerReply>(*message);
    } else {
        ending_ = worker_->wait_for_end();
    }
    if (!reply || reply->leaving) worker_.reset();
    return reply;
}

KernelResult WorkerDevice::run(const KernelRequest& request, const std::stop_token& stop) {
    const auto ask = [&, message = encode(request)] {
        if (!worker_) start(stop);
        worker_->channel().send(message);
        return receive(stop);
    };
    std::optional<WorkerReply> reply = ask();
    if (!reply) {
        report_(fmt::format("The kernel worker {} and was restarted.", ending_));
        reply = ask();
    }
    if (!reply) throw DeviceError("The kernel worker {} twice on this kernel.", ending_);
    if (!reply->result) throw_error_of(*reply);
    return std::move(*reply->result);
}

void serve_kernels(const std::function<std::unique_ptr<KernelDevice>()>& open) {
    const Channel channel = Channel::claim_standard_streams();
    std::unique_ptr<KernelDevice> device;
    const auto reply_with = [&](const std::function<WorkerReply()>& work) {
        WorkerReply reply = reply_of(work);
        reply.leaving |= !device;
        return channel.send(encode(reply)) && !reply.leaving;
    };
    bool serving = reply_with([&] {
        device = open();
        return WorkerReply{.device = device->info()};
    });
    while (serving) {
        const std::optional<std::string> message = channel.receive();
        serving = message && reply_with([&] {
                      return WorkerReply{.result = device->run(decode<KernelRequest>(*message), {})};
                  });
    }
}

}  // namespace wg
