#pragma once

#include <glm/vec2.hpp>

#include "scene/mesh_materials.h"

// Texture filtering by Vulkan's rules, without anisotropy.
namespace wg {

// As texture_level() in shaders/scene/textures.glsl. The arguments are the coordinate's derivatives.
float texture_level(const Texture& texture, glm::vec2 across, glm::vec2 down);

// As textureLod(). The channels run from 0 to 1.
glm::vec4 sample_texture(const Texture& texture, glm::vec2 at, float level);

}  // namespace wg
