#version 460
// A flat input comes from a triangle's first corner, so it tells which run of the vertex shader fed it.
#ifdef TEXTURED
#include "scene.glsl"
#endif
layout(location = 2) flat in uint place;

layout(std430, binding = 2) writeonly buffer Triangles { uint record_of_triangle[]; };

void main() {
#ifdef TEXTURED
    record_of_triangle[scene.first_triangle + gl_PrimitiveID] = place;
#else
    record_of_triangle[gl_PrimitiveID] = place;
#endif
}
