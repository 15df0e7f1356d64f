#include "backends/vulkan/trace_reducer.h"

#include "requests/shipped_sources.h"

namespace wg::vk {
namespace {

constexpr int reducing_threads = 128;  // the largest workgroup that every device has
constexpr uint32_t most_selected_quads = 1 << 16;

// Must match shaders/probes/summarize_quads.comp.
struct Totals {
    std::array<uint32_t, quad_lanes> quads_by_live_lanes;
    uint32_t warp_widths;  // ORed together
    uint32_t does_not_fit;
};

void clear(VkCommandBuffer commands, std::initializer_list<const Buffer*> buffers) {
    for (const Buffer* buffer : buffers) vkCmdFillBuffer(commands, buffer->handle.get(), 0, VK_WHOLE_SIZE, 0);
}

}  // namespace

TraceReducer::TraceReducer(const Gpu& gpu, Pipelines& pipelines)
    : gpu_(gpu), pipelines_(pipelines), totals_(gpu.create_buffer(sizeof(Totals))) {}

Owned<VkPipeline> TraceReducer::pipeline_of(const std::string& kernel, Defines defines) {
    if (sources_.empty())
        sources_ = load_sources({"summarize_quads.comp", "add_light.comp", "select_warps.comp"});
    return pipelines_.compute(
        sources_, {.kernel = kernel, .defines = std::move(defines), .block = {reducing_threads, 1}});
}

void TraceReducer::reserve(Buffer& buffer, uint64_t bytes) const {
    if (buffer.bytes < bytes) buffer = gpu_.create_buffer(bytes);
}

void TraceReducer::dispatch(VkCommandBuffer commands, const Owned<VkPipeline>& pipeline,
                            const std::vector<uint32_t>& numbers) const {
    constexpr uint32_t groups_per_row = 256;
    constexpr uint32_t row = groups_per_row * reducing_threads;
    barrier(commands);
    pipelines_.bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.get(),
                    std::as_bytes(std::span(numbers)));
    vkCmdDispatch(commands, groups_per_row, (numbers.front() + row - 1) / row, 1);
}

std::optional<TraceSummary> TraceReducer::summarize(const Buffer& records, uint32_t count, Extent size) {
    const uint64_t bytes = size.area() * sizeof(uint32_t);
    if (bytes > gpu_.adapter().properties.limits.maxStorageBufferRange) return std::nullopt;
    reserve(pixels_, bytes);
    reserve(visible_, bytes);
    const auto adding_up = pipeline_of("summarize_quads");
    const auto adding_light = pipeline_of("add_light");
    pipelines_.use_buffers({&records, &pixels_, &visible_, &totals_});
    gpu_.submit([&](VkCommandBuffer commands) {
        clear(commands, {&pixels_, &visible_, &totals_});
        dispatch(commands, adding_up,
                 {count, static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height)});
        dispatch(commands, adding_light, {static_cast<uint32_t>(size.area())});
    });
    const Totals totals = gpu_.download<Totals>(totals_, 1).front();
    // Warps of mixed widths have to be told apart one by one.
    if (totals.does_not_fit != 0 || !std::has_single_bit(totals.warp_widths)) return std::nullopt;
    TraceSummary summary{.warp_width = static_cast<int>(totals.warp_widths),
                         .pixels = Grid<uint32_t>::unset(size)};
    summary.quads_by_live_lanes.assign(totals.quads_by_live_lanes.begin(), totals.quads_by_live_lanes.end());
    gpu_.download(pixels_, std::as_writable_bytes(std::span(summary.pixels.values)));
    return summary;
}

std::optional<UninitVector<QuadRecord>> TraceReducer::select_warps(const Buffer& records, uint32_t count,
                                                                   uint32_t warps, Pixel at) {
    reserve(selected_, most_selected_quads * sizeof(QuadRecord));
    reserve(marks_, std::bit_ceil(warps) * sizeof(uint32_t));
    const auto marking = pipeline_of("select_warps");
    const auto copying = pipeline_of("select_warps", {{"COPY", "1"}});
    const auto position = static_cast<uint32_t>((at.x & ~1) | (at.y & ~1) << 16);
    const std::vector<uint32_t> numbers{count, warps, position, most_selected_quads};
    pipelines_.use_buffers({&records, &marks_, &selected_, &totals_});
    gpu_.submit([&](VkCommandBuffer commands) {
        clear(commands, {&marks_, &totals_});
        dispatch(commands, marking, numbers);
        dispatch(commands, copying, numbers);
    });
    const uint32_t found = gpu_.download<uint32_t>(totals_, 1).front();
    if (found > most_selected_quads) return std::nullopt;
    UninitVector<QuadRecord> quads(found);
    gpu_.download(selected_, std::as_writable_bytes(std::span(quads)));
    return quads;
}

}  // namespace wg::vk
