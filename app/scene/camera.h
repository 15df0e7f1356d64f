#pragma once

#include <glm/mat4x4.hpp>

#include "core/image.h"
#include "scene/mesh.h"

namespace wg {

struct Camera {
    glm::mat4 to_clip{1};  // Vulkan's clip space: y down, depth from 0 to 1
    glm::mat4 to_eye{1};   // turns normals: x right, y up, z toward the viewer
};

struct Orbit {
    float yaw = 0;       // degrees
    float pitch = 0;     // degrees above the horizon
    float distance = 1;  // 1 just frames the mesh
    Point shift;         // of the mesh across the screen, in its own radii
    bool z_up = false;
};

Camera orbit_camera(const Mesh& mesh, const Orbit& orbit, Extent size);
// At the origin, looking along -z.
Camera eye_camera(Extent size);
// x and y are pixels from the top left, and z is depth.
Camera pixel_camera(Extent size);

enum class DrawOrder { file, front_to_back, back_to_front };

// Sorted by the depth of each triangle's centre.
MeshPtr in_order(const MeshPtr& mesh, DrawOrder order, const Camera& camera);

}  // namespace wg
