// A ray marcher. Rays near an outline take many small steps,
// and the rest of their warp waits for them.
float scene(vec3 p) {
    vec3 cell = p;
    cell.xz = mod(p.xz + 1.5, 3.0) - 1.5;
    float ball = length(cell - vec3(0, 0.8, 0)) - 0.8;
    return min(ball, p.y);
}

float march(vec3 from, vec3 way) {
    float t = 0.0;
    for (int i = 0; i < 128; ++i) {
        float gap = scene(from + t * way);
        if (gap < 0.001 * t || t > 40.0) break;
        t += gap;
    }
    return t;
}

float shadow(vec3 from, vec3 sun) {
    float light = 1.0;
    float t = 0.05;
    float gap = 1.0;

    // Only surfaces that face the sun come here.
    while (t < 8.0 && gap > 0.001) {
        gap = scene(from + t * sun);
        light = min(light, 8.0 * gap / t);
        t += clamp(gap, 0.02, 0.5);
    }
    return max(light, 0.0);
}

vec3 normal_at(vec3 p) {
    vec2 e = vec2(0.002, 0);
    return normalize(vec3(scene(p + e.xyy), scene(p + e.yxy),
                          scene(p + e.yyx)) - scene(p));
}

void mainImage(out vec4 color, in vec2 position) {
    vec2 uv = (2.0 * position - iResolution.xy) / iResolution.y;
    vec3 eye = vec3(1.3, 2.6, iTime + 0.5);
    vec3 way = normalize(vec3(uv.x + 0.4, uv.y - 0.6, 1.8));
    vec3 sky = mix(vec3(0.8, 0.85, 0.9), vec3(0.1, 0.3, 0.8),
                   max(3.0 * way.y, 0.0));
    vec3 seen = sky;
    float t = march(eye, way);
    if (t < 40.0) {
        vec3 p = eye + t * way;
        vec3 n = normal_at(p);
        vec3 sun = normalize(vec3(-0.7, 0.6, -0.2));
        float light = max(dot(n, sun), 0.0);
        if (light > 0.0) light *= shadow(p, sun);
        vec3 paint = mix(vec3(0.5), vec3(0.9, 0.3, 0.1),
                         step(0.04, p.y));
        seen = mix(paint * (0.12 + light), sky, t * t / 1600.0);
    }
    color = vec4(sqrt(seen), 1.0);
}
