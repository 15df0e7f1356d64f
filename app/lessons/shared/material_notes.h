#pragma once

#include "requests/run_state.h"
#include "view/view.h"

// What the lessons that draw say about a scene's materials.
namespace wg {

// Counts the fragments that masked materials discard.
uint64_t discarded_in(const Trace& trace);
Metric discarded_metric(double count, const Provenance& source);

// Says how the materials change the draw and its traced warps. The view's provenance must be set.
void note_materials(View& view, const DrawRequest& request, bool shows_warps = true);

}  // namespace wg
