#include "backends/vulkan/vulkan_draws.h"

#include "requests/ids_kernel.h"

namespace wg::vk {

Draws::Draws(std::shared_ptr<const Gpu> gpu)
    : gpu_(std::move(gpu)),
      pipelines_(*gpu_),
      kernels_(gpu_),
      counters_(gpu_->create_buffer(sizeof(TraceCounters))),
      records_(gpu_->create_buffer(sizeof(QuadRecord))) {
    const Adapter& adapter = gpu_->adapter();
    const VkPhysicalDeviceLimits& most = adapter.properties.limits;
    abilities_ = {
        .largest_side = static_cast<int>(std::min(most.maxFramebufferWidth, most.maxFramebufferHeight)),
        .largest_buffer = most.maxStorageBufferRange,
        .warp_size = static_cast<int>(adapter.subgroups.subgroupSize),
        .has_clock = adapter.has_extension(VK_KHR_SHADER_CLOCK_EXTENSION_NAME)};
    if (!adapter.has_subgroups_in(VK_SHADER_STAGE_VERTEX_BIT) ||
        adapter.features.vertexPipelineStoresAndAtomics == VK_FALSE)
        abilities_.no_vertex_trace =
            short_device_name(adapter.info.provenance.device) + " does not tell its vertex stage's warps.";
}

OrReason<ThreadTrace> Draws::trace_threads(const DispatchRequest& request) {
    const KernelRequest kernel = ids_kernel(request.sources, request.size, request.block);
    if (kernel.buffers[0].bytes > abilities_.largest_buffer) return {.reason = too_many_threads};
    try {
        const KernelResult result = kernels_.run(kernel, {});
        if (result.wrong_elements != 0U) return {.reason = result.milliseconds.reason};
        return {thread_trace_of(result)};
    } catch (const NoAnswer& error) {
        return {.reason = error.what()};
    }
}

Targets Draws::create_targets(Extent size, int samples) const {
    constexpr VkImageUsageFlags drawn_to = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    Targets targets{
        gpu_->create_texture(size, color_format, drawn_to | VK_IMAGE_USAGE_TRANSFER_SRC_BIT),
        gpu_->create_texture(size, depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, samples)};
    if (samples > 1) targets.multisampled = gpu_->create_texture(size, color_format, drawn_to, samples);
    return targets;
}

void Draws::begin(const DrawRequest& request) {
    const Mesh& mesh = *request.mesh;
    const MeshBuffers& buffers = meshes_.get(mesh.hash, [&] {
        return MeshBuffers{gpu_->upload(std::as_bytes(std::span(mesh.vertices))),
                           gpu_->upload(std::as_bytes(std::span(mesh.triangles)))};
    });
    const int samples = request.state.samples;
    const Targets& targets =
        targets_.get({request.size, samples}, [&] { return create_targets(request.size, samples); });
    const PatternNumbers numbers(request);
    const auto upload_materials = [&] {
        return MaterialSets(*gpu_, pipelines_.material_layout(), *mesh.materials);
    };
    pass_.emplace(*gpu_, pipelines_, request, buffers, targets,
                  gpu_->upload(std::as_bytes(std::span(&numbers, 1))),
                  request.state.prepass ? compile(request, prepass_program(request)) : CompiledCalls(),
                  mesh.materials ? &materials_.get(mesh.materials->hash, upload_materials) : nullptr);
    if (scratch_.bytes < scratch_bytes(request)) scratch_ = gpu_->create_buffer(scratch_bytes(request));
}

CompiledCalls Draws::compile(const DrawRequest& request, const DrawProgram& program) {
    DrawCalls all = draw_calls(request, program);
    CompiledCalls compiled{.calls = std::move(all.calls)};
    for (const DrawProgram& each : all.programs)
        compiled.pipelines.push_back(pipelines_.graphics(request.sources, each));
    return compiled;
}

CompiledCalls Draws::calls_of(const DrawProgram& program) {
    pipelines_.use_buffers({&counters_, &records_, &scratch_, &pass_->numbers});
    return compile(pass_->request, program);
}

Draws::TraceCounters Draws::run_traced(const DrawProgram& program, const Area& area, uint64_t buffer_bytes,
                                       uint32_t capacity) {
    if (records_.bytes != buffer_bytes) records_ = gpu_->create_buffer(buffer_bytes);
    const CompiledCalls calls = calls_of(program);
    gpu_->submit([&](VkCommandBuffer commands) {
        vkCmdFillBuffer(commands, counters_.handle.get(), 0, VK_WHOLE_SIZE, 0);
        vkCmdFillBuffer(commands, scratch_.handle.get(), 0, VK_WHOLE_SIZE, poison);
        barrier(commands);
        pass_->record(commands, calls, {area, capacity});
    });
    return gpu_->download<TraceCounters>(counters_, 1).front();
}

void Draws::run_user_shader(const ShaderInputs& inputs, DrawResult& result) {
    if (!user_shaders_) user_shaders_.emplace(*gpu_);
    user_shaders_->run(*pass_, inputs, stopwatch(), result);
}

std::vector<uint32_t> Draws::read_record_of_triangle() {
    return gpu_->download<uint32_t>(scratch_, pass_->request.mesh->triangles.size());
}

Cost Draws::count(const DrawProgram& program, const Area& area) {
    const CompiledCalls calls = calls_of(program);
    const Queries samples(*gpu_, VK_QUERY_TYPE_OCCLUSION, 1);
    std::optional<Queries> invocations;
    if (gpu_->adapter().features.pipelineStatisticsQuery == VK_TRUE)
        invocations.emplace(*gpu_, VK_QUERY_TYPE_PIPELINE_STATISTICS, 1);
    gpu_->submit([&](VkCommandBuffer commands) {
        samples.reset(commands);
        if (invocations) invocations->reset(commands);
        pass_->record(
            commands, calls,
            {.area = area, .samples = &samples, .invocations = invocations ? &*invocations : nullptr});
    });
    Cost cost{.invocations = {.reason = no_invocation_count}, .samples_passed = samples.read().front()};
    if (invocations) {
        const std::vector<uint64_t> counts = invocations->read();
        cost.vertex_invocations = counts.at(0);
        cost.invocations = {counts.at(1)};
    }
    return cost;
}

OrReason<std::vector<double>> Draws::time(const DrawProgram& program, int draws) {
    const CompiledCalls calls = calls_of(program);
    return time_commands(*gpu_, draws, [&](VkCommandBuffer commands) {
        pass_->record(commands, calls, {{.size = pass_->request.size}});
    });
}

}  // namespace wg::vk
