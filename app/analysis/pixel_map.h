#pragma once

#include "requests/trace.h"

namespace wg {

constexpr uint32_t all_warps = UINT32_MAX;

// The thread that shaded a pixel.
struct PixelOwner {
    enum class State : uint8_t { empty, waiting, shaded };  // waiting: a later warp will shade it

    ThreadId thread;
    uint32_t triangle = 0;
    uint16_t payload = 0;
    uint8_t helpers = 0;  // helper lanes that ran on this pixel, for any triangle
    State state = State::empty;

    uint8_t light() const { return payload & 0xFF; }
    int detail() const { return payload >> 8; }  // the mip level, branch side or iteration count
};

using PixelMap = Grid<PixelOwner>;

// Returns the image after the first `warps` warps. At each pixel the latest triangle wins: a GPU may shade in
// any order, but it writes in submission order.
PixelMap map_fragments(const Trace& trace, uint32_t warps = all_warps);
// The same for one pixel, which an excerpt is enough for. It counts no helpers.
PixelOwner owner_of_pixel(const Trace& trace, Pixel at);
// Each pixel belongs to the thread that shaded its triangle's first corner.
PixelMap map_vertices(const Trace& trace, const VertexTrace& vertices, uint32_t warps = all_warps);
PixelMap map_threads(const ThreadTrace& trace, uint32_t warps = all_warps);

}  // namespace wg
