#version 460
// A depth pre-pass needs a fragment shader only to cut its holes.
#include "lighting.glsl"

#ifdef TEXTURED
#include "textures.glsl"
#else
layout(location = 3) in vec3 surface;
#endif

void main() {
#ifdef ALPHA_TEST
    if (fails_alpha_test(base_color())) discard;
#endif
#ifdef DISCARD
    if (is_cut_out(surface, int(gl_FragCoord.x))) discard;
#endif
}
