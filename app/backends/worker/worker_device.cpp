#include "backends/worker/worker_device.h"

#include "core/task.h"
#include "platform/terminal.h"

namespace wg {
namespace {

constexpr std::chrono::seconds timeout(120);

// Waits for the reply about a user's shader, which a driver may take minutes to compile.
void wait_for_shader(const Channel& channel, const std::stop_token& stop, const Reporter& report) {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    // A terminal shows the progress in one line that changes. A log gets a new line now and then.
    std::chrono::seconds next_line = is_standard_error_a_terminal() ? timeout : 5s;
    while (!channel.is_ready()) {
        if (stop.stop_requested()) throw Cancelled();
        const auto waited =
            std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - start);
        if (waited >= timeout)
            throw DeviceError(
                "The driver was still compiling or running the shader after {} seconds. Make it shorter, or "
                "put "
                "repeated code in a loop.",
                timeout.count());
        report_progress({shader_activity});
        if (waited < next_line) continue;
        report(fmt::format("{}: {} s so far.", shader_activity, waited.count()));
        next_line = waited + 15s;
    }
}

}  // namespace

WorkerDevice::WorkerDevice(std::vector<std::string> command, Reporter report)
    : command_(std::move(command)), report_(std::move(report)) {
    start(task_stop_token());
}

void WorkerDevice::start(const std::stop_token& stop) {
    worker_.emplace(command_);
    const std::optional<WorkerReply> greeting = receive(stop);
    if (!greeting) throw DeviceError("The worker {} while starting.", ending_);
    if (!greeting->device) throw DeviceError("{}", greeting->error);
    device_info = *greeting->device;
}

void WorkerDevice::restart(const std::stop_token& stop) {
    try {
        start(stop);
    } catch (const DeviceError& error) {
        throw DeviceLost("The device could not be opened again. {}", error.what());
    }
}

std::optional<WorkerReply> WorkerDevice::receive(const std::stop_token& stop, bool is_shader) {
    std::optional<std::string> message;
    try {
        if (is_shader) wait_for_shader(worker_->channel(), stop, report_);
        message = worker_->channel().receive(stop, timeout);
    } catch (const std::exception&) {
        worker_.reset();  // otherwise its late reply would be taken for the next request's
        throw;
    }
    std::optional<WorkerReply> reply;
    if (message) {
        reply = decode<WorkerReply>(*message);
    } else {
        ending_ = worker_->wait_for_end();
    }
    if (!reply || reply->is_exiting) worker_.reset();
    return reply;
}

WorkerReply WorkerDevice::ask(WorkerRequest request, const std::stop_token& stop) {
    const auto attempt = [&, message = encode(request)] {
        if (!worker_) restart(stop);
        worker_->channel().send(message);
        return receive(stop, request.draw && std::holds_alternative<UserShaderRequest>(*request.draw));
    };
    std::optional<WorkerReply> reply = attempt();
    if (!reply) {
        report_(fmt::format("The worker {} and was restarted.", ending_));
        reply = attempt();
    }
    if (!reply) throw DeviceError("The worker {} twice on this request.", ending_);
    return std::move(*reply);
}

}  // namespace wg
