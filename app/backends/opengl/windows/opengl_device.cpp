#include "backends/opengl/opengl_device.h"

#include "core/error.h"

namespace wg {

std::unique_ptr<DrawRunner> open_opengl() {
    throw DeviceError(
        "Warpglass reaches OpenGL through EGL, which Windows's drivers do not provide. Use --graphics vulkan "
        "or d3d12.");
}

}  // namespace wg
