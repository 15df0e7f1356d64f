#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>

namespace wg::d3d {

struct AdapterFacts {
    uint64_t luid = 0;  // Windows's number for the GPU, which is the same in every API
    uint32_t vendor = 0;
    bool is_software = false;
    bool has_d3d12 = true;
};

// Returns the index of the GPU that Vulkan has chosen, or else of the one that it would choose: NVIDIA's
// before another vendor's. `adapters` has the fastest first, and must not be empty. `vulkan_luid` may be 0.
inline size_t choose_adapter(std::span<const AdapterFacts> adapters, uint64_t vulkan_luid) {
    constexpr uint32_t nvidia = 0x10DE;
    const auto merit = [&](const AdapterFacts& each) {
        return std::tuple(each.has_d3d12, !each.is_software, vulkan_luid != 0 && each.luid == vulkan_luid,
                          each.vendor == nvidia);
    };
    return std::ranges::max_element(adapters, {}, merit) - adapters.begin();
}

}  // namespace wg::d3d
