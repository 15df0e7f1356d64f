#pragma once

#include "scene/mesh.h"

namespace wg {

// A tree as games draw one: an opaque trunk, and double-sided cards whose texture's alpha cuts out the
// leaves.
MeshPtr tree_scene();

}  // namespace wg
