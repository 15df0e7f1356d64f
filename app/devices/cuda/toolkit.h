#pragma once

#include "platform/shared_library.h"

// The name under which a CUDA header's function is exported, which macros often change to NAME_v2.
#define WG_EXPORTED_NAME(name) WG_QUOTED(name)
#define WG_QUOTED(name) #name
// A member that points to the function of that name in `library`.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is declared here, not evaluated
#define WG_LOADED(name) decltype(&::name) name = library.function<decltype(::name)>(WG_EXPORTED_NAME(name))

namespace wg::cuda {

// A library of the CUDA toolkit, such as "nvrtc", from the system's search path or a usual place.
// CUDA 13's is taken only where `driver_major` can run it; 0 means that there is no driver.
std::optional<SharedLibrary> open_toolkit_library(const std::string& name, int driver_major);

// The path of one of its programs, or else the bare name for the system to look up.
std::string toolkit_program(const std::string& name);

}  // namespace wg::cuda
