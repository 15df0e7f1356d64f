#include "support/apis.h"

#include "backends/cuda/toolkit.h"
#include "platform/system.h"

namespace wg {

void skip_for_lack_of(const std::string& device, const std::string& error) {
    if (environment_variable("CI") && !(on_windows && device == "opengl"))
        GTEST_FAIL() << "CI skips no device, and this needs " << device << ": " << error;
    GTEST_SKIP() << "needs " << device << ": " << error;
}

bool has_nvrtc() {
    return !on_windows || cuda::open_toolkit_library("nvrtc", 0);
}

void EveryApi::SetUp() {
    try {
        gpu.emplace(GetParam()).graphics();
    } catch (const DeviceError& error) {
        skip_for_lack_of(GetParam(), error.what());
    }
}

}  // namespace wg
