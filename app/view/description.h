#pragma once

#include "view/view.h"

namespace wg {

// What the blocks show, in sentences, for someone who cannot see them.
std::string description_of(const Blocks& blocks);

}  // namespace wg
