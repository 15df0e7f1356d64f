// Shader model 5 tells a pixel nothing of its
// wave or lane, and Direct3D 12 has no SM IDs.
// So each pixel takes a place in a list, and
// the CPU groups the list into quads.
#include "material.hlsli"

RWStructuredBuffer<uint> taken : register(u1);
RWStructuredBuffer<uint> list : register(u2);

// A shader that stores would otherwise run for
// hidden pixels too.
[earlydepthstencil]
void main(Fragment fragment,
          uint primitive : SV_PrimitiveID) {
  uint payload = payload_of(fragment);
  uint2 at = uint2(fragment.position.xy);
#ifdef TEXTURED
  primitive += first_triangle;
#endif
#ifdef ALPHA_TEST
  // A pixel that discarded could not store,
  // so it only says that it would.
  float4 base = base_color(fragment);
  if (fails_alpha_test(fragment, base))
    payload |= 0x8000;
#endif

  // A helper lane's writes have no effect.
  uint place;
  InterlockedAdd(taken[0], 1, place);
  if (place < capacity) {
    list[3 * place] = at.x | at.y << 16;
    list[3 * place + 1] = primitive;
    list[3 * place + 2] = payload;
  }
}
