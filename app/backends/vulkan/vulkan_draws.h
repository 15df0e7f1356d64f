#pragma once

#include "backends/vulkan/draw_pass.h"
#include "backends/vulkan/kernels.h"
#include "backends/vulkan/trace_reducer.h"
#include "backends/vulkan/user_shader_runner.h"

namespace wg::vk {

class Draws : public DrawRunner {
public:
    explicit Draws(std::shared_ptr<const Gpu> gpu);

    DeviceInfo info() const override { return gpu_->adapter().info; }

protected:
    const Abilities& abilities() const override { return abilities_; }
    OrReason<ThreadTrace> trace_threads(const DispatchRequest& request) override;
    void begin(const DrawRequest& request) override;
    TraceCounters run_traced(const DrawProgram& program, const Area& area, uint64_t buffer_bytes,
                             uint32_t capacity) override;
    Cost count(const DrawProgram& program, const Area& area) override;
    OrReason<std::vector<double>> time(const DrawProgram& program, int draws) override;
    void run_user_shader(const ShaderInputs& inputs, DrawResult& result) override;
    void read_records(std::span<std::byte> records) override { gpu_->download(records_, records); }
    std::vector<uint32_t> read_record_of_triangle() override;
    Image read_image() override { return gpu_->download(pass_->targets.color); }
    std::optional<TraceSummary> summarize_records(const TraceCounters& counters, Extent size) override {
        return reducer_.summarize(records_, counters.records, size);
    }
    std::optional<UninitVector<QuadRecord>> select_warps(const TraceCounters& counters, Pixel at) override {
        return reducer_.select_warps(records_, counters.records, counters.warps, at);
    }

private:
    Targets create_targets(Extent size, int samples) const;
    CompiledCalls compile(const DrawRequest& request, const DrawProgram& program);
    // Also binds the buffers.
    CompiledCalls calls_of(const DrawProgram& program);

    std::shared_ptr<const Gpu> gpu_;
    Abilities abilities_;
    Pipelines pipelines_;
    Kernels kernels_;
    TraceReducer reducer_{*gpu_, pipelines_};
    Buffer counters_;
    Buffer records_;
    Buffer scratch_;  // see scratch_bytes()
    LruCache<uint64_t, MeshBuffers> meshes_{2};
    LruCache<uint64_t, MaterialSets> materials_{1};
    LruCache<std::pair<Extent, int>, Targets> targets_{1};
    std::optional<DrawPass> pass_;
    std::optional<UserShaderRunner> user_shaders_;
};

}  // namespace wg::vk
