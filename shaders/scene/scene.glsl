// What every shader of a draw is told. SceneConstants in app/devices/draw_runner.h has the same layout.
#include "api.glsl"

CONSTANTS uniform Scene {
    mat4 to_clip;
    mat3 to_eye;
    uint capacity;  // of the buffer that a trace is written to, in records
    int steps;      // of busy work in the material
    float alpha;
#ifdef TEXTURED
    uint first_triangle;  // of this draw call
#endif
} scene;
