#version 460
// Adds up a trace for each pixel, with one thread per quad. TraceSummary in app/requests/trace.h is the result.
#include "quad_records.glsl"

BUFFER(1, uint pixels[]);   // 12 bits of quads, 12 of fragments, and 8 left for the light
BUFFER(2, uint visible[]);  // the last triangle on the pixel, and below it that lane's light
BUFFER(3, uint totals[6]);  // Totals in app/backends/vulkan/trace_reducer.cpp
NUMBERS(uint count; uint width; uint height);

const uint widths = 4, does_not_fit = 5;
shared uint group_totals[6];

void add(Quad quad) {
    uint live = quad.live_and_width & 0xF;
    uint warp_width = quad.live_and_width >> 16;
    if (live != 0) atomicAdd(group_totals[bitCount(live) - 1], 1);
    atomicOr(group_totals[widths], warp_width);
    bool fits = quad.triangle < 1 << 24 && (quad.first_thread.y >> 24) + 4 <= warp_width;
    for (uint lane = 0; lane < 4; ++lane) {
        uvec2 at = uvec2(quad.position & 0xFFFF, quad.position >> 16) + uvec2(lane % 2, lane / 2);
        if (at.x >= width || at.y >= height) continue;
        uint pixel = at.y * width + at.x;
        uint is_live = live >> lane & 1;
        if (atomicAdd(pixels[pixel], 1 << 20 | is_live << 8) >> 20 == 0xFFF) fits = false;
        uint light = quad.payload[lane / 2] >> lane % 2 * 16 & 0xFF;
        if (is_live != 0) atomicMax(visible[pixel], quad.triangle << 8 | light);
    }
    if (!fits) atomicOr(group_totals[does_not_fit], 1);
}

void main() {
    uint own = gl_LocalInvocationIndex;
    if (own < 6) group_totals[own] = 0;
    barrier();
    if (item() < count) add(quads[item()]);
    barrier();
    if (own < 4) atomicAdd(totals[own], group_totals[own]);
    else if (own < 6) atomicOr(totals[own], group_totals[own]);
}
