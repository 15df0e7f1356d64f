#include "backends/d3d12/d3d12_device.h"

#include <algorithm>

#include "backends/d3d12/descriptors.h"
#include "backends/d3d12/pipelines.h"
#include "backends/d3d12/quads.h"

namespace wg {
namespace d3d {
namespace {

constexpr const char* no_warps =
    "Direct3D 12 tells a shader its wave and lane only from shader model 6, and these shaders are model 5.";

// Must match shaders/scene/scene.hlsli.
struct alignas(D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT) Constants {
    SceneConstants scene;
    int32_t pattern = 0;
    PatternNumbers numbers;
    int32_t sorted = 0;
    int32_t branchless = 0;
};

struct MeshBuffers {
    Resource vertices;
    Resource triangles;
};

struct Targets {
    Resource color;
    Resource depth;
    std::optional<Resource> resolved;  // only if the other targets are multisampled
};

// DrawCalls with a pipeline for each program.
struct CompiledCalls {
    std::vector<Com<ID3D12PipelineState>> pipelines;
    std::vector<DrawCall> calls;
};

class Draws : public DrawRunner {
public:
    explicit Draws(uint64_t vulkan_luid) : gpu_(vulkan_luid) {}

    DeviceInfo info() const override { return {gpu_.runtime().provenance, Language::hlsl}; }

protected:
    const Abilities& abilities() const override { return abilities_; }
    OrReason<ThreadTrace> trace_threads(const DispatchRequest& /*request*/) override {
        return {.reason = no_warps};
    }

    void begin(const DrawRequest& request) override {
        request_ = &request;
        const Mesh& mesh = *request.mesh;
        mesh_ = &meshes_.get(mesh.hash, [&] {
            return MeshBuffers{gpu_.upload(std::as_bytes(std::span(mesh.vertices))),
                               gpu_.upload(std::as_bytes(std::span(mesh.triangles)))};
        });
        // Some GPUs need every descriptor to be set, so a plain mesh gets one material that it does not read.
        static const MeshMaterials unused{.materials = {SurfaceMaterial()}};
        const MeshMaterials& materials = mesh.materials ? *mesh.materials : unused;
        descriptors_ = &all_descriptors_.get(materials.hash, [&] { return Descriptors(gpu_, materials); });
        const int samples = request.state.samples;
        targets_ = &all_targets_.get({request.size, samples}, [&] {
            Targets targets{gpu_.create_target(request.size, color_format, samples),
                            gpu_.create_target(request.size, depth_format, samples)};
            if (samples > 1) targets.resolved = gpu_.create_target(request.size, color_format, 1);
            return targets;
        });
        gpu_.device().CreateRenderTargetView(targets_->color.object.get(), nullptr,
                                             color_view_->GetCPUDescriptorHandleForHeapStart());
        gpu_.device().CreateDepthStencilView(targets_->depth.object.get(), nullptr,
                                             depth_view_->GetCPUDescriptorHandleForHeapStart());
    }

    TraceCounters run_traced(const DrawProgram& program, const Area& area, uint64_t buffer_bytes,
                             uint32_t capacity) override {
        if (records_.bytes < buffer_bytes) records_ = gpu_.create_buffer(buffer_bytes);
        prepare(program, capacity);
        TraceCounters counters;
        const Resource zero = gpu_.create_upload(std::as_bytes(std::span(&counters.records, 1)));
        gpu_.submit([&](Commands& commands) {
            commands.CopyBufferRegion(counter_.as(commands, D3D12_RESOURCE_STATE_COPY_DEST), 0,
                                      zero.object.get(), 0, zero.bytes);
            record(commands, area);
        });
        gpu_.download(counter_, std::as_writable_bytes(std::span(&counters.records, 1)));
        return counters;
    }

    Cost count(const DrawProgram& program, const Area& area) override {
        prepare(program, 0);
        struct Counts {
            uint64_t samples;
            D3D12_QUERY_DATA_PIPELINE_STATISTICS statistics;
        } counts{};
        gpu_.download(std::as_writable_bytes(std::span(&counts, 1)),
                      [&](Commands& commands, ID3D12Resource* to) {
                          record(commands, area, true);
                          commands.ResolveQueryData(samples_.get(), D3D12_QUERY_TYPE_OCCLUSION, 0, 1, to,
                                                    offsetof(Counts, samples));
                          commands.ResolveQueryData(statistics_.get(), D3D12_QUERY_TYPE_PIPELINE_STATISTICS,
                                                    0, 1, to, offsetof(Counts, statistics));
                      });
        return {.invocations = {counts.statistics.PSInvocations}, .samples_passed = counts.samples};
    }

