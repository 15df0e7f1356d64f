#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "core/image.h"

// The records here have the layout that the shaders and kernels write, and that recordings store.
namespace wg {

// Where one thread ran.
struct ThreadId {
    uint32_t warp = 0;  // counts up in the order in which warps were launched
    uint16_t sm = 0;
    uint8_t slot = 0;  // the warp's index among those resident on its SM
    uint8_t lane = 0;

    bool operator==(const ThreadId&) const = default;
};
static_assert(sizeof(ThreadId) == 8);

// Properties of all the warps of one stage.
struct Warps {
    uint32_t count = 0;
    int width = 0;            // the number of lanes in the widest warp
    bool has_sm_ids = false;  // if false, ThreadId's sm and slot are meaningless
    // If the API does not expose warps, this says why, and each quad is treated as one warp.
    std::string why_unknown;
    // The width of each warp, or empty if all have `width` lanes. Intel GPUs mix widths within one draw.
    std::vector<uint8_t> widths;
    bool widths_are_inferred = false;  // from the lanes in use, because the driver does not report them

    bool are_known() const { return why_unknown.empty(); }
    int width_of(uint32_t warp) const { return widths.empty() ? width : widths.at(warp); }
    uint64_t lanes() const {
        return widths.empty() ? uint64_t{count} * width
                              : std::accumulate(widths.begin(), widths.end(), uint64_t{0});
    }
};

constexpr int quad_lanes = 4;

// Counts the set bits among the low four. This avoids std::popcount, as baseline x86-64 has no instruction
// for it.
constexpr int lanes_in_quad(uint32_t mask) {
    return static_cast<int>(0x4332322132212110 >> (mask & 0xF) * 4 & 0xF);
}

// A quad's lanes are numbered row by row.
constexpr Pixel pixel_of_lane(Pixel quad, int lane) {
    return {quad.x + lane % 2, quad.y + lane / 2};
}

// Set in the payload of a live lane whose fragment a masked material discards.
constexpr uint16_t discarded_bit = 0x8000;

// One shaded 2×2 quad.
struct QuadRecord {
    uint16_t x = 0;  // of the top left pixel
    uint16_t y = 0;
    uint32_t triangle = 0;        // in the order of submission
    ThreadId first;               // the thread of the top left pixel
    uint16_t live = 0;            // a bit for each lane that shades a pixel; the others are helpers
    uint16_t reported_width = 0;  // the warp width that the shader saw, or 0; Warps has the checked one
    uint32_t clock = 0;           // ticks spent in the material, if Trace::has_clock
    std::array<uint16_t, quad_lanes> payload{};  // per lane, from the material

    bool is_live(int lane) const { return (live >> lane & 1) != 0; }
    bool is_discarded(int lane) const { return (payload[lane] & discarded_bit) != 0; }
    // Whether the lane's colour reaches the image.
    bool writes(int lane) const { return is_live(lane) && !is_discarded(lane); }
    int live_count() const { return lanes_in_quad(live); }
    Pixel pixel(int lane) const { return pixel_of_lane({x, y}, lane); }
    ThreadId thread(int lane) const {
        return {first.warp, first.sm, first.slot, static_cast<uint8_t>(first.lane + lane)};
    }
    bool operator==(const QuadRecord&) const = default;
};
static_assert(sizeof(QuadRecord) == 32);

// A trace that the GPU has added up, because reading every record back takes longer than the draw.
struct TraceSummary {
    int quads_on(size_t pixel) const { return static_cast<int>(pixels.values[pixel] >> 20); }
    int fragments_on(size_t pixel) const { return static_cast<int>(pixels.values[pixel] >> 8 & 0xFFF); }
    uint8_t light_on(size_t pixel) const { return pixels.values[pixel] & 0xFF; }  // of the visible fragment
    uint64_t quads() const {
        return std::accumulate(quads_by_live_lanes.begin(), quads_by_live_lanes.end(), uint64_t{0});
    }

    int warp_width = 0;
    std::vector<uint64_t> quads_by_live_lanes;  // quads with 1, 2, 3 and 4 live lanes
    Grid<uint32_t> pixels;                      // empty in an excerpt
};

// The trace of the fragment stage.
struct Trace {
    Extent size;
    Warps warps;
    UninitVector<QuadRecord> quads;  // sorted by warp, then by lane
    bool has_clock = false;
    // If set, `quads` has only the excerpt that was asked for: see DrawOutputs.
    std::optional<TraceSummary> summary;
};

// One run of the vertex shader. A vertex that several warps need is shaded once in each.
struct VertexRecord {
    uint32_t vertex = 0;
    ThreadId thread;
};
static_assert(sizeof(VertexRecord) == 12);

struct VertexTrace {
    Warps warps;
    std::vector<VertexRecord> records;
    // For each triangle, the index of its first vertex's record. Out of range if the triangle covers no
    // pixel.
    std::vector<uint32_t> record_of_triangle;
    // Vertex shader invocations in an untraced draw. Tracing can stop a GPU from reusing shaded vertices.
    std::optional<uint64_t> untraced_runs;
};

// A compute dispatch with a thread per pixel.
struct ThreadTrace {
    Warps warps;
    Extent block;
    Grid<ThreadId> threads;
};

}  // namespace wg
