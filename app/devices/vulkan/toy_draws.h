#pragma once

#include "devices/vulkan/draw_pass.h"
#include "instrument/spirv_probes.h"

namespace wg::vk {

// Runs a user's shader: first with counts and a budget on its loops, and only then as it is, for its time.
class ToyDraws {
public:
    ToyDraws(const Gpu& gpu, Pipelines& pipelines);

    // Throws InputError for a shader that does not compile, or does not end.
    void run(const DrawPass& pass, DrawResult& result);

private:
    struct Built {
        ShaderMap map;
        Owned<VkPipeline> plain;
        Owned<VkPipeline> probed;
    };

    Built build(const Sources& sources) const;
    ToyProfile profile(const DrawPass& pass, const Built& built, const Buffer& inputs) const;

    const Gpu& gpu_;
    Pipelines& pipelines_;
    Owned<VkSampler> sampler_;
    std::vector<Texture> noise_;
    Recent<uint64_t, Built> built_{4};
};

}  // namespace wg::vk