    OrReason<std::vector<double>> time(const DrawProgram& program, int draws) override {
        prepare(program, 0);
        std::vector<uint64_t> ticks(draws + 1);
        const Com<ID3D12QueryHeap> stamps =
            gpu_.create_queries(D3D12_QUERY_HEAP_TYPE_TIMESTAMP, ticks.size());
        gpu_.download(std::as_writable_bytes(std::span(ticks)), [&](Commands& commands, ID3D12Resource* to) {
            for (int i = 0; i <= draws; ++i) {
                if (i > 0 || draws > 1) record(commands, {.size = request_->size});
                commands.EndQuery(stamps.get(), D3D12_QUERY_TYPE_TIMESTAMP, i);
            }
            commands.ResolveQueryData(stamps.get(), D3D12_QUERY_TYPE_TIMESTAMP, 0, ticks.size(), to, 0);
        });
        if (std::ranges::adjacent_find(ticks, std::greater_equal()) != ticks.end())
            return {.reason = "This Direct3D 12 gives no usable timestamps."};
        std::vector<double> milliseconds(draws);
        for (int i = 0; i < draws; ++i)
            milliseconds[i] = static_cast<double>(ticks[i + 1] - ticks[i]) * gpu_.tick_ms();
        return {milliseconds};
    }

    void read_records(std::span<std::byte> records) override { gpu_.download(records_, records); }

    UninitVector<QuadRecord> read_quads(TraceCounters& counters) override {
        std::vector<FragmentRecord> fragments(counters.records);
        read_records(std::as_writable_bytes(std::span(fragments)));
        UninitVector<QuadRecord> quads = quads_of(fragments);
        counters.warps = quads.size();
        return quads;
    }

    Image read_image() override {
        return gpu_.download(targets_->resolved ? *targets_->resolved : targets_->color, request_->size);
    }

private:
    CompiledCalls compile(const DrawProgram& program) {
        DrawCalls all = draw_calls(*request_, program);
        CompiledCalls compiled{.calls = std::move(all.calls)};
        for (const DrawProgram& each : all.programs)
            compiled.pipelines.push_back(pipelines_.graphics(request_->sources, each));
        return compiled;
    }

    // Sets up everything that record() uses.
    void prepare(const DrawProgram& program, uint32_t capacity) {
        const DrawRequest& request = *request_;
        calls_ = compile(program);
        prepass_ = request.state.prepass ? compile(prepass_program(request)) : CompiledCalls();

        const GuardBand band(request, abilities_.largest_side);
        viewport_ = {band.corner.x, band.corner.y, band.size.x, band.size.y, 0, 1};
        Constants constants{band.constants};
        constants.scene.capacity = capacity;
        for (int column = 0; column < 4; ++column)
            constants.scene.to_clip[column].y *= -1;  // Direct3D's y is up
        if (const std::optional<Branching>& branching = request.material.branching)
            constants = {constants.scene, branching->pattern, PatternNumbers(request), branching->sorted,
                         branching->branchless};
        constants_ = gpu_.create_upload(std::as_bytes(std::span(&constants, 1)));
        descriptors_->use_buffer(counter_, 0);
        descriptors_->use_buffer(records_, 1);
    }

