#version 460
// Writes one record for every 2×2 quad that is shaded: QuadRecord in app/trace/trace.h.
#extension GL_KHR_shader_subgroup_quad : require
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
    uint live;
    uint clock;
    uvec2 payload;
};
layout(binding = 1) writeonly buffer Quads { Quad quads[]; };

uvec4 from_quad(uint value) {
    return uvec4(subgroupQuadBroadcast(value, 0), subgroupQuadBroadcast(value, 1),
                 subgroupQuadBroadcast(value, 2), subgroupQuadBroadcast(value, 3));
}

void main() {
    // Helper lanes cannot store, so they tell their quad before any branch, and a live lane writes for all.
    uvec4 is_live = from_quad(gl_HelperInvocation ? 0 : 1);
    uint live = is_live.x | is_live.y << 1 | is_live.z << 2 | is_live.w << 3;

    uint lane = gl_SubgroupInvocationID;
    bool writes = lane % 4 == findLSB(live);
    uint payload = payload_of();
    uvec4 payloads = from_quad(payload & 0xFFFF);

    // Before the material runs, because lanes that it splits need not come together again.
    uint warp = 0, place = 0;
    if (!gl_HelperInvocation) take_tickets(writes, warp, place);

    uint ticks = 0;
#ifdef CLOCKED
    uint start = clock2x32ARB().x;
    if (shade(payload).r >= 0.0) ticks = clock2x32ARB().x - start;
#endif

    if (writes && place < scene.capacity) {
        uvec2 corner = uvec2(gl_FragCoord.xy) & ~1u;
        quads[place] = Quad(corner.x | corner.y << 16, gl_PrimitiveID, thread_id(warp, lane & ~3u), live, ticks,
                            payloads.xz | payloads.yw << 16);
    }
}
