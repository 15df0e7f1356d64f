#pragma once

#include "lessons/shader/shader_project.h"

namespace wg {

// Fills in the project's files, passes and notes from the JSON of Shadertoy's export or of its API. An image
// that it names is looked for beside it, and is never fetched. Throws InputError.
void read_shadertoy_export(ShaderProject& project, const std::string& text,
                           std::vector<WatchedFile>& watched);

// The note for a Sound or Cube A tab.
std::string left_out_pass(const std::string& name);

}  // namespace wg
