#include "core/parallel.h"

#include <windows.h>

#include <algorithm>
#include <exception>
#include <thread>

namespace wg {
namespace {

struct ParallelParts {
    size_t count;
    size_t parts;
    const std::function<void(size_t, size_t)>* work;
    std::atomic<size_t> next = 0;
    std::atomic_flag has_failed;
    std::exception_ptr error;

    void run() noexcept {
        try {
            for (size_t part = next++; part < parts; part = next++)
                (*work)(count* part / parts, count * (part + 1) / parts);
        } catch (...) {
            if (!has_failed.test_and_set()) error = std::current_exception();
        }
    }
};

void CALLBACK run_parts(PTP_CALLBACK_INSTANCE /*instance*/, void* parts, PTP_WORK /*task*/) {
    static_cast<ParallelParts*>(parts)->run();
}

}  // namespace

size_t parallel_parts() {
    constexpr unsigned memory_allows = 16;
    static const size_t parts = std::clamp(std::thread::hardware_concurrency(), 1U, memory_allows);
    return parts;
}

void in_parallel(size_t count, size_t least_each, const std::function<void(size_t, size_t)>& work) {
    ParallelParts shared{count, std::min(count / least_each, parallel_parts()), &work};
    PTP_WORK task = shared.parts > 1 ? CreateThreadpoolWork(run_parts, &shared, nullptr) : nullptr;
    if (task == nullptr) return work(0, count);
    for (size_t i = 1; i < shared.parts; ++i) SubmitThreadpoolWork(task);
    // This thread takes parts too, and cancels the helpers that have not begun. So a nested loop never waits
    // for a free thread.
    shared.run();
    WaitForThreadpoolWorkCallbacks(task, TRUE);
    CloseThreadpoolWork(task);
    if (shared.error) std::rethrow_exception(shared.error);
}

}  // namespace wg
