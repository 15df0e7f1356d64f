#pragma once

#include "support/support.h"

namespace wg {

// Runs a test on each graphics back end: "vulkan", "opengl", "d3d12" and "model".
// If one is missing, its test is skipped with the reason, or fails in CI.
class EveryApi : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override;

    static bool is_d3d12() { return GetParam() == "d3d12"; }
    DrawResult draw(const GraphicsRequest& request) { return *gpu->draw(request).results.at(0); }
    View view_of(const std::string& lesson, const Assignments& changes) {
        return find_lesson(lesson)->main_view(settings_of(lesson, changes), *gpu);
    }

    std::optional<LocalGpu> gpu;
};

// Skips the running test, or fails it in CI if this system can have the device. The caller must then return.
void skip_for_lack_of(const std::string& device, const std::string& error);

// Always true on Linux, where the build's environment has it.
bool has_nvrtc();
constexpr const char* needs_nvrtc = "needs NVRTC, from the CUDA Toolkit";

}  // namespace wg
