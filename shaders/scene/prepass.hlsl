// A depth pre-pass needs a pixel shader only to cut its holes.
#include "scene.hlsli"

void main(Fragment fragment) {
#ifdef ALPHA_TEST
    if (fails_alpha_test(fragment, base_color(fragment))) discard;
#endif
#ifdef DISCARD
    if (is_cut_out(surface_of(fragment), int(fragment.position.x))) discard;
#endif
}
