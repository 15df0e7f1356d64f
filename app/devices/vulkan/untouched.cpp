#include "devices/vulkan/untouched.h"

namespace wg::vk {
namespace {

bool counts_invocations(const Gpu& gpu) {
    return gpu.adapter().features.pipelineStatisticsQuery == VK_TRUE;
}

DrawProgram program_of(const DrawRequest& request) {
    constexpr std::array effects{"PLAIN",         "DISCARD",    "DISCARD_NEVER", "DEPTH",
                                 "DEPTH_GREATER", "DEPTH_LESS", "STORE",         "SAMPLE_MASK"};
    DrawProgram program{"scene.vert", "scene.frag", request.state, material_defines(request.material), true};
    const Effect effect = request.state.effect;
    // Under forced early tests a written depth is ignored, and SPIR-V does not allow the pair.
    const bool writes_depth =
        effect == Effect::depth || effect == Effect::depth_greater || effect == Effect::depth_less;
    if (!(writes_depth && request.state.force_early))
        program.defines[effects.at(static_cast<size_t>(effect))] = "1";
    if (request.state.force_early) program.defines["FORCE_EARLY"] = "1";
    return program;
}

Cost count(const DrawPass& pass, VkPipeline pipeline) {
    const Queries samples(pass.gpu, VK_QUERY_TYPE_OCCLUSION, 1);
    std::optional<Queries> invocations;
    if (counts_invocations(pass.gpu)) invocations.emplace(pass.gpu, VK_QUERY_TYPE_PIPELINE_STATISTICS, 1);
    pass.gpu.submit([&](VkCommandBuffer commands) {
        samples.reset(commands);
        if (invocations) invocations->reset(commands);
        pass.record(commands, pipeline,
                    {.samples = &samples, .invocations = invocations ? &*invocations : nullptr});
    });
    Cost cost{.invocations = {.reason = "This driver does not count invocations."},
              .samples_passed = samples.read().front()};
    if (invocations) cost.invocations = {invocations->read().front()};
    return cost;
}

// The whole draw once for each tile, scissored to it.
Grid<uint32_t> count_tiles(const DrawPass& pass, VkPipeline pipeline, Extent tile) {
    const Extent size = pass.request.size;
    Grid<uint32_t> tiles(grid_for(size, tile));
    const Queries invocations(pass.gpu, VK_QUERY_TYPE_PIPELINE_STATISTICS, tiles.values.size());
    pass.gpu.submit([&](VkCommandBuffer commands) {
        invocations.reset(commands);
        for (uint32_t i = 0; i < tiles.values.size(); ++i) {
            const VkOffset2D corner{tiles.pixel(i).x * tile.width, tiles.pixel(i).y * tile.height};
            const Extent inside{std::min(tile.width, size.width - corner.x),
                                std::min(tile.height, size.height - corner.y)};
            pass.record(commands, pipeline,
                        {.area = {corner, to_vulkan(inside)}, .invocations = &invocations, .query = i});
            barrier(commands);
        }
    });
    std::ranges::copy(invocations.read(), tiles.values.begin());
    return tiles;
}

}  // namespace

void draw_untouched(const DrawPass& pass, bool wants_image, DrawResult& result) {
    const DrawRequest& request = pass.request;
    const auto pipeline = pass.pipelines.graphics(request.sources, program_of(request));
    const Buffer scratch = pass.gpu.create_buffer(request.size.width * sizeof(uint32_t));
    pass.pipelines.use_buffers({&scratch, &scratch, &scratch, &pass.numbers});
    Cost cost = count(pass, pipeline.get());
    if (wants_image) result.image = pass.gpu.download(pass.targets.color);
    if (request.wanted.tiles && counts_invocations(pass.gpu))
        result.tiles = count_tiles(pass, pipeline.get(), *request.wanted.tiles);
    if (!request.wanted.cost) return;
    // The counted draw was the warm-up.
    const int samples = result.device.provenance.on_cpu ? 3 : 9;
    cost.milliseconds = time_commands(
        pass.gpu, samples, [&](VkCommandBuffer commands) { pass.record(commands, pipeline.get(), {}); });
    result.cost = std::move(cost);
}

}  // namespace wg::vk
