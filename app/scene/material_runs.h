#pragma once

#include "scene/mesh.h"
#include "scene/mesh_materials.h"

// Splits a mesh into draw calls. A call has one pipeline and one texture. Materials that differ only in their
// colour or cutoff share a call, because the shader looks those up in a table.
namespace wg {

// Consecutive triangles that one call can draw.
struct MaterialRun {
    uint32_t first = 0;
    uint32_t count = 0;
    AlphaMode alpha_mode = AlphaMode::opaque;
    int texture = -1;
    bool is_double_sided = false;
};

// If the triangles of one alpha mode would need more calls than this, they are grouped by texture.
constexpr size_t most_runs_in_order = 1024;

// A plain mesh is one run. Unless `by_sides` is set, every material counts as single-sided.
std::vector<MaterialRun> material_runs(const Mesh& mesh, bool by_sides);

// Returns the mesh with its opaque triangles first, then the masked, then the blended, each in their order.
// Blended triangles write no depth, so anything drawn after them would cover them.
MeshPtr in_engine_order(const MeshPtr& mesh, bool by_sides);

}  // namespace wg
