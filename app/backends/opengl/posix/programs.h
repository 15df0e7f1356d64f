#pragma once

#include "backends/opengl/posix/context.h"
#include "core/lru_cache.h"
#include "requests/sources.h"

namespace wg::gl {

// Compiles the same GLSL as the Vulkan backend, and caches the programs.
class Programs {
public:
    explicit Programs(const Context& gl) : gl_(gl) {}

    // Returns the program of these files. Throws InputError with the compiler's log.
    Object linked(const Sources& sources, const std::vector<std::string>& files, Defines defines);

private:
    Object link(const Sources& sources, const std::vector<std::string>& files, const Defines& defines) const;

    const Context& gl_;
    LruCache<std::string, Object> programs_{128};
};

}  // namespace wg::gl
