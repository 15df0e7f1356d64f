#include "devices/vulkan/vulkan_device.h"

#include "core/text.h"
#include "devices/vulkan/kernels.h"
#include "devices/vulkan/tracer.h"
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
        DrawResult result{.device = info()};
        if (request.wanted.threads) result.threads = trace_threads(request);
        if (!request.mesh) return result;

        const vk::DrawPass pass{*gpu_, pipelines_, request, buffers_of(*request.mesh),
                                targets_of(request.size)};
        if (request.wanted.trace) result.trace = tracer_.trace_quads(pass, stop);
        if (request.wanted.vertices) result.vertices = tracer_.trace_vertices(pass);
        const bool wants_image = request.wanted.image || (request.wanted.trace && !result.trace);
        if (!wants_image && !request.wanted.cost) return result;

        const auto untouched =
            pipelines_.graphics(request.sources, {"scene.vert", "scene.frag", request.state, true});
        pipelines_.use_buffers({&unused_});
        Cost cost = count(pass, untouched.get());
        if (wants_image) result.image = gpu_->download(pass.targets.color);
        if (request.wanted.cost) {
            constexpr int samples = 5;
            cost.milliseconds = vk::time_commands(*gpu_, samples, [&](VkCommandBuffer commands) {
                pass.record(commands, untouched.get(), {});
            });
            result.cost = std::move(cost);
        }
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

    Cost count(const vk::DrawPass& pass, VkPipeline pipeline) const {
        const vk::Queries samples(*gpu_, VK_QUERY_TYPE_OCCLUSION, 1);
        std::optional<vk::Queries> invocations;
        if (gpu_->adapter().features.pipelineStatisticsQuery == VK_TRUE) {
            invocations.emplace(*gpu_, VK_QUERY_TYPE_PIPELINE_STATISTICS, 1);
        }
        gpu_->submit([&](VkCommandBuffer commands) {
            samples.reset(commands);
            if (invocations) invocations->reset(commands);
            pass.record(commands, pipeline,
                        {.samples = &samples, .invocations = invocations ? &*invocations : nullptr});
        });
        Cost cost{.invocations = {.reason = "This driver does not count invocations."},
                  .samples_passed = samples.read().front()};
        if (invocations) cost.invocations = {invocations->read().front()};
        return cost;
    }

    const vk::MeshBuffers& buffers_of(const Mesh& mesh) {
        return meshes_.get(mesh.hash, [&] {
            return vk::MeshBuffers{gpu_->upload(std::as_bytes(std::span(mesh.vertices))),
                                   gpu_->upload(std::as_bytes(std::span(mesh.triangles)))};
        });
    }

    const vk::Targets& targets_of(Extent size) {
        const VkPhysicalDeviceLimits& limits = gpu_->adapter().properties.limits;
        if (vk::to_vulkan(size).width > limits.maxFramebufferWidth ||
            vk::to_vulkan(size).height > limits.maxFramebufferHeight) {
            throw InputError("{} draws at most {}x{}. Choose a smaller size.", info().provenance.device,
                             limits.maxFramebufferWidth, limits.maxFramebufferHeight);
        }
        return targets_.get(size, [&] {
            return vk::Targets{
                gpu_->create_texture(size, vk::color_format,
                                     VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT),
                gpu_->create_texture(size, vk::depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)};
        });
    }

    std::shared_ptr<const vk::Gpu> gpu_;
    vk::Pipelines pipelines_;
    vk::Tracer tracer_;
    vk::Kernels kernels_;
    vk::Buffer unused_ = gpu_->create_buffer(sizeof(uint32_t));  // fills the bindings of the untouched shader
    Recent<uint64_t, vk::MeshBuffers> meshes_{2};
    Recent<Extent, vk::Targets> targets_{1};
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
