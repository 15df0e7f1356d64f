#pragma once

#include "model/raster/quad_batch.h"
#include "requests/draw.h"

// Computes the fragment shaders' results on the CPU, from the same headers that the shaders include.
namespace wg {

constexpr int first_loop_pattern = 4;
constexpr int most_loop_iterations = 32;

UninitVector<ShadedQuad> shade_quads(const DrawRequest& request, const QuadBatch& batch);
// The alpha is 255, unless the material is blended.
std::array<Color, quad_lanes> colors_of(const Mesh& mesh, const Piece& piece, const ShadedQuad& shaded);
// Returns the lanes that is_cut_out() discards.
uint32_t cut_out_lanes(const Mesh& mesh, const Piece& piece, Pixel quad);
// Returns those of `lanes` that fail the material's alpha test.
uint32_t masked_lanes(const Mesh& mesh, const Piece& piece, Pixel quad, uint32_t lanes);

// Computes `ends`, which the sorted pattern needs.
Branching with_ends(Branching branching, Extent size);

}  // namespace wg
