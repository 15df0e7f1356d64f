#pragma once

#include "requests/sources.h"

namespace wg::vk {

// Compiles one of `sources` to SPIR-V. The file's extension selects the stage. Throws CompileError with the
// compiler's message.
std::vector<uint32_t> compile_glsl(const Sources& sources, const std::string& file, const Defines& defines,
                                   bool for_probes = false, bool as_spirv_1_5 = false);

struct UserDialect {
    bool is_compute = false;
    std::optional<std::string> hlsl_entry;  // if it is set, the language is HLSL
    bool for_opengl = false;                // such a module can be read, but not run
    Defines defines;
};

struct UserModule {
    std::vector<uint32_t> code;  // empty if there is an error
    std::string messages;        // errors and warnings, as "file:line: error: ..."
};

// Compiles with line numbers. Uniforms may stand outside a block, and nothing needs a binding or a location.
UserModule compile_user_shader(const Sources& sources, const std::string& file, const UserDialect& dialect);

// Keeps the line numbers, with #line where the file changes. Throws CompileError.
std::string preprocess_user_shader(const Sources& sources, const std::string& file,
                                   const UserDialect& dialect);

// Returns the optimised SPIR-V of the file's functions, as text.
std::string spirv_listing(const Sources& sources, const std::string& file);

}  // namespace wg::vk
