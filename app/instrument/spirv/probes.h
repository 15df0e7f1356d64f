#pragma once

#include <map>

#include "requests/user_code.h"

// Rewrites the SPIR-V of a user's shader, compiled with line numbers.
namespace wg {

using Spirv = std::vector<uint32_t>;

// The user's files, by the names that the compiler was given. Line L of file i has the number
// i * lines_per_file + L.
using UserFiles = std::vector<std::string>;
constexpr int lines_per_file = 10'000'000;

// The weight of each basic block in a total, by block number.
using BlockWeights = std::map<uint32_t, float>;

struct ShaderMap {
    uint32_t blocks = 1;  // the number of basic blocks; the user's are numbered from 1
    BlockWeights whole;
    struct Line {
        ShaderLine::Kind kind = ShaderLine::Kind::plain;
        BlockWeights weights;
    };
    std::map<int, Line> lines;
};

// The user's code is every function, except for the entry point and the functions named wg_… when they are
// defined outside `files`. Throws InputError for a shader that is too large for a driver to compile in
// reasonable time.
ShaderMap map_of(const Spirv& code, const UserFiles& files = {user_shader_file});

// WebGL initialises every variable to zero, and shaders rely on it. Doing so also makes the guarded run and
// the timed run take the same branches.
Spirv with_zeroed_variables(const Spirv& code);

// Adds the functions of toy_probes.glsl to a shader that does not include them, such as one in HLSL. `probes`
// is probes.frag or probes.comp, compiled with PROBES defined as ShaderMap::blocks.
Spirv linked_with(const Spirv& code, const Spirv& probes);

// Adds a counter to every basic block that has a weight, a guard to every loop, and a report before each
// discard. `code` must have the functions of toy_probes.glsl. Also applies with_calls_in_loops().
Spirv with_probes(const Spirv& code, const UserFiles& files = {user_shader_file});

// Puts repeated calls of a large function into a loop, so that a driver compiles one copy of it and not one
// for each call. Returns nothing if the shader is small, or has no such calls.
std::optional<Spirv> with_calls_in_loops(const Spirv& code);

}  // namespace wg
