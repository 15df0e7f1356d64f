#pragma once

#include "scene/import/raw_mesh.h"
#include "scene/model_outline.h"

namespace wg::importing {

// Lists the parts that have triangles, each before its descendants. A part with several materials gets a
// child for each.
ModelOutline outline_of(const RawMesh& raw);

}  // namespace wg::importing
