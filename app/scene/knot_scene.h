#pragma once

#include "scene/mesh.h"

namespace wg {

// A trefoil knot on a stepped plinth, ringed by spheres. Triangles grow in number with the square of
// `detail`.
MeshPtr knot_scene(int detail);

}  // namespace wg
