#pragma once

#include "core/image.h"

namespace wg {

// Each side is rounded down, to at least 1, as for a mip map.
Extent halved(Extent size);
Image halved(const Image& image);

}  // namespace wg
