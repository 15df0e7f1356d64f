// The records that trace.frag wrote, for the shaders that reduce them. QuadRecord has the same layout.
#include "kernel.glsl"

struct Quad {
    uint position;
    uint triangle;
    uvec2 first_thread;
    uint live_and_width;
    uint clock;
    uvec2 payload;
};
BUFFER(0, Quad quads[]);

// The grid has rows, because one row of workgroups may be too short.
uint item() {
    return gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
}
