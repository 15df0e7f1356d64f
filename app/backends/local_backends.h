#pragma once

#include "devices/backends.h"

namespace wg {

// The local GPUs and compilers. Kernels, user shaders, OpenGL and Direct3D 12 run in worker processes.
BackendsPtr installed_backends();
// The same, and the code that was compiled ahead, if the installation has that.
BackendsPtr local_backends();

}  // namespace wg
