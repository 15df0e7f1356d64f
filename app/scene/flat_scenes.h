#pragma once

#include "core/image.h"
#include "scene/mesh.h"

// Scenes in pixel coordinates, for the pixel camera.
namespace wg {

// Two triangles that fill the image.
MeshPtr screen_scene(Extent size);
// The corners are shares of the image's width and height.
MeshPtr triangle_scene(Extent size, const std::vector<Point>& corners);
// Squares with a side of `cell` pixels, two triangles each, that fill the image.
MeshPtr grid_scene(Extent size, int cell);

}  // namespace wg
