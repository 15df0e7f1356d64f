#version 460
// Writes one record for every run of the vertex shader: VertexRecord in app/trace/trace.h.
#include "trace_counters.glsl"
#include "transform.glsl"

struct Run {
    uint vertex;
    uint thread[2];
};
layout(std430, binding = 1) writeonly buffer Runs { Run runs[]; };

layout(location = 2) flat out uint place;

void main() {
    transform();
    uint warp;
    take_tickets(true, warp, place);
    uvec2 thread = thread_id(warp, LANE);
    if (place < scene.capacity) runs[place] = Run(VERTEX, uint[](thread.x, thread.y));
}
