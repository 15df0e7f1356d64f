#include "backends/worker/device_proxy.h"

#include "core/task.h"

namespace wg {
namespace {

[[noreturn]] void throw_error_of(const WorkerReply& reply) {
    if (reply.is_compile_error) throw CompileError("{}", reply.error);
    if (reply.is_bad_input) throw InputError("{}", reply.error);
    if (reply.is_miss) throw NoAnswer({reply.error});
    if (reply.is_exiting) throw DeviceLost("{}", reply.error);
    throw DeviceError("{}", reply.error);
}

}  // namespace

DrawResult DeviceProxy::draw(const GraphicsRequest& request, const std::stop_token& stop) {
    WorkerRequest sent{.draw = request};
    const auto* draw = std::get_if<DrawRequest>(&request);
    if (draw != nullptr) sent.mesh_hash = draw->mesh->hash;
    if (std::holds_alternative<UserShaderRequest>(request)) report_progress({shader_activity});
    WorkerReply reply = ask(sent, stop);
    if (reply.needs_mesh && draw != nullptr) {
        sent.mesh = *draw->mesh;
        reply = ask(std::move(sent), stop);
    }
    if (!reply.draw) throw_error_of(reply);
    return std::move(*reply.draw);
}

KernelResult DeviceProxy::run(const ComputeRequest& request, const KernelHints& hints) {
    WorkerReply reply = ask({.kernel = request, .compile_ahead = hints.compile_ahead}, hints.stop);
    if (!reply.result) throw_error_of(reply);
    return std::move(*reply.result);
}

}  // namespace wg
