#pragma once

#include "trace/trace.h"

namespace wg {

// For each pixel, the lanes that ran on it in any layer.
struct Overdraw {
    Grid<float> fragments;
    Grid<float> quads;  // fragments and helpers
    Grid<float> helpers;
    std::array<uint64_t, quad_lanes> quads_by_live_lanes{};  // with 1, 2, 3 and 4
};

Overdraw overdraw_of(const Trace& trace);

// Every quad that ran on the pixel, in the order of their triangles.
std::vector<QuadRecord> quads_at(const Trace& trace, Pixel at);

}  // namespace wg
