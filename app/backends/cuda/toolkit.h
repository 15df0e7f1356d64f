#pragma once

#include "platform/shared_library.h"

// The exported name of a CUDA function. The headers' macros often change it to NAME_v2.
#define WG_EXPORTED_NAME(name) WG_QUOTED(name)
#define WG_QUOTED(name) #name
// A member that points to the function of that name in `library`.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is declared here, not evaluated
#define WG_LOADED(name) decltype(&::name) name = library.function<decltype(::name)>(WG_EXPORTED_NAME(name))

namespace wg::cuda {

// Returns the candidate paths of a CUDA toolkit library such as "nvrtc". The numbers are as for
// toolkit_majors().
std::vector<std::string> toolkit_library_places(const std::string& name, int driver_major, int architecture);
// Opens the first of those candidates that loads.
std::optional<SharedLibrary> open_toolkit_library(const std::string& name, int driver_major,
                                                  int architecture = 0);

// Returns the path of a toolkit program such as "nvdisasm", if it is installed.
std::optional<std::filesystem::path> toolkit_program(const std::string& name);

}  // namespace wg::cuda
