// One branch follows large tiles and the other follows noise.
// Each splits its pixels in half, but only one splits warps.
vec3 marble(vec2 uv, vec3 tint) {
    float sum = 0.0;
    for (float scale = 1.0; scale < 40.0; scale *= 2.0) {
        vec2 at = 0.02 * scale * uv;
        sum += textureLod(iChannel0, at, 0.0).r / scale;
    }
    return tint * (0.65 + 0.35 * sin(20.0 * uv.x + 14.0 * sum));
}

void mainImage(out vec4 color, in vec2 position) {
    vec2 uv = position / iResolution.y + 0.02 * iTime;
    ivec2 tile = ivec2(position) / 64;
    vec3 seen;
    if ((tile.x + tile.y) % 2 == 0) {
        seen = marble(uv, vec3(0.9, 0.88, 0.8));
    } else {
        float grain = texelFetch(iChannel1,
                                 ivec2(position) % 256, 0).r;
        if (grain < 0.5)
            seen = marble(uv.yx, vec3(0.1, 0.45, 0.4));
        else
            seen = marble(-uv, vec3(0.1, 0.25, 0.5));
    }
    color = vec4(seen, 1.0);
}
