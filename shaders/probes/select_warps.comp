#version 460
// Copies out the warps that ran on one quad of the image. It runs twice: to mark them, and then with COPY.
#include "quad_records.glsl"

BUFFER(1, uint is_marked[]);  // for each warp
BUFFER(2, Quad selected[]);
BUFFER(3, uint selected_count);  // keeps counting past the capacity
NUMBERS(uint count; uint warps; uint position; uint capacity);

void main() {
    if (item() >= count) return;
    Quad quad = quads[item()];
    uint warp = quad.first_thread.x;
    if (warp >= warps) return;
#ifdef COPY
    if (is_marked[warp] == 0) return;
    uint place = atomicAdd(selected_count, 1);
    if (place < capacity) selected[place] = quad;
#else
    if (quad.position == position) is_marked[warp] = 1;
#endif
}
