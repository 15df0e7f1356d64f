// A material: a colour for the image, and up to 16 bits for the trace to keep. This one keeps its brightness.
#include "lighting.glsl"

layout(location = 0) in vec3 normal;
layout(location = 1) in float albedo;

vec4 shade(out uint payload) {
    float light = brightness(normal, albedo);
    payload = uint(light * 255.0 + 0.5);
    return vec4(vec3(light), 1.0);
}
