#pragma once

#include <span>

#include "instrument/spirv/reflection.h"
#include "requests/user_shader.h"

namespace wg {

using UniformValues = std::map<std::string, std::vector<double>>;

// One frame of a user's shader.
struct Moment {
    Extent size;
    float seconds = 0;
    int frame = 0;
    std::optional<Pixel> mouse;  // from the top left
    bool is_y_up = true;
};

// Where the values of uniforms come from. The first of these that has one gives it; otherwise it is zero.
struct UniformSources {
    const UniformValues& set;       // by the user
    const UniformValues& textures;  // their sizes
    const Moment& moment;           // for the names that shader editors give the time, the size and the mouse
    const UniformValues& initial;   // in the source
};

// Throws InputError if the user gave a uniform the wrong number of values.
void write_uniforms(std::span<std::byte> block, const std::vector<UniformMember>& members,
                    const UniformSources& sources);

// Adds those of `members` that are for the user to set, unless they are listed already.
void list_uniforms(std::vector<ShaderUniform>& listed, const std::vector<UniformMember>& members,
                   const UniformSources& sources);

}  // namespace wg
