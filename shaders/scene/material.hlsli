// As material.glsl: payload_of() is the 16 bits that a trace keeps of each pixel, and shade() is the work.
#include "scene.hlsli"

float speck(uint value) {
    return float(value & 0xFF) / 1e6;
}

uint light_of(Fragment fragment) {
    return uint(brightness(fragment.normal, fragment.albedo) * 255.0 + 0.5);
}

#if defined(BRANCHING)
uint payload_of(Fragment fragment) {
    int2 at = int2(fragment.position.xy);
    int way = 0;
    [branch] if (sorted == 1) {
        int place = sorted_place(at.x, at.y, size.x, size.y);
        [unroll] for (int i = 0; i < 8; ++i) way += int(dot(float4(place >= ends[i]), 1.0));
    } else {
        way = way_of(pattern, at.x, at.y, cell.x, cell.y, size.x, size.y);
    }
    return uint(way) << 8 | light_of(fragment);
}

float3 shade(Fragment fragment, uint payload) {
    int way = int(payload >> 8);
    uint value = uint(fragment.position.x);
    [branch] if (pattern >= loop) {
        int trips = branchless == 1 ? most_trips : way;
        [loop] for (int i = 0; i < trips; ++i) {
            uint next = work(value, 3, steps >> 4);
            value = i < way ? next : value;
        }
    } else if (branchless == 1) {
        value = work(value, 3 + 2 * way, steps);
    } else if (way == 0) {
        value = work(value, 3, steps);
    } else {
        value = other_work(value, steps);
    }
    return float(payload & 0xFF) / 255.0 + speck(value);
}

#else
uint payload_of(Fragment fragment) {
#ifdef MIPMAPPED
    float level = mip_level(ddx_fine(fragment.surface.xy), ddy_fine(fragment.surface.xy));
#ifdef TEXTURED
    uint of_texture = uint(texture_level(fragment)) << 8 | light_of(fragment);
    if (texture_size.x * texture_size.y > 1.0) return of_texture;
#endif
    return uint(level) << 8 | uint(checker_light(fragment.surface.xy, level) * 255.0 + 0.5);
#else
    return light_of(fragment);
#endif
}

float3 shade(Fragment fragment, uint payload) {
    return tint(surface_of(fragment)) * float(payload & 0xFF) / 255.0 + speck(work(uint(fragment.position.x), 3, steps));
}
#endif
