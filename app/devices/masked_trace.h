#pragma once

#include "requests/draw.h"

namespace wg {

// Masked triangles are traced in slices (see draw_calls.cpp), so those of one slice do not hide each other.
// This finishes their depth test, and leaves the fragments that an ideal early test would shade.
void drop_hidden_in_slices(const DrawRequest& request, Trace& trace);

}  // namespace wg
