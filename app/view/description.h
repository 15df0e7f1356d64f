#pragma once

#include "view/view.h"

namespace wg {

// Describes the blocks in sentences, as alt text.
std::string description_of(const Blocks& blocks);
std::string description_of(const Block& block);

}  // namespace wg
