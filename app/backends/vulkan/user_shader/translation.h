#pragma once

#include <set>

#include "backends/vulkan/user_shader/uniforms.h"
#include "requests/sources.h"

namespace wg::vk {

struct Translation {
    std::vector<uint32_t> code;
    UniformValues initial_values;
    std::set<int> guessed_channels;  // taken to be cube maps, though volumes would compile too
    std::vector<std::string> notes;
};

// Compiles one pass, whichever of the usual forms it is written in. The compiler's errors tell which that is.
// Throws InputError, or CompileError with the errors that no other reading removes.
Translation translate(const Sources& sources, const ShaderInputs& inputs, const ShaderPass& pass);

}  // namespace wg::vk
