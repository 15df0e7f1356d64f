// Neighbouring points leave the loop at very different times,
// but only along the set's edge. Click the image to change c.
void mainImage(out vec4 color, in vec2 position) {
    vec2 z = (2.0 * position - iResolution.xy) / iResolution.y;
    vec2 c = vec2(-0.8, 0.156 + 0.002 * iTime);
    if (iMouse.z > 0.0)
        c = (2.0 * iMouse.xy - iResolution.xy) / iResolution.y;

    int trips = 0;
    while (trips < 300 && dot(z, z) < 16.0) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        ++trips;
    }
    float depth = sqrt(float(trips) / 300.0);
    vec3 hue = cos(9.0 * depth + vec3(3.0, 3.6, 4.2));
    color = vec4(0.5 + 0.5 * hue, 1.0);
}
