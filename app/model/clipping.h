#pragma once

#include <glm/vec4.hpp>

#include <span>

#include "scene/camera.h"

namespace wg {

// A vertex as it leaves the vertex shader.
struct ClipVertex {
    glm::vec4 position{};
    glm::vec4 varyings{};  // the normal in eye space, then the albedo
    glm::vec3 surface{};
};

std::vector<ClipVertex> shade_vertices(const Mesh& mesh, const Camera& camera);

// True for a position that clip_triangle would leave as it is.
bool needs_no_clipping(const glm::vec4& position);

// What is left of a triangle between the near and far planes, as a convex polygon, in `polygon`.
// Like hardware, it leaves the sides of the image to the rasteriser unless a corner is very far outside.
void clip_triangle(const std::array<ClipVertex, 3>& corners, std::vector<ClipVertex>& polygon);

}  // namespace wg
