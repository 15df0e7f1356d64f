// What every Direct3D shader of a draw is told. Constants in app/backends/d3d12/d3d12_device.cpp has the same layout.
cbuffer Scene : register(b0) {
    float4x4 to_clip;
    float4 to_eye[3];
    uint capacity;  // of the buffer that a trace is written to, in records
    int steps;      // of busy work in the material
    float alpha;
    // These are the same for every lane, so branching on them splits no warp.
    int pattern;
    int2 cell;
    int2 size;
    int4 ends[8];  // where each way ends in sorted order
    int sorted;
    int branchless;
};

struct Fragment {
#if defined(DEPTH_GREATER) || defined(DEPTH_LESS)
    // Direct3D allows a promise about depth only from a position that lies inside the triangle.
    noperspective centroid
#endif
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float albedo : ALBEDO;
    float3 surface : SURFACE;
};

// The lighting, the patterns and the busy work are the very text that GLSL and the model compile.
#define vec2 float2
#define vec3 float3
#define const static
#define noise noise_pattern
#include "lighting.glsl"
#include "patterns.h"
#include "work.h"
#undef const

#ifdef TEXTURED
#include "textures.hlsli"
#endif

// What tint() and is_cut_out() take. With materials, z is an index and not a kind of surface.
float3 surface_of(Fragment fragment) {
#ifdef TEXTURED
    return float3(fragment.surface.xy, 0.0);
#else
    return fragment.surface;
#endif
}
