#pragma once

namespace wg::ptx {

// PTX does not say how large a `long` is, and printf needs to know. On Windows it has 4 bytes, and Warpglass
// then begins the PTX with this comment. The parser keeps it as the name of an empty section.
constexpr const char* narrow_long_comment = "// A long has 4 bytes.\n";

}  // namespace wg::ptx
