#pragma once

#include <memory>
#include <string>

namespace wg {

// Offers the PNG file's bytes as the X11 clipboard, until the returned object is destroyed or another program
// copies something. Throws DeviceError.
std::shared_ptr<void> offer_on_x11_clipboard(std::string png);

}  // namespace wg
