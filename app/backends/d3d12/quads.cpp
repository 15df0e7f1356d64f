#include "backends/d3d12/quads.h"

#include <unordered_map>

namespace wg::d3d {

UninitVector<QuadRecord> quads_of(std::span<const FragmentRecord> fragments) {
    UninitVector<QuadRecord> quads;
    std::unordered_map<uint64_t, uint32_t> places(fragments.size() / 2);
    for (const FragmentRecord& fragment : fragments) {
        QuadRecord first{.x = static_cast<uint16_t>(fragment.x & ~1),
                         .y = static_cast<uint16_t>(fragment.y & ~1),
                         .triangle = fragment.triangle};
        const auto [place, is_new] = places.try_emplace(
            uint64_t{first.triangle} << 32 | uint32_t{first.y} << 16 | first.x, quads.size());
        if (is_new) {
            first.first.warp = place->second;
            first.payload.fill(fragment.payload & ~discarded_bit);
            quads.push_back(first);
        }
        const int lane = fragment.x % 2 + fragment.y % 2 * 2;
        quads[place->second].live |= 1U << lane;
        quads[place->second].payload[lane] = fragment.payload;
    }
    return quads;
}

}  // namespace wg::d3d
