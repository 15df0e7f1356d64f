#pragma once

#include <filesystem>

#include "backends/local_backends.h"
#include "devices/caching_gpu.h"
#include "lessons/catalogue.h"
#include "support/basics.h"
#include "support/scratch.h"

namespace wg {

// A file under tests/data.
std::string test_file(const std::string& name);

// Like run_command(), and also fails the test on a validation message or an ImGui error.
Ran run_warpglass(std::vector<std::string> arguments, const std::string& folder = ".");

// Opens local devices by name. The test fails if a worker has to be restarted.
class LocalGpu : public CachingGpu {
public:
    explicit LocalGpu(const std::string& graphics, const std::string& compute = "none");
};

std::vector<std::string> every_lesson_name();
Settings settings_of(const std::string& lesson, const Assignments& changes);
View main_view(const std::string& lesson, const std::string& graphics, const Assignments& changes = {});
// Returns the main view of a lesson that computes it from kernels.
View main_of(const std::string& lesson, const Assignments& changes = {},
             const std::string& compute = "recorded");
View panel_view(const std::string& lesson, const std::string& compute, const Assignments& changes = {});
// Returns the first metric with this name. The test fails if there is none.
double metric(const View& view, const std::string& name);
// Returns the numbers written on the pixels of the view's first picture.
Grid<uint16_t> numbers_of(const View& view);
// All headings and texts.
std::string words_of(const View& view);

template <class Kind>
const Kind& first_block(const Blocks& blocks) {
    return std::get<Kind>(blocks.at(
        std::ranges::find_if(blocks, [](const Block& block) { return std::holds_alternative<Kind>(block); }) -
        blocks.begin()));
}

// Describes the device that --graphics vulkan opens.
const DeviceInfo& vulkan_info();
bool is_hopper();
bool may_fault_the_gpu();
constexpr const char* why_no_faults =
    "A fault can leave a GPU hung. On one that you can reset, set WARPGLASS_PROVOKE_FAULTS=1.";

}  // namespace wg
