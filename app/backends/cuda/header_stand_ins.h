#pragma once

#include "requests/sources.h"

namespace wg::cuda {

// Small versions of the host compiler's headers that files of kernels often include. NVRTC has none of them,
// but already declares most of what a kernel can use from them.
const Sources& header_stand_ins();

}  // namespace wg::cuda
