#pragma once

#include "scene/camera.h"
#include "trace/sources.h"
#include "trace/trace.h"

namespace wg {

struct DrawState {
    bool cull_back = false;
    bool depth_test = true;  // "less", against a buffer cleared to 1
    bool depth_write = true;
};

struct DrawOutputs {
    bool trace = false;
    bool vertices = false;
    bool image = false;
    bool cost = false;
    // A compute dispatch over the image in blocks of this shape, on the chip that draws. It needs no mesh.
    std::optional<Extent> threads;
};

struct DrawRequest {
    Workload workload;
    MeshPtr mesh;
    Camera camera;
    Extent size;
    DrawState state;
    DrawOutputs wanted;
    Sources sources;
    bool can_wait = false;  // the window may show the view first, and ask for this afterwards
};

// The shaders that a draw runs.
Sources draw_sources();

// From the untouched shader: tracing changes what a GPU does.
struct Cost {
    Maybe<uint64_t> invocations;
    uint64_t samples_passed = 0;
    Maybe<std::vector<double>> milliseconds;
};

struct DrawResult {
    DeviceInfo device;
    Maybe<Trace> trace;
    Maybe<VertexTrace> vertices;
    Maybe<ThreadTrace> threads;
    std::optional<Cost> cost;
    Image image;  // also given in place of a trace that was refused
};

// 512 MiB of records. Past it the trace is refused, and the rest of the result is still given.
constexpr size_t trace_budget_quads = size_t{1} << 24;
std::string trace_refusal(size_t budget_quads);

}  // namespace wg
