// As scene.frag: the untouched shader, with each effect a compiled variant.
#include "material.hlsli"

RWStructuredBuffer<uint> scratch : register(u2);

struct Output {
    float4 color : SV_Target;
#if defined(DEPTH)
    float depth : SV_Depth;
#elif defined(DEPTH_GREATER)
    float depth : SV_DepthGreaterEqual;
#elif defined(DEPTH_LESS)
    float depth : SV_DepthLessEqual;
#elif defined(SAMPLE_MASK)
    uint mask : SV_Coverage;
#endif
};

#ifdef FORCE_EARLY
[earlydepthstencil]
#endif
Output main(Fragment fragment) {
#ifdef TEXTURED
    float4 base = base_color(fragment);
#endif
#ifdef ALPHA_TEST_FIRST
    if (fails_alpha_test(fragment, base)) discard;
#endif
#ifdef DISCARD_FIRST
    if (is_cut_out(surface_of(fragment), int(fragment.position.x))) discard;
#endif
    Output output;
    output.color = float4(shade(fragment, payload_of(fragment)), alpha);
#ifdef TEXTURED
    output.color *= float4(base.rgb, lerp(1.0, base.a, own_material(fragment, 1).y));
#endif
#ifdef ALPHA_TEST
    if (fails_alpha_test(fragment, base)) discard;
#endif
#if defined(DISCARD)
    if (is_cut_out(surface_of(fragment), int(fragment.position.x))) discard;
#elif defined(DISCARD_NEVER)
    if (alpha < 0.0) discard;
#elif defined(DEPTH) || defined(DEPTH_GREATER) || defined(DEPTH_LESS)
    // Always unchanged, which the compiler cannot know.
    output.depth = fragment.position.z + min(alpha, 0.0);
#elif defined(STORE)
    scratch[uint(fragment.position.x)] = 1;
#elif defined(SAMPLE_MASK)
    output.mask = alpha < 0.0 ? 0 : ~0u;
#endif
    return output;
}
