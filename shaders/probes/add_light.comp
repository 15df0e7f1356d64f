#version 460
// Finishes what summarize_quads.comp began, with one thread per pixel.
#include "quad_records.glsl"

BUFFER(1, uint pixels[]);
BUFFER(2, uint visible[]);
NUMBERS(uint count);

void main() {
    if (item() < count) pixels[item()] |= visible[item()] & 0xFF;
}
