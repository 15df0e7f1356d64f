// A material has two parts: payload_of() is the 16 bits that a trace keeps of each lane, and shade() is the work.
#include "lighting.glsl"
#include "work.h"

layout(location = 0) in vec3 normal;
layout(location = 1) in float albedo;
#ifdef TEXTURED
#include "textures.glsl"
#else
layout(location = 3) in vec3 surface;
#endif

// The result of busy work, as a change of colour too small to see and too large to leave out.
float speck(uint value) {
    return float(value & 0xFF) / 1e6;
}

#if defined(BRANCHING)
#include "branching.glsl"
#else
// The brightness, and above it the mip level.
uint payload_of() {
#ifdef MIPMAPPED
    // A derivative is the difference from the next lane of the quad. This is what helper lanes are for.
    float level = mip_level(dFdxFine(surface.xy), dFdyFine(surface.xy));
#ifdef TEXTURED
    if (textureSize(color_texture, 0) != ivec2(1))
        return uint(texture_level()) << 8 | uint(brightness(normal, albedo) * 255.0 + 0.5);
#endif
    return uint(level) << 8 | uint(checker_light(surface.xy, level) * 255.0 + 0.5);
#else
    return uint(brightness(normal, albedo) * 255.0 + 0.5);
#endif
}

vec3 shade(uint payload) {
    return tint(surface) * float(payload & 0xFF) / 255.0 + speck(work(uint(gl_FragCoord.x), 3, scene.steps));
}
#endif
