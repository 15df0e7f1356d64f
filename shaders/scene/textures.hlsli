// As textures.glsl: a table of the model's materials, and the texture of this draw call.
cbuffer Call : register(b1) {
    uint first_triangle;
    int last_material;
    float2 texture_size;
};

// Two per MaterialRow in app/devices/draw_calls.h: the colour, then the cutoff and whether it is blended.
Buffer<float4> materials : register(t0);
Texture2D<float4> color_texture : register(t1);
SamplerState color_sampler : register(s0);

float4 own_material(Fragment fragment, int half_of_row) {
    return materials.Load(2 * clamp(int(fragment.surface.z + 0.5), 0, last_material) + half_of_row);
}

float texture_level(Fragment fragment) {
    float2 uv = fragment.surface.xy;
    float texels = max(length(ddx_fine(uv) * texture_size), length(ddy_fine(uv) * texture_size));
    return log2(clamp(texels, 1.0, max(texture_size.x, texture_size.y)));
}

float4 base_color(Fragment fragment) {
    float4 texel = color_texture.SampleLevel(color_sampler, fragment.surface.xy, texture_level(fragment));
    return own_material(fragment, 0) * texel;
}

bool fails_alpha_test(Fragment fragment, float4 base) {
    return base.a < own_material(fragment, 1).x;
}
