#pragma once

#include "requests/trace.h"
#include "view/view.h"

// A warp's fullness is the share of its lanes that have a pixel or a vertex. Helper lanes do not count.
namespace wg {

// Each returns the fullness of every warp in percent, by warp number.
std::vector<float> fullness_of(const Trace& trace);
std::vector<float> fullness_of(const VertexTrace& trace);
std::vector<float> fullness_of(const ThreadTrace& trace);

// A bar chart of how many warps are how full.
Diagram fullness_chart(const std::vector<float>& fullness);

}  // namespace wg
