#include "backends/worker/service.h"

#include "core/lru_cache.h"
#include "platform/channel.h"
#include "scene/mesh_materials.h"

namespace wg {

Service service_of(std::shared_ptr<DrawDevice> device) {
    constexpr size_t mesh_bytes = size_t{512} << 20;
    return [device = std::move(device), meshes = LruCache<uint64_t, MeshPtr>(mesh_bytes)](
               const WorkerRequest& request) mutable -> WorkerReply {
        if (!request.draw) return {.device = device->info()};
        GraphicsRequest work = *request.draw;
        if (const std::optional<Mesh>& mesh = request.mesh) {
            meshes.add(request.mesh_hash.value(), share(*mesh),
                       mesh->vertices.size() * sizeof(Vertex) + mesh->triangles.size() * sizeof(Triangle) +
                           (mesh->materials ? mesh->materials->texture_bytes() : 0));
        }
        if (auto* draw = std::get_if<DrawRequest>(&work)) {
            const MeshPtr* known = meshes.find(request.mesh_hash.value());
            if (known == nullptr) return {.needs_mesh = true};
            draw->mesh = *known;
        }
        return {.draw = device->draw(work, {})};
    };
}

Service service_of(std::shared_ptr<KernelDevice> device) {
    return [device = std::move(device)](const WorkerRequest& request) -> WorkerReply {
        if (!request.kernel) return {.device = device->info()};
        return {.result = device->run(*request.kernel, {.compile_ahead = request.compile_ahead})};
    };
}

WorkerReply reply_of(const std::function<WorkerReply()>& work) {
    try {
        return work();
    } catch (const CompileError& error) {
        return {.error = error.what(), .is_compile_error = true};
    } catch (const InputError& error) {
        return {.error = error.what(), .is_bad_input = true};
    } catch (const NoAnswer& error) {
        return {.error = error.what(), .is_miss = true};
    } catch (const CodeFault& error) {
        return {.error = error.what(), .is_bad_input = true, .is_exiting = true};
    } catch (const DeviceLost& error) {
        return {.error = error.what(), .is_exiting = true};
    } catch (const std::exception& error) {
        return {.error = error.what()};
    }
}

void serve_worker(const std::function<Service()>& open) {
    const Channel channel = Channel::claim_standard_streams();
    Service service;
    WorkerReply reply = reply_of([&] { return (service = open())({}); });
    reply.is_exiting |= !reply.device;
    while (channel.send(encode(reply)) && !reply.is_exiting) {
        const std::optional<std::string> message = channel.receive();
        if (!message) return;
        reply = reply_of([&] { return service(decode<WorkerRequest>(*message)); });
    }
}

}  // namespace wg
