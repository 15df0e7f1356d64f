#pragma once

#include "view/view.h"

namespace wg {

// From a move of the camera to its heatmap, on Vulkan and the model, and how that grows with the scene.
void bench_drawing(View& view);

// The start, a frame's work and idling.
void bench_window(View& view);

// What those two measure in a new process. It prints a line for each result.
void run_probe(const std::string& name);

}  // namespace wg
