#include "devices/vulkan/tracer.h"

#include <algorithm>

#include "core/error.h"

namespace wg::vk {
namespace {

constexpr uint64_t first_buffer_bytes = 4 << 20;

// Two bands. They meet between tiles where they can, so that no warp is cut, and always between quads.
std::array<VkRect2D, 2> halves(const VkRect2D& band) {
    constexpr uint32_t tile_rows = 16;
    const uint32_t unit = band.extent.height > tile_rows ? tile_rows : 2;
    const uint32_t upper = std::max(band.extent.height / 2 / unit, 1U) * unit;
    return {{{band.offset, {band.extent.width, upper}},
             {{0, band.offset.y + static_cast<int32_t>(upper)},
              {band.extent.width, band.extent.height - upper}}}};
}

}  // namespace

Tracer::Tracer(const Gpu& gpu, TraceLimits limits)
    : gpu_(gpu), limits_(limits), counters_(gpu.create_buffer(sizeof(Counters))) {
    limits_.buffer_bytes =
        std::min<uint64_t>(limits.buffer_bytes, gpu.adapter().properties.limits.maxStorageBufferRange);
    records_ = gpu.create_buffer(std::min(first_buffer_bytes, limits_.buffer_bytes));
}

Tracer::Counters Tracer::run(const DrawPass& pass, const DrawProgram& program, size_t record_bytes,
                             VkRect2D area, const Buffer* per_triangle) {
    const auto pipeline = pass.pipelines.graphics(pass.request.sources, program);
    while (true) {
        pass.pipelines.use_buffers(
            {&counters_, &records_, per_triangle != nullptr ? per_triangle : &records_, &pass.numbers});
        gpu_.submit([&](VkCommandBuffer commands) {
            vkCmdFillBuffer(commands, counters_.handle.get(), 0, VK_WHOLE_SIZE, 0);
            if (per_triangle != nullptr)
                vkCmdFillBuffer(commands, per_triangle->handle.get(), 0, VK_WHOLE_SIZE, poison);
            barrier(commands);
            pass.record(commands, pipeline.get(),
                        {area, static_cast<uint32_t>(records_.bytes / record_bytes)});
        });
        const Counters counters = gpu_.download<Counters>(counters_, 1).front();
        const uint64_t needed = uint64_t{counters.records} * record_bytes;
        if (needed <= records_.bytes || needed > limits_.buffer_bytes) return counters;
        records_ = gpu_.create_buffer(std::min(needed + needed / 2, limits_.buffer_bytes));
    }
}

Warps Tracer::warps_of(const Counters& counters) const {
    const Adapter& adapter = gpu_.adapter();
    return {counters.warps,
            static_cast<int>(counters.warps > 0 ? counters.warp_size : adapter.subgroups.subgroupSize),
            adapter.info.sm_count > 0};
}

Maybe<Trace> Tracer::trace_quads(const DrawPass& pass, const std::stop_token& stop) {
    DrawProgram program{"scene.vert", "trace.frag", pass.request.state,
                        material_defines(pass.request.material)};
    Trace trace{.size = pass.request.size,
                .has_clock = pass.request.wanted.clock &&
                             gpu_.adapter().has_extension(VK_KHR_SHADER_CLOCK_EXTENSION_NAME)};
    if (trace.has_clock) program.defines["CLOCKED"] = "1";
    Counters total{};
    for (std::vector<VkRect2D> bands{{.extent = to_vulkan(trace.size)}}; !bands.empty();) {
        if (stop.stop_requested()) throw Cancelled();
        const VkRect2D band = bands.back();
        bands.pop_back();
        const Counters counters = run(pass, program, sizeof(QuadRecord), band);
        if (trace.quads.size() + counters.records > limits_.budget_quads) {
            return {.reason = trace_refusal(limits_.budget_quads)};
        }
        if (uint64_t{counters.records} * sizeof(QuadRecord) > records_.bytes) {
            if (band.extent.height <= 2)
                return {.reason = "One row of quads is more than this device can trace."};
            const auto [upper, lower] = halves(band);
            bands.insert(bands.end(), {lower, upper});
            continue;
        }
        std::vector<QuadRecord> quads = gpu_.download<QuadRecord>(records_, counters.records);
        for (QuadRecord& quad : quads) quad.first.warp += total.warps;
        trace.quads.insert(trace.quads.end(), quads.begin(), quads.end());
        total.warps += counters.warps;
        total.warp_size = std::max(total.warp_size, counters.warp_size);
    }
    trace.warps = warps_of(total);
    std::ranges::sort(trace.quads, {}, [](const QuadRecord& quad) {
        return uint64_t{quad.first.warp} << 8 | quad.first.lane;
    });
    return {std::move(trace)};
}

Maybe<VertexTrace> Tracer::trace_vertices(const DrawPass& pass) {
    const Adapter& adapter = gpu_.adapter();
    if (!adapter.has_subgroups_in(VK_SHADER_STAGE_VERTEX_BIT) ||
        adapter.features.vertexPipelineStoresAndAtomics == VK_FALSE) {
        return {.reason = short_device_name(adapter.info.provenance.device) +
                          " does not tell its vertex stage's warps."};
    }
    const size_t triangles = pass.request.mesh->triangles.size();
    const Buffer per_triangle = gpu_.create_buffer(triangles * sizeof(uint32_t));
    const DrawProgram program{
        "trace_vertices.vert", "trace_vertices.frag", {pass.request.state.cull_back, false, false}};
    const Counters counters = run(pass, program, sizeof(VertexRecord), {}, &per_triangle);
    if (uint64_t{counters.records} * sizeof(VertexRecord) > records_.bytes) {
        return {.reason = "This scene has more vertices than this device can trace."};
    }
    return {VertexTrace{warps_of(counters), gpu_.download<VertexRecord>(records_, counters.records),
                        gpu_.download<uint32_t>(per_triangle, triangles)}};
}

}  // namespace wg::vk
