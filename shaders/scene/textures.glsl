// A model's own materials: a table of them, and the texture of this draw call. It is white if there is none.
#ifdef VULKAN
#define OF_CALL(slot) set = 1, binding = slot
#else
#define OF_CALL(slot) binding = 4 + slot
#endif

// MaterialRow in app/devices/draw_calls.h has the same layout.
struct MaterialRow {
    vec4 color;
    float alpha_cutoff;
    float is_blended;
};
layout(std430, OF_CALL(0)) readonly buffer Materials { MaterialRow materials[]; };
layout(OF_CALL(1)) uniform sampler2D color_texture;

layout(location = 3) in vec3 uv_and_material;
vec3 surface = vec3(uv_and_material.xy, 0.0);

MaterialRow own_material() {
    return materials[clamp(int(uv_and_material.z + 0.5), 0, materials.length() - 1)];
}

// texture() would choose the mip level by itself, but each GPU may approximate this formula in its own way.
float texture_level() {
    vec2 size = vec2(textureSize(color_texture, 0));
    float texels = max(length(dFdxFine(surface.xy) * size), length(dFdyFine(surface.xy) * size));
    return log2(clamp(texels, 1.0, max(size.x, size.y)));
}

vec4 base_color() {
    return own_material().color * textureLod(color_texture, surface.xy, texture_level());
}

bool fails_alpha_test(vec4 base) {
    return base.a < own_material().alpha_cutoff;
}
