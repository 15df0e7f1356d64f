// Each lane counts its own way through the PROBES blocks of a shader, and reports when it ends.
#extension GL_KHR_shader_subgroup_ballot : require

const uint wg_slices = 256;  // of the totals, so that none overflows and atomics seldom meet

layout(std430, binding = 0) coherent buffer WgTotals {
    uint warps;
    uint warp_widths;   // ORed together, because they can differ within one draw
    uint endless_line;  // of a loop that ran past the budget
    uint budget;
    uvec2 blocks[];     // for each slice and block: active lanes, and issued ones
} wg_totals;

struct WgPixel {
    uint warp;  // from 1
    float active_lanes;
    float issued_lanes;
};
layout(std430, binding = 1) writeonly buffer WgPixels { WgPixel wg_pixels[]; };
layout(std430, binding = 2) readonly buffer WgWeights {
    float width;
    float of_block[];
} wg_weights;

uint wg_runs[PROBES];
uint wg_leads[PROBES];  // the runs in which this was the first active lane
uint wg_trips, wg_group_trips, wg_loop_line, wg_warp, wg_launched;
bool wg_has_ended;

#ifdef GL_COMPUTE_SHADER
shared bool wg_had_failed;

bool wg_is_counted() {
    return !wg_has_ended;
}

// All the threads of a group get the same answer, so that they still meet at every barrier.
bool wg_has_failed() {
    if (gl_LocalInvocationIndex == 0u) wg_had_failed = wg_totals.endless_line != 0u;
    barrier();
    return wg_had_failed;
}

void wg_store(const WgPixel pixel) {
    uvec3 at = gl_GlobalInvocationID;
    uint width = uint(wg_weights.width);
    if (at.x < width && at.y < uint(wg_pixels.length()) / width && at.z == 0u) wg_pixels[at.y * width + at.x] = pixel;
}
#else
bool wg_is_counted() {
    return !wg_has_ended && !gl_HelperInvocation;
}

bool wg_has_failed() {
    return wg_totals.endless_line != 0u;
}

void wg_store(const WgPixel pixel) {
    wg_pixels[uint(gl_FragCoord.y) * uint(wg_weights.width) + uint(gl_FragCoord.x)] = pixel;
}
#endif

void wg_count(const uint block) {
    uvec4 lanes = subgroupBallot(wg_is_counted());
    wg_runs[block] += 1u;
    wg_leads[block] += uint(subgroupBallotFindLSB(lanes) == gl_SubgroupInvocationID);
}

void wg_report_endless() {
    atomicCompSwap(wg_totals.endless_line, 0u, max(wg_loop_line, 1u));
}

// Every loop is left once this is true. A discard would not do: it may only turn the lane into a helper, which runs on.
bool wg_guard(const uint line) {
    wg_loop_line = line;
    if (++wg_trips <= wg_totals.budget) return false;
    wg_report_endless();
    return true;
}

// For a loop with a barrier in it. Its own count is the same in all the threads of a group, so they leave it together.
bool wg_guard_group(const uint line) {
    wg_loop_line = line;
    if (++wg_group_trips <= wg_totals.budget) return false;
    wg_report_endless();
    return true;
}

void wg_begin() {
    wg_launched = subgroupBallotBitCount(subgroupBallot(wg_is_counted()));
    uint width = gl_SubgroupSize;
    if (wg_is_counted()) {
        uint ticket = 0;
        if (subgroupElect()) {
            ticket = atomicAdd(wg_totals.warps, 1u) + 1u;
            atomicOr(wg_totals.warp_widths, width);
        }
        wg_warp = subgroupBroadcastFirst(ticket);
    }
    // These calls keep the three functions in the SPIR-V. Block 0 stands for no code.
    wg_count(0u);
    wg_guard(0u);
    wg_guard_group(0u);
    // Once one pixel has failed, the rest need not run up to the budget too.
    wg_trips = wg_group_trips = wg_has_failed() ? wg_totals.budget : 0u;
}

void wg_end() {
    if (!wg_is_counted()) return;
    wg_has_ended = true;
    WgPixel pixel = WgPixel(wg_warp, 0.0, 0.0);
    uint slice = wg_warp % wg_slices * PROBES;
    for (uint block = 1u; block < PROBES; ++block) {
        uint runs = wg_runs[block], issued = wg_leads[block] * wg_launched;
        if (runs > 0u) atomicAdd(wg_totals.blocks[slice + block].x, runs);
        if (issued > 0u) atomicAdd(wg_totals.blocks[slice + block].y, issued);
        pixel.active_lanes += wg_weights.of_block[block] * float(runs);
        pixel.issued_lanes += wg_weights.of_block[block] * float(issued);
    }
    wg_store(pixel);
    // After 65,535 iterations in all, old versions of lavapipe silently end every loop at its first.
    uint trips = 0u, wanted = min(wg_totals.budget, 1u) + 2u;
    while (trips < wanted) ++trips;
    if (trips != wanted) wg_report_endless();
}
