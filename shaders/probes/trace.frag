#version 460
// Writes one record for every 2×2 quad that is shaded: QuadRecord in app/trace/trace.h.
#define USES_QUADS
#ifdef CLOCKED
#extension GL_ARB_shader_clock : require
#endif
#include "trace_counters.glsl"
#include "scene.glsl"
#include "material.glsl"

// A shader that stores would otherwise run for hidden fragments too.
layout(early_fragment_tests) in;

struct Quad {
    uint position;
    uint triangle;
    uvec2 first_thread;
    uint live_and_width;
    uint clock;
    uvec2 payload;
};
layout(std430, binding = 1) writeonly buffer Quads { Quad quads[]; };

void main() {
    // Helper lanes cannot store, so they tell their quad before any branch, and a live lane writes for all.
    uvec4 is_live = FROM_QUAD(IS_HELPER ? 0u : 1u);
    uint live = is_live.x | is_live.y << 1 | is_live.z << 2 | is_live.w << 3;

    uint lane = LANE;
    uint width = WARP_SIZE;  // it can differ between the warps of one draw
    bool writes = lane % 4 == findLSB(live);
    uint payload = payload_of();
    uvec4 payloads = FROM_QUAD(payload & 0xFFFF);
#ifdef ALPHA_TEST
    // A lane that discarded could not store, so it only says that it would. This draw writes no depth.
    uint discards = fails_alpha_test(base_color()) ? 0x8000u : 0u;
    payloads |= FROM_QUAD(discards) * is_live;
#endif

    // Before the material runs, because lanes that it splits need not come together again.
    uint warp = 0, place = 0;
    if (!IS_HELPER) take_tickets(writes, warp, place);

    uint ticks = 0;
#ifdef CLOCKED
    uint start = clock2x32ARB().x;
    if (shade(payload).r >= 0.0) ticks = clock2x32ARB().x - start;
#endif

    if (writes && place < scene.capacity) {
        uvec2 corner = uvec2(gl_FragCoord.xy) & ~1u;
        quads[place] = Quad(corner.x | corner.y << 16, gl_PrimitiveID, thread_id(warp, lane & ~3u),
                            live | width << 16, ticks, payloads.xz | payloads.yw << 16);
#ifdef TEXTURED
        quads[place].triangle = scene.first_triangle + gl_PrimitiveID;
#endif
    }
}
