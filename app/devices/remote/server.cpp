#include "devices/remote/server.h"

#include <condition_variable>
#include <thread>

#include "core/text.h"
#include "core/version.h"
#include "devices/live_devices.h"
#include "devices/remote/remote.h"
#include "devices/worker/draw_service.h"
#include "trace/packing.h"

namespace wg {
namespace {

// An empty message each second tells the client slow work from a dead link.
std::jthread heartbeat(const Channel& channel) {
    return std::jthread([&channel](const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any never;
        std::unique_lock lock(mutex);
        while (!never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); }))
            channel.send("");
    });
}

class Devices {
public:
    WorkerReply answer(const WorkerRequest& request) {
        if (!request.graphics.empty()) {
            std::unique_ptr<DrawService>& service = graphics_[request.graphics];
            if (!service)
                service = std::make_unique<DrawService>(open_draws(parse_graphics(request.graphics)));
            try {
                return service->answer(request);
            } catch (const DeviceLost&) {
                service.reset();
                throw;
            }
        }
        std::unique_ptr<KernelDevice>& device = compute_[request.compute];
        if (!device) device = open_worker(parse_compute(request.compute), say);
        if (!request.kernel) return {.device = device->info()};
        return {.result = device->run(*request.kernel, {})};
    }

private:
    std::map<std::string, std::unique_ptr<DrawService>> graphics_;
    std::map<std::string, std::unique_ptr<KernelDevice>> compute_;
};

}  // namespace

void serve_remote() {
    const Channel channel = Channel::claim_standard_streams();
    Devices devices;
    for (bool serving = channel.send_line(fmt::format("{}{}", link_greeting, version())); serving;) {
        channel.wait();
        Bytes reply;
        {
            const std::jthread working = heartbeat(channel);
            const std::optional<std::string> message = channel.receive();
            if (!message) return;
            const auto work = [&] {
                return devices.answer(decode<WorkerRequest>(decompress(bytes_of(*message))));
            };
            reply = compress(encode(reply_of(work)), Effort::quick);
        }
        serving = channel.send(text_of(reply));
    }
}

}  // namespace wg
