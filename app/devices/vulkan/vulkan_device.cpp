#include "devices/vulkan/vulkan_device.h"

#include "core/text.h"
#include "devices/vulkan/kernels.h"
#include "devices/vulkan/tracer.h"
#include "devices/vulkan/untouched.h"
#include "trace/ids_kernel.h"

namespace wg {
namespace {

std::shared_ptr<const vk::Gpu> open_gpu(int index) {
    const vk::Instance instance;
    const std::vector<vk::Adapter> adapters = instance.adapters();
    if (index >= std::ssize(adapters)) {
        std::vector<std::string> names;
        names.reserve(adapters.size());
        for (const vk::Adapter& each : adapters) {
            names.push_back(fmt::format("vulkan:{} ({})", names.size(), each.info.provenance.device));
        }
        throw DeviceError("There is no device vulkan:{}. This machine has {}.", index,
                          names.empty() ? "none" : join(names, ", "));
    }
    const vk::Adapter& adapter = adapters[index];
    if (!adapter.lacks.empty()) {
        throw DeviceError("{} lacks {}. Update its driver, or use --graphics model.",
                          adapter.info.provenance.device, adapter.lacks);
    }
    return std::make_shared<const vk::Gpu>(instance, adapter);
}

class VulkanDraws : public DrawDevice {
public:
    VulkanDraws(int index, vk::TraceLimits limits)
        : gpu_(open_gpu(index)), pipelines_(*gpu_), tracer_(*gpu_, limits), kernels_(gpu_) {}

    DeviceInfo info() const override { return gpu_->adapter().info; }

    DrawResult draw(const DrawRequest& request, const std::stop_token& stop) override {
        DrawResult result{.device = info(), .size = request.size};
        if (request.wanted.threads) result.threads = trace_threads(request);
        if (!request.mesh) return result;

        const vk::Buffer numbers = upload_numbers(request);
        const vk::DrawPass pass{
            *gpu_,   pipelines_,         request, buffers_of(*request.mesh), targets_of(request),
            numbers, prepass_of(request)};
        if (request.wanted.trace) result.trace = tracer_.trace_quads(pass, stop);
        if (request.wanted.vertices) result.vertices = tracer_.trace_vertices(pass);
        const bool wants_image = request.wanted.image || (request.wanted.trace && !result.trace);
        if (wants_image || request.wanted.cost || request.wanted.tiles)
            vk::draw_untouched(pass, wants_image, result);
        return result;
    }

private:
    Maybe<ThreadTrace> trace_threads(const DrawRequest& request) {
        const KernelRequest kernel = ids_kernel(request.sources, request.size, *request.wanted.threads);
        if (kernel.buffers[0].bytes > gpu_->adapter().properties.limits.maxStorageBufferRange) {
            return {.reason =
                        "The image is more than one buffer of this device holds. Choose a smaller size."};
        }
        const KernelResult result = kernels_.run(kernel, {});
        if (result.wrong_elements != 0U) return {.reason = result.milliseconds.reason};
        return {thread_trace_of(result)};
    }

    // As the buffer Pattern in shaders/branching.glsl.
    vk::Buffer upload_numbers(const DrawRequest& request) const {
        std::vector<int32_t> numbers;
        if (const auto& branching = request.material.branching) {
            numbers = {branching->cell.width, branching->cell.height, request.size.width,
                       request.size.height};
            numbers.insert(numbers.end(), branching->ends.begin(), branching->ends.end());
        }
        return gpu_->upload(std::as_bytes(std::span(numbers)));
    }

    vk::Owned<VkPipeline> prepass_of(const DrawRequest& request) {
        if (!request.state.prepass) return {};
        vk::DrawProgram program{"scene.vert",
                                "prepass.frag",
                                {.cull_back = request.state.cull_back, .samples = request.state.samples}};
        if (request.state.effect == Effect::discard) program.defines["DISCARD"] = "1";
        return pipelines_.graphics(request.sources, program);
    }

    const vk::MeshBuffers& buffers_of(const Mesh& mesh) {
        return meshes_.get(mesh.hash, [&] {
            return vk::MeshBuffers{gpu_->upload(std::as_bytes(std::span(mesh.vertices))),
                                   gpu_->upload(std::as_bytes(std::span(mesh.triangles)))};
        });
    }

    const vk::Targets& targets_of(const DrawRequest& request) {
        const Extent size = request.size;
        const int samples = request.state.samples;
        const VkPhysicalDeviceLimits& limits = gpu_->adapter().properties.limits;
        if (vk::to_vulkan(size).width > limits.maxFramebufferWidth ||
            vk::to_vulkan(size).height > limits.maxFramebufferHeight) {
            throw InputError("{} draws at most {}x{}. Choose a smaller size.", info().provenance.device,
                             limits.maxFramebufferWidth, limits.maxFramebufferHeight);
        }
        return targets_.get({size, samples}, [&] {
            constexpr VkImageUsageFlags drawn_to = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
            vk::Targets targets{
                gpu_->create_texture(size, vk::color_format, drawn_to | VK_IMAGE_USAGE_TRANSFER_SRC_BIT),
                gpu_->create_texture(size, vk::depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                                     samples)};
            if (samples > 1)
                targets.multisampled = gpu_->create_texture(size, vk::color_format, drawn_to, samples);
            return targets;
        });
    }

    std::shared_ptr<const vk::Gpu> gpu_;
    vk::Pipelines pipelines_;
    vk::Tracer tracer_;
    vk::Kernels kernels_;
    Recent<uint64_t, vk::MeshBuffers> meshes_{2};
    Recent<std::pair<Extent, int>, vk::Targets> targets_{1};
};

}  // namespace

std::vector<VulkanListing> list_vulkan_devices() {
    std::vector<VulkanListing> listings;
    for (const vk::Adapter& adapter : vk::Instance().adapters()) {
        listings.push_back({adapter.info, static_cast<int>(adapter.subgroups.subgroupSize), adapter.lacks});
    }
    return listings;
}

std::unique_ptr<DrawDevice> open_vulkan_draws(int index, const vk::TraceLimits* limits) {
    return std::make_unique<VulkanDraws>(index, limits != nullptr ? *limits : vk::TraceLimits());
}

std::unique_ptr<KernelDevice> open_vulkan_kernels(int index) {
    return std::make_unique<vk::Kernels>(open_gpu(index));
}

}  // namespace wg
