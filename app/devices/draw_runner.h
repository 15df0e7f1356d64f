#pragma once

#include <glm/mat3x4.hpp>

#include <span>

#include "devices/device.h"
#include "devices/submissions.h"
#include "devices/warp_widths.h"

namespace wg {

constexpr const char* too_many_threads =
    "The image is more than one buffer of this device holds. Choose a smaller size.";
constexpr const char* no_invocation_count = "This driver does not count invocations.";

struct Area {
    Pixel corner;
    Extent size;
};

// What a program is for. It decides how a mesh's materials change the program.
enum class DrawPurpose { color, prepass, trace, vertex_trace };

struct DrawProgram {
    std::string vertex_shader;
    std::string fragment_shader;
    DrawState state;
    Defines defines;  // of the fragment shader
    bool writes_color = false;
    DrawPurpose purpose = DrawPurpose::color;

    // A cache key: programs with equal keys can share a pipeline.
    std::string key() const;
};

// Returns the program for the request's depth pre-pass.
DrawProgram prepass_program(const DrawRequest& request);

// Must match shaders/scene/scene.glsl, where each draw call adds its first triangle.
struct SceneConstants {
    glm::mat4 to_clip;
    glm::mat3x4 to_eye;
    uint32_t capacity;
    int32_t steps;
    float alpha;
};

// GPUs let the rasteriser handle the image's edges, but software drivers clip triangles there, which adds
// quads. To move the clipping off screen, the viewport is several times larger than the image, and the scene
// is scaled down to match.
struct GuardBand {
    GuardBand(const DrawRequest& request, int largest_viewport);

    SceneConstants constants;
    Point corner;  // of the viewport
    Point size;
};

// Must match Pattern in shaders/scene/branching.glsl.
struct PatternNumbers {
    PatternNumbers() = default;
    explicit PatternNumbers(const DrawRequest& request);

    Extent cell;
    Extent size;
    std::array<int32_t, 32> ends{};
};

inline int timed_draws(const DeviceInfo& device) {
    return device.provenance.on_cpu ? 3 : 9;
}

// The scratch buffer has one word per pixel column, or per triangle if a vertex trace needs more.
inline uint64_t scratch_bytes(const DrawRequest& request) {
    return sizeof(uint32_t) *
           std::max<size_t>(request.size.width, request.wanted.vertices ? request.mesh->triangles.size() : 0);
}

struct TraceLimits {
    size_t budget_quads = trace_budget_quads;
    uint64_t buffer_bytes = uint64_t{256} << 20;  // the device's limit applies if it is lower
    Stopwatch stopwatch;                          // if set, replaces the device's stopwatch
};

// Traces, counts and times draws in the same way on every API. Each backend implements the virtual functions.
// No record is dropped: a full buffer is enlarged, and a draw too large for one buffer is traced in bands of
// rows. A draw that is predicted to keep the GPU busy for too long is refused.
class DrawRunner : public DrawDevice {
public:
    DrawResult draw(const GraphicsRequest& request, const std::stop_token& stop) final;

    TraceLimits limits;

protected:
    struct Abilities {
        int largest_side = 0;
        uint64_t largest_buffer = 0;
        int warp_size = 0;  // the width to report if a draw launches no warps
        ReportedWidth reported_width = ReportedWidth::exact;
        bool has_clock = false;
        size_t record_bytes = sizeof(QuadRecord);
        // Each is the reason why the feature is missing, or empty if it is supported.
        std::string no_vertex_trace;
        std::string no_warps;
    };

    // Must match shaders/probes/trace_counters.glsl.
    struct TraceCounters {
        uint32_t records = 0;
        uint32_t warps = 0;
    };

    Stopwatch stopwatch() const { return limits.stopwatch ? limits.stopwatch : stopwatch_for(info()); }

    virtual const Abilities& abilities() const = 0;
    virtual OrReason<ThreadTrace> trace_threads(const DispatchRequest& request) = 0;
    // Prepares the mesh and render targets. The request stays valid during the calls that follow.
    virtual void begin(const DrawRequest& request) = 0;

    // The next three clear the targets, run any pre-pass, and draw. Counts exclude the pre-pass.
    virtual TraceCounters run_traced(const DrawProgram& program, const Area& area, uint64_t buffer_bytes,
                                     uint32_t capacity) = 0;
    virtual Cost count(const DrawProgram& program, const Area& area) = 0;
    // Times the draws in one submission. If there are several, an untimed draw may come first.
    virtual OrReason<std::vector<double>> time(const DrawProgram& program, int draws) = 0;

    virtual void run_user_shader(const ShaderInputs& /*inputs*/, DrawResult& /*result*/) {
        throw NoAnswer({user_shader_needs_vulkan});
    }

    // These read back the results of the last draw.
    virtual void read_records(std::span<std::byte> records) = 0;
    virtual UninitVector<QuadRecord> read_quads(TraceCounters& counters);
    virtual std::vector<uint32_t> read_record_of_triangle() { return {}; }
    virtual Image read_image() = 0;
    // These reduce the last traced draw on the GPU. If they return nothing, every record is read back.
    virtual std::optional<TraceSummary> summarize_records(const TraceCounters& /*counters*/,
                                                          Extent /*size*/) {
        return std::nullopt;
    }
    virtual std::optional<UninitVector<QuadRecord>> select_warps(const TraceCounters& /*counters*/,
                                                                 Pixel /*at*/) {
        return std::nullopt;
    }

private:
    // Returns nothing if the records do not fit in the largest buffer.
    std::optional<TraceCounters> run_whole(const DrawProgram& program, const Area& area, size_t record_bytes);
    DrawResult draw_mesh(const DrawRequest& request, const std::stop_token& stop);
    DrawResult profile_shader(const UserShaderRequest& request);
    void require_drawable(Extent size) const;
    bool counts_hidden_fragments(const Sources& sources);
    // Returns an empty string if the draw is predicted to be short enough.
    std::string why_too_long(const DrawRequest& request, const DrawProgram& program, std::string_view what);
    Warps warps_of(const TraceCounters& counters) const;
    OrReason<Trace> trace_quads(const DrawRequest& request, const std::stop_token& stop);
    std::optional<Trace> summarized(const DrawRequest& request, const TraceCounters& counters);
    std::optional<Trace> excerpt(const DrawRequest& request);
    OrReason<VertexTrace> trace_vertices(const DrawRequest& request);
    void draw_uninstrumented(const DrawRequest& request, DrawResult& result, const std::stop_token& stop);

    // The summarised draw whose records are still in the GPU's buffer.
    struct KeptTrace {
        uint64_t key = 0;
        TraceCounters counters;
        Trace totals;
    };

    std::optional<KeptTrace> kept_;
    uint64_t buffer_bytes_ = 4 << 20;
    std::optional<bool> miscounts_;
};

}  // namespace wg
