#include "devices/kernel_runner.h"

#include "core/overloaded.h"
#include "core/text.h"
#include "devices/warm_up.h"

namespace wg {

KernelResult KernelRunner::run(const ComputeRequest& request, const KernelHints& hints) {
    KernelResult result{.device = info(), .warp_size = warp_size()};
    std::visit(Overloaded{[&](const KernelRequest& kernel) {
                              check_and_time(kernel, result);
                              compile_ahead(kernel.sources, hints.compile_ahead);
                          },
                          [&](const CompileRequest& code) { compile(code, result); },
                          [&](const OccupancyRequest& query) {
                              result.residency = residency_of(query.sources, query.launch);
                          },
                          [&](const auto& of_user) { user_kernels().answer(of_user, result); }},
               request);
    return result;
}

void KernelRunner::check_and_time(const KernelRequest& request, KernelResult& result) {
    result.sizes = request.sizes;
    const Launch* timed = launch_in(request.operation);
    std::vector<BufferSpec> buffers = request.buffers;
    const size_t wrong_count = buffers.size();
    buffers.push_back({sizeof(uint32_t)});
    std::optional<Launch> check = request.check;
    if (check) check->buffers.push_back(static_cast<int>(wrong_count));
    const auto prepare = [&] {
        fill_buffers(buffers);
        for (const Launch& launch : request.prepare) execute(request.sources, launch);
    };
    prepare();
    // A launch in a sequence may depend on those before it, so it cannot be tried alone.
    const auto* alone = std::get_if<Launch>(&request.operation);
    bool is_used = alone != nullptr && try_out(request.sources, *alone);
    if (check) is_used |= try_out(request.sources, *check);
    if (is_used) prepare();

    execute(request.sources, request.operation);
    if (check) {
        execute(request.sources, *check);
        result.wrong_elements = elements_of<uint32_t>(read_buffer(wrong_count, sizeof(uint32_t))).at(0);
    }
    for (size_t i = 0; i < request.buffers.size(); ++i) {
        if (buffers[i].read_back) result.outputs.push_back(read_buffer(i, buffers[i].bytes));
    }

    if (const uint32_t wrong = result.wrong_elements.value_or(0); wrong > 0) {
        result.milliseconds.reason =
            fmt::format("{} came out wrong, and a wrong kernel gets no time.", count_of(wrong, "element"));
    } else if (request.timing.batches > 0) {
        result.milliseconds = time_warm(request);
    }
    if (timed != nullptr) result.residency = residency_of(request.sources, *timed);
    describe_run(request, result);
    if (!request.counters.empty()) result.counters = count(request);
}

OrReason<std::vector<double>> KernelRunner::time_warm(const KernelRequest& request) {
    // Longer than any pause that the window makes between runs of a kernel on screen.
    constexpr std::chrono::seconds rest(3);
    OrReason<std::vector<double>> samples = time(request.sources, request.operation, 1, 2);
    if (!samples) return samples;
    const int launches = request.timing.launches_for(samples->front());
    const auto time_batches = [&] {
        // The first batch is discarded. It fills the queue, so that later batches never wait for the host.
        auto batches = time(request.sources, request.operation, request.timing.batches + 1, launches);
        if (batches) batches.value->erase(batches.value->begin());
        return batches;
    };
    if (info().provenance.on_cpu || runs_on_cpu(request.operation)) return time_batches();
    const bool has_rested = !last_timed_ || std::chrono::steady_clock::now() - *last_timed_ > rest;
    samples = time_when_settled(has_rested, launches, time_batches);
    last_timed_ = std::chrono::steady_clock::now();
    return samples;
}

}  // namespace wg
