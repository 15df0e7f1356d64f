#include "backends/d3d12/adapter_choice.h"

#include <gtest/gtest.h>

#include <vector>

namespace wg::d3d {
namespace {

constexpr AdapterFacts intel_adapter{1, 0x8086};
constexpr AdapterFacts geforce_adapter{2, 0x10DE};
constexpr AdapterFacts radeon_adapter{3, 0x1002};
constexpr AdapterFacts software_adapter{4, 0x1414, true};

uint64_t chosen_luid(const std::vector<AdapterFacts>& adapters, uint64_t vulkan_luid) {
    return adapters.at(choose_adapter(adapters, vulkan_luid)).luid;
}

TEST(AdapterChoice, IsVulkansGpu) {
    EXPECT_EQ(chosen_luid({intel_adapter, geforce_adapter, software_adapter}, 2), 2U);
    EXPECT_EQ(chosen_luid({geforce_adapter, intel_adapter}, 1), 1U) << "an old GeForce has no Vulkan 1.3";
}

TEST(AdapterChoice, WithoutVulkanIsNvidiasOrElseTheFastest) {
    EXPECT_EQ(chosen_luid({intel_adapter, geforce_adapter, software_adapter}, 0), 2U);
    EXPECT_EQ(chosen_luid({radeon_adapter, intel_adapter}, 0), 3U);
    EXPECT_EQ(chosen_luid({software_adapter, intel_adapter}, 99), 1U);
    EXPECT_EQ(chosen_luid({{2, 0x10DE, false, false}, software_adapter}, 2), 4U)
        << "that GPU has no Direct3D 12";
}

}  // namespace
}  // namespace wg::d3d
