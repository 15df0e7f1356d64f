// A key light, a fill light and a highlight. The model GPU compiles this same text as C++.
float brightness(vec3 normal, float albedo) {
    vec3 n = normal / max(length(normal), 1e-6f);
    if (n.z < 0.0f) n = -n;  // both sides of a surface are lit
    float key = max(dot(n, vec3(-0.42f, 0.64f, 0.64f)), 0.0f);
    float fill = max(dot(n, vec3(0.80f, -0.20f, 0.56f)), 0.0f);
    float highlight = pow(max(dot(n, vec3(-0.23f, 0.35f, 0.907f)), 0.0f), 40.0f);
    return clamp(albedo * (0.08f + 0.66f * key + 0.14f * fill + 0.22f * highlight), 0.0f, 1.0f);
}
