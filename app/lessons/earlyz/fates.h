#pragma once

#include "requests/gpu.h"
#include "view/view.h"

// What became of each pixel's fragments: failed, discarded or written.
namespace wg {

bool may_discard(const DrawRequest& request);

// Returns the model's result, with ShadingBounds::fates. No GPU can report them without changing its test.
DrawResultPtr modelled_fates(Gpu& gpu, DrawRequest request);

uint64_t total_of(const Grid<PixelFates>& fates, uint16_t PixelFates::* fate);
// A pixel that no triangle covers gets NaN.
Grid<float> heat_of_fate(const Grid<PixelFates>& fates, uint16_t PixelFates::* fate);

// Counts the runs in `counted` that add nothing to the image. `early` is the trace with an early test.
Grid<float> wasted_runs(const DrawRequest& request, const Trace& counted, const Trace& early);

// Shows the pixel's fragments by fate, and highlights the pixel in the picture.
Blocks fates_inspector(const Grid<PixelFates>& fates, std::optional<Pixel> at, Picture& picture);

}  // namespace wg
