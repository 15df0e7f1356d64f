#pragma once

#include "requests/draw.h"
#include "scene/material_runs.h"

// How a mesh's materials change a draw's state. The model and every API follow the same rules.
namespace wg {

inline std::vector<MaterialRun> material_runs(const DrawRequest& request) {
    return material_runs(*request.mesh, request.state.spares_double_sided);
}

inline bool has_material(const Mesh& mesh, AlphaMode mode) {
    return mesh.materials && mesh.materials->has(mode);
}

// Returns the state of one run. There `alpha_test` says whether the run discards by its texture's alpha. If
// not, a discard effect cuts the pattern of is_cut_out(), which a mesh with masked materials never does.
DrawState state_of_run(DrawState state, const Mesh& mesh, const MaterialRun& run);

// Returns the state of the depth pre-pass, which leaves out blended runs.
DrawState prepass_state(const DrawState& state);

}  // namespace wg
