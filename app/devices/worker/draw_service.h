#pragma once

#include <functional>

#include "core/recent.h"
#include "devices/device.h"
#include "trace/encoding.h"

// Both ends of a draw in another process. That process keeps meshes by their hash, so a scene travels once.
namespace wg {

class DrawService {
public:
    explicit DrawService(std::unique_ptr<DrawDevice> device) : device_(std::move(device)) {}

    WorkerReply answer(const WorkerRequest& request);

private:
    std::unique_ptr<DrawDevice> device_;
    Recent<uint64_t, MeshPtr> meshes_{size_t{512} << 20};
};

DrawResult draw_through(const std::function<WorkerReply(const WorkerRequest&)>& ask,
                        const std::string& device, const DrawRequest& request);

// An error crosses to the other process as a reply, and is thrown again there.
WorkerReply reply_of(const std::function<WorkerReply()>& work);
[[noreturn]] void throw_error_of(const WorkerReply& reply);

}  // namespace wg
