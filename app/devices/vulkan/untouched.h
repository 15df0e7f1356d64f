#pragma once

#include "devices/vulkan/draw_pass.h"

namespace wg::vk {

// Draws with the shader that no trace disturbs, and adds the cost, image and tile counts that are wanted.
void draw_untouched(const DrawPass& pass, bool wants_image, DrawResult& result);

}  // namespace wg::vk