    void bind(Commands& commands, const Area& area) {
        const D3D12_VERTEX_BUFFER_VIEW vertices{
            mesh_->vertices.as(commands, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER)
                ->GetGPUVirtualAddress(),
            static_cast<UINT>(mesh_->vertices.bytes), sizeof(Vertex)};
        const D3D12_INDEX_BUFFER_VIEW triangles{
            mesh_->triangles.as(commands, D3D12_RESOURCE_STATE_INDEX_BUFFER)->GetGPUVirtualAddress(),
            static_cast<UINT>(mesh_->triangles.bytes), DXGI_FORMAT_R32_UINT};
        for (Resource* buffer : {&counter_, &records_})
            buffer->as(commands, D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
        descriptors_->bind(commands, pipelines_.signature());
        commands.SetGraphicsRootConstantBufferView(scene_parameter,
                                                   constants_.object->GetGPUVirtualAddress());
        commands.IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        commands.IASetVertexBuffers(0, 1, &vertices);
        commands.IASetIndexBuffer(&triangles);
        const D3D12_RECT scissor{area.corner.x, area.corner.y, area.corner.x + area.size.width,
                                 area.corner.y + area.size.height};
        commands.RSSetViewports(1, &viewport_);
        commands.RSSetScissorRects(1, &scissor);
    }

    void record_calls(Commands& commands, const CompiledCalls& compiled) {
        std::optional<size_t> bound;
        for (const DrawCall& call : compiled.calls) {
            if (std::exchange(bound, call.program) != call.program)
                commands.SetPipelineState(compiled.pipelines[call.program].get());
            descriptors_->bind_call(commands, call);
            commands.DrawIndexedInstanced(3 * call.triangles, 1, 3 * call.first_triangle, 0, 0);
        }
    }

    void record(Commands& commands, const Area& area, bool counts = false) {
        constexpr std::array<float, 4> nothing{};
        const D3D12_CPU_DESCRIPTOR_HANDLE color = color_view_->GetCPUDescriptorHandleForHeapStart();
        const D3D12_CPU_DESCRIPTOR_HANDLE depth = depth_view_->GetCPUDescriptorHandleForHeapStart();
        targets_->color.as(commands, D3D12_RESOURCE_STATE_RENDER_TARGET);
        commands.ClearRenderTargetView(color, nothing.data(), 0, nullptr);
        commands.ClearDepthStencilView(depth, D3D12_CLEAR_FLAG_DEPTH, 1, 0, 0, nullptr);
        commands.OMSetRenderTargets(1, &color, FALSE, &depth);
        bind(commands, area);
        record_calls(commands, prepass_);
        if (counts) {
            commands.BeginQuery(samples_.get(), D3D12_QUERY_TYPE_OCCLUSION, 0);
            commands.BeginQuery(statistics_.get(), D3D12_QUERY_TYPE_PIPELINE_STATISTICS, 0);
        }
        record_calls(commands, calls_);
        if (counts) {
            commands.EndQuery(statistics_.get(), D3D12_QUERY_TYPE_PIPELINE_STATISTICS, 0);
            commands.EndQuery(samples_.get(), D3D12_QUERY_TYPE_OCCLUSION, 0);
        }
        if (!targets_->resolved) return;
        ID3D12Resource* from = targets_->color.as(commands, D3D12_RESOURCE_STATE_RESOLVE_SOURCE);
        commands.ResolveSubresource(targets_->resolved->as(commands, D3D12_RESOURCE_STATE_RESOLVE_DEST), 0,
                                    from, 0, color_format);
    }

    const Abilities abilities_{.largest_side = 16384,
                               .largest_buffer = 128 << 20,
                               .warp_size = quad_lanes,
                               .record_bytes = sizeof(FragmentRecord),
                               .no_vertex_trace = no_warps,
                               .no_warps = d3d::no_warps};
    Gpu gpu_;
    Pipelines pipelines_{gpu_};
    Com<ID3D12DescriptorHeap> color_view_ = gpu_.create_heap(D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 1);
    Com<ID3D12DescriptorHeap> depth_view_ = gpu_.create_heap(D3D12_DESCRIPTOR_HEAP_TYPE_DSV, 1);
    Com<ID3D12QueryHeap> samples_ = gpu_.create_queries(D3D12_QUERY_HEAP_TYPE_OCCLUSION, 1);
    Com<ID3D12QueryHeap> statistics_ = gpu_.create_queries(D3D12_QUERY_HEAP_TYPE_PIPELINE_STATISTICS, 1);
    Resource counter_ = gpu_.create_buffer(sizeof(uint32_t));
    Resource records_ =
        gpu_.create_buffer(sizeof(uint32_t) * abilities_.largest_side);  // also used as the scratch row
    LruCache<uint64_t, MeshBuffers> meshes_{2};
    LruCache<uint64_t, Descriptors> all_descriptors_{2};
    LruCache<std::pair<Extent, int>, Targets> all_targets_{1};
    // State of the current draw.
    const DrawRequest* request_ = nullptr;
    MeshBuffers* mesh_ = nullptr;
    Targets* targets_ = nullptr;
    Descriptors* descriptors_ = nullptr;
    CompiledCalls calls_;
    CompiledCalls prepass_;
    Resource constants_;
    D3D12_VIEWPORT viewport_{};
};

}  // namespace
}  // namespace d3d

std::unique_ptr<DrawRunner> open_d3d12(uint64_t vulkan_luid) {
    return std::make_unique<d3d::Draws>(vulkan_luid);
}

std::vector<std::string> d3d12_adapters() {
    return d3d::adapter_lines();
}

}  // namespace wg
