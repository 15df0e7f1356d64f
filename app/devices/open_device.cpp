#include "devices/open_device.h"

#include "model/model_run.h"

namespace wg {
namespace {

constexpr size_t least_weight = 256 << 10;  // also limits the number of cached answers

size_t weight_of(const DrawAnswer& answer) {
    size_t bytes = least_weight;
    for (const DrawResultPtr& result : answer.results) {
        if (result->trace) bytes += result->trace->quads.size() * sizeof(QuadRecord);
        if (result->trace && result->trace->summary)
            bytes += result->trace->summary->pixels.size.area() * sizeof(uint32_t);
        if (result->vertices) bytes += result->vertices->records.size() * sizeof(VertexRecord);
        if (result->threads) bytes += result->threads->threads.size.area() * sizeof(ThreadId);
        bytes += result->image.size.area() * sizeof(Color);
        if (result->bounds) bytes += result->bounds->fates.size.area() * sizeof(PixelFates);
    }
    // Overweight large answers, so that at most three are cached. Dragging never reuses its traces, and
    // allocating fresh memory is slow.
    constexpr size_t large = 8'000'000;
    constexpr size_t overweight = size_t{80} << 20;
    return bytes > large ? std::max(bytes, overweight) : bytes;
}

size_t weight_of(const KernelResult& result) {
    size_t bytes = least_weight;
    for (const Bytes& output : result.outputs) bytes += output.size();
    if (result.model && result.model->first_launch) {
        for (const ptx::SavedAllocation& each : result.model->first_launch->memory)
            bytes += each.data.size() + each.states.size();
    }
    return bytes;
}

}  // namespace

void remember(OpenGraphics& device, uint64_t key, const DrawAnswer& answer) {
    device.cache.add(key, answer, weight_of(answer));
}

void remember(OpenCompute& device, uint64_t key, const OpenCompute::Answer& answer) {
    device.cache.add(key, answer, weight_of(*answer.result));
}

}  // namespace wg
