// What every shader of a draw is told. SceneConstants in app/devices/vulkan/draw_pass.h has the same layout.
layout(push_constant) uniform Scene {
    mat4 to_clip;
    mat3 to_eye;
    uint capacity;  // of the buffer that a trace is written to, in records
    int steps;      // of busy work in the material
    float alpha;
} scene;
