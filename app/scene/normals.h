#pragma once

struct aiMesh;  // NOLINT(readability-identifier-naming): assimp's

namespace wg {

// For a part that has no normals and only finite vertices. Faces that meet at more than this angle keep their
// edge, unless they share its vertices.
void add_smooth_normals(aiMesh& part, float crease_degrees);

}  // namespace wg
