#version 460
// The untouched shader, whose cost is measured. It has no side effects.
#include "lit.glsl"

layout(location = 0) out vec4 color;

void main() {
    uint payload;
    color = shade(payload);
}
