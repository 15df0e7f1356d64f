#pragma once

namespace wg {

// Of this release, such as "0.1.0".
const char* version();

}  // namespace wg
