#pragma once

#include "analysis/pixel_map.h"
#include "view/view.h"

namespace wg {

constexpr Color discarded_color = rgb(0xB58CF0);

struct QuadInspectorOptions {
    std::optional<std::string> detail;  // beside the heading
    bool explains_colors = true;
    bool has_blending = false;  // so a fragment under the last one may still show
};

// Shows every quad that ran on a pixel, hidden layers included, and highlights the place in the picture.
// `seen` says which triangle is visible there.
Blocks quad_inspector(const Trace& trace, const PixelMap& seen, std::optional<Pixel> at, Picture& picture,
                      const QuadInspectorOptions& options = {});
// The same where the last triangle drawn is the visible one. An excerpt of the trace is enough.
Blocks quad_inspector(const Trace& trace, std::optional<Pixel> at, Picture& picture,
                      const QuadInspectorOptions& options);

}  // namespace wg
