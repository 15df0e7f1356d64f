#pragma once

#include "backends/vulkan/user_shader/pass_program.h"

namespace wg::vk {

// The counts of one or more passes.
struct LaneTally {
    uint32_t warp_widths = 0;
    PassCounts counts;
    std::vector<ShaderLine> lines;
    Grid<LaneUse> by_pixel;  // the counts of each pixel's warp, from the top row

    void add(const LaneTally& other);
};

// The buffers that a pass's probes count in. They must match shaders/probes/toy_probes.glsl.
class LaneCounters {
public:
    // `threads` is the shape of the whole draw or dispatch.
    LaneCounters(const Gpu& gpu, const PassProgram& program, Extent threads);

    std::array<const Buffer*, probe_buffer_count> buffers() const { return {&totals_, &pixels_, &weights_}; }
    void reset(VkCommandBuffer commands, const ShaderInputs& asked) const;
    // Throws InputError if a loop ran past the budget.
    void require_ended(const ShaderInputs& asked) const;
    LaneTally read(Extent image) const;

private:
    const Gpu& gpu_;
    const PassProgram& program_;
    Extent threads_;
    Buffer totals_;
    Buffer pixels_;
    Buffer weights_;
};

}  // namespace wg::vk
