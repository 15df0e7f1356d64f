#pragma once

#include "backends/vulkan/pipelines.h"

namespace wg::vk {

// Compute passes over the records of a trace, so that only a small result has to be read back.
class TraceReducer {
public:
    TraceReducer(const Gpu& gpu, Pipelines& pipelines);

    // Both return nothing if the trace is beyond their limits.
    std::optional<TraceSummary> summarize(const Buffer& records, uint32_t count, Extent size);
    std::optional<UninitVector<QuadRecord>> select_warps(const Buffer& records, uint32_t count,
                                                         uint32_t warps, Pixel at);

private:
    // Records one thread for each of `numbers[0]` items, after all earlier work.
    void dispatch(VkCommandBuffer commands, const Owned<VkPipeline>& pipeline,
                  const std::vector<uint32_t>& numbers) const;
    Owned<VkPipeline> pipeline_of(const std::string& kernel, Defines defines = {});
    void reserve(Buffer& buffer, uint64_t bytes) const;

    const Gpu& gpu_;
    Pipelines& pipelines_;
    Sources sources_;  // empty until a draw is heavy enough to need them
    Buffer pixels_;
    Buffer visible_;
    Buffer marks_;
    Buffer selected_;
    Buffer totals_;
};

}  // namespace wg::vk
