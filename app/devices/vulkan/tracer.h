#pragma once

#include <stop_token>

#include "devices/vulkan/draw_pass.h"

namespace wg::vk {

struct TraceLimits {
    size_t budget_quads = trace_budget_quads;
    uint64_t buffer_bytes = uint64_t{256} << 20;  // or the device's range, where that is less
};

// Draws with the instrumented shaders. No record is dropped: a full buffer grows, and a draw too large
// for one buffer is traced in bands of rows.
class Tracer {
public:
    Tracer(const Gpu& gpu, TraceLimits limits);

    Maybe<Trace> trace_quads(const DrawPass& pass, const std::stop_token& stop);
    Maybe<VertexTrace> trace_vertices(const DrawPass& pass);

private:
    // As in shaders/trace_counters.glsl.
    struct Counters {
        uint32_t records;
        uint32_t warps;
        uint32_t warp_size;
    };

    // All records are in records_ afterwards, if they fit within the limit.
    Counters run(const DrawPass& pass, const DrawProgram& program, size_t record_bytes, VkRect2D area,
                 const Buffer* per_triangle = nullptr);
    Warps warps_of(const Counters& counters) const;

    const Gpu& gpu_;
    TraceLimits limits_;
    Buffer counters_;
    Buffer records_;
};

}  // namespace wg::vk
