#pragma once

#include "requests/user_shader.h"

namespace wg {

// A texture's contents. A cube map's faces, or a volume's slices, follow one another.
struct Texels {
    Extent size;
    int depth = 1;
    std::vector<Color> values;
};

// Decodes the channel's files, or else makes black or noise. `seed` chooses the noise. Throws InputError,
// which names the file.
Texels texels_of(const ShaderChannel& channel, ShaderChannel::Kind kind, uint32_t seed);

// What the channel holds if the code samples it with three coordinates: a cube map, unless its file cannot be
// one.
ShaderChannel::Kind solid_kind_of(const ShaderChannel& channel);

}  // namespace wg
