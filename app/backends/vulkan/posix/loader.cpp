#include "backends/vulkan/loader.h"

namespace wg::vk {

// The loader is linked, and an installation has its own copy.
void require_loader() {}

const char* driver_advice() {
    return "Install your GPU's, or Mesa's lavapipe (on Debian and Ubuntu, mesa-vulkan-drivers).";
}

}  // namespace wg::vk
