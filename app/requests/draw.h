#pragma once

#include <variant>

#include "requests/sources.h"
#include "requests/trace.h"
#include "requests/user_shader.h"
#include "scene/camera.h"

namespace wg {

// What a fragment shader does besides writing a colour. Each has a define in shaders/scene/scene.frag.
enum class Effect {
    plain,
    discard,
    discard_never,
    depth,
    depth_greater,
    depth_less,
    store,
    sample_mask,
    discard_first,  // before the shader's work
};

struct DrawState {
    bool cull_back = false;
    bool depth_test = true;  // "less", against a buffer cleared to 1
    bool depth_write = true;
    bool prepass = false;  // draw depth first; the main draw then tests "less or equal" and writes no depth
    // The next five apply only to the uninstrumented shader. A trace always uses one sample and early tests.
    Effect effect = Effect::plain;
    bool force_early = false;
    bool blend = false;
    bool alpha_to_coverage = false;
    int samples = 1;
    bool equal_test = false;  // after a pre-pass: the main draw tests "equal", and so needs no discard
    // The last two apply only to a mesh that has materials.
    bool spares_double_sided = false;  // from culling
    bool alpha_test = true;            // masked materials discard

    bool tests_equal() const { return prepass && equal_test && depth_test; }
    bool has_discard_effect() const { return effect == Effect::discard || effect == Effect::discard_first; }
    bool writes_depth() const { return depth_write && !prepass; }
    float alpha() const { return blend || alpha_to_coverage ? 0.9F : 1; }
};

// Chooses which branch each pixel takes, as in cuda/divergence/patterns.h.
struct Branching {
    int pattern = 0;
    Extent cell{1, 1};
    bool sorted = false;
    bool branchless = false;
    std::vector<int32_t> ends;  // if sorted: the position at which each branch's pixels end

    Defines defines() const;
};

// A lane's payload has its brightness in the low byte, and its mip level or branch above that.
struct Material {
    int steps = 0;  // steps of dummy work
    bool mipmapped = false;
    std::optional<Branching> branching;
};

struct DrawOutputs {
    bool trace = false;
    bool vertices = false;
    bool image = false;
    bool cost = false;
    bool clock = false;           // add clock ticks to the trace, if the device has a shader clock
    std::optional<Extent> tiles;  // count the invocations per tile of this size
    bool fates = false;           // fill in ShadingBounds::fates
    // These two let a device save on the trace. It may return every record all the same.
    bool summary = false;
    std::optional<Pixel> excerpt;  // only the warps that ran on this pixel, from the draw just summarised
};

struct DrawRequest {
    Workload workload;
    MeshPtr mesh;
    Camera camera;
    Extent size;
    DrawState state;
    DrawOutputs wanted;
    Sources sources;
    Material material;

    // Whether one extra draw would cause a noticeable delay while dragging.
    bool is_heavy() const { return mesh->triangles.size() + size.area() / 4 > 200'000; }
};

// A compute dispatch on the graphics device, with one thread per pixel. It traces where each thread ran.
struct DispatchRequest {
    Workload workload;
    Extent size;
    Extent block;
    Sources sources;
};

// Profiles a user's shader over the whole image.
struct UserShaderRequest {
    Workload workload;
    Extent size;
    Sources sources;
    ShaderInputs inputs;

    // Returns a draw of one triangle that covers the whole image.
    DrawRequest full_screen_draw() const;
};

using GraphicsRequest = std::variant<DrawRequest, DispatchRequest, UserShaderRequest>;

// The shaders that a draw runs, for every API.
Sources draw_sources();

// Measured with the uninstrumented shader, because tracing changes what a GPU does.
struct Cost {
    OrReason<uint64_t> invocations;
    uint64_t samples_passed = 0;
    OrReason<std::vector<double>> milliseconds;
    std::optional<uint64_t> vertex_invocations;
};

struct Shaded {
    uint64_t fragments = 0;
    uint64_t quads = 0;
};

// Each triangle is counted in exactly one of the first four fields.
struct TriangleCounts {
    uint64_t outside = 0;
    uint64_t facing_away = 0;  // culled as back faces
    uint64_t between_pixels = 0;
    uint64_t drawn = 0;
    uint64_t clipped = 0;      // partly cut off by the near or far plane
    uint64_t tile_visits = 0;  // the tiles that each triangle covers a pixel of, summed
};

// What became of the fragments on one pixel. Each is counted once, by the first thing that stopped it.
struct PixelFates {
    uint16_t failed = 0;  // the depth test
    uint16_t discarded = 0;
    uint16_t written = 0;
    uint16_t blended = 0;  // by a blended material, over what was written
};

// What a draw would shade with no early test, and with an ideal one. Only the model computes this.
struct ShadingBounds {
    Shaded all;
    Shaded ideal;
    TriangleCounts triangles;
    Grid<PixelFates> fates;
};

struct DrawResult {
    DeviceInfo device;
    OrReason<Trace> trace;
    OrReason<VertexTrace> vertices;
    OrReason<ThreadTrace> threads;
    std::optional<Cost> cost;
    Extent size;
    std::optional<ShadingBounds> bounds;
    std::optional<ShaderProfile> profile;  // for a user shader
    Grid<uint32_t> tiles;
    Image image;  // also filled in if a requested trace was refused
};

constexpr const char* user_shader_needs_vulkan =
    "A shader of your own is instrumented as SPIR-V, so it needs a Vulkan device.";

// 512 MiB of records. A larger trace is refused, but the rest of the result is still returned.
constexpr size_t trace_budget_quads = size_t{1} << 24;
std::string trace_refusal(size_t budget_quads);

}  // namespace wg
