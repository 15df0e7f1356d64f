#pragma once

#include "lessons/shader/shader_project.h"

// Controls and notes for what a user's shader reads: its passes, textures and uniforms.
namespace wg {

// Has no rows if there is nothing to choose.
Form inputs_form(const ShaderProject& project, const ShaderSettings& settings, const ShaderProfile& profile);

void add_input_notes(View& view, const ShaderProject& project, const ShaderSettings& settings,
                     const ShaderProfile& profile);

}  // namespace wg
