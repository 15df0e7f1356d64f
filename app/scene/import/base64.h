#pragma once

#include <string>

namespace wg::importing {

// The text must be valid, with its padding.
std::string from_base64(const std::string& text);

}  // namespace wg::importing
