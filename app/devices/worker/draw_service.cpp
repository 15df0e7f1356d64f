#include "devices/worker/draw_service.h"

namespace wg {

WorkerReply DrawService::answer(const WorkerRequest& request) {
    if (!request.draw) return {.device = device_->info()};
    DrawRequest draw = *request.draw;
    if (request.mesh) {
        const size_t bytes = request.mesh->vertices.size() * sizeof(Vertex) +
                             request.mesh->triangles.size() * sizeof(Triangle);
        meshes_.add(request.mesh_hash.value(), share(*request.mesh), bytes);
    }
    if (request.mesh_hash) {
        const MeshPtr* known = meshes_.find(*request.mesh_hash);
        if (known == nullptr) return {.needs_mesh = true};
        draw.mesh = *known;
    }
    return {.draw = device_->draw(draw, {})};
}

DrawResult draw_through(const std::function<WorkerReply(const WorkerRequest&)>& ask,
                        const std::string& device, const DrawRequest& request) {
    WorkerRequest sent{.graphics = device, .draw = request};
    if (request.mesh) sent.mesh_hash = request.mesh->hash;
    WorkerReply reply = ask(sent);
    if (reply.needs_mesh && request.mesh) {
        sent.mesh = *request.mesh;
        reply = ask(sent);
    }
    if (!reply.draw) throw_error_of(reply);
    return std::move(*reply.draw);
}

WorkerReply reply_of(const std::function<WorkerReply()>& work) {
    try {
        return work();
    } catch (const InputError& error) {
        return {.error = error.what(), .is_bad_input = true};
    } catch (const DeviceLost& error) {
        return {.error = error.what(), .leaving = true};
    } catch (const std::exception& error) {
        return {.error = error.what()};
    }
}

void throw_error_of(const WorkerReply& reply) {
    if (reply.is_bad_input) throw InputError("{}", reply.error);
    throw DeviceError("{}{}", reply.error, reply.leaving ? " The worker restarts for the next run." : "");
}

}  // namespace wg
