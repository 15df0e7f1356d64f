#version 460
// The untouched shader, whose cost is measured. Each effect is a compiled variant, because a GPU decides
// where to test depth from what a shader could do, not from what it does.
#include "scene.glsl"
#include "material.glsl"

#ifdef FORCE_EARLY
layout(early_fragment_tests) in;
#endif
#if defined(DEPTH_GREATER)
layout(depth_greater) out float gl_FragDepth;
#elif defined(DEPTH_LESS)
layout(depth_less) out float gl_FragDepth;
#endif
layout(std430, binding = 2) writeonly buffer Scratch { uint scratch[]; };
layout(location = 0) out vec4 color;

void main() {
#ifdef TEXTURED
    vec4 base = base_color();
#endif
#ifdef ALPHA_TEST_FIRST
    if (fails_alpha_test(base)) discard;
#endif
#ifdef DISCARD_FIRST
    if (is_cut_out(surface, int(gl_FragCoord.x))) discard;
#endif
    color = vec4(shade(payload_of()), scene.alpha);
#ifdef TEXTURED
    color *= vec4(base.rgb, mix(1.0, base.a, own_material().is_blended));
#endif
#ifdef ALPHA_TEST
    if (fails_alpha_test(base)) discard;
#endif
#if defined(DISCARD)
    if (is_cut_out(surface, int(gl_FragCoord.x))) discard;
#elif defined(DISCARD_NEVER)
    if (scene.alpha < 0.0) discard;
#elif defined(DEPTH) || defined(DEPTH_GREATER) || defined(DEPTH_LESS)
    // Always unchanged, which the compiler cannot know.
    gl_FragDepth = gl_FragCoord.z + min(scene.alpha, 0.0);
#elif defined(STORE)
    scratch[uint(gl_FragCoord.x)] = 1;
#elif defined(SAMPLE_MASK)
    gl_SampleMask[0] = scene.alpha < 0.0 ? 0 : ~0;
#endif
}
