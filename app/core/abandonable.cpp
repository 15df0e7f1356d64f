#include "core/abandonable.h"

#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "core/error.h"
#include "core/slices.h"
#include "core/task.h"

namespace wg {
namespace {

// With two, new work need not wait for what was just abandoned. With more, repeated cancelling could use up
// the memory.
constexpr int most_work_threads = 2;

struct WorkThreads {
    std::mutex mutex;  // also guards every WorkState
    std::condition_variable_any changed;
    int running = 0;
};

// Each thread shares ownership, so that it never touches a destroyed object.
const std::shared_ptr<WorkThreads>& work_threads() {
    static const auto threads = std::make_shared<WorkThreads>();
    return threads;
}

struct WorkState {
    std::optional<TaskProgress> progress;  // not yet passed on
    bool has_ended = false;
    std::exception_ptr error;
};

void do_work(std::function<void()>& work, const std::stop_token& stop, WorkThreads& threads,
             WorkState& state) {
    const TaskScope scope(stop, [&](const TaskProgress& progress) {
        const std::scoped_lock lock(threads.mutex);
        state.progress = progress;
        threads.changed.notify_all();
    });
    std::exception_ptr error;
    try {
        work();
    } catch (...) {
        error = std::current_exception();
    }
    work = nullptr;  // frees its data before another thread may start
    const std::scoped_lock lock(threads.mutex);
    state.error = std::move(error);
    state.has_ended = true;
    --threads.running;
    threads.changed.notify_all();
}

}  // namespace

void run_abandonable(std::function<void()> work) {
    const std::stop_token stop = task_stop_token();
    if (!stop.stop_possible() || has_slicer()) return work();

    const std::shared_ptr<WorkThreads>& threads = work_threads();
    const auto state = std::make_shared<WorkState>();
    std::unique_lock lock(threads->mutex);
    threads->changed.wait(lock, stop, [&] { return threads->running < most_work_threads; });
    throw_if_cancelled();
    std::thread([work = std::move(work), stop, threads, state]() mutable {
        do_work(work, stop, *threads, *state);
    }).detach();
    ++threads->running;

    while (true) {
        threads->changed.wait(lock, stop, [&] { return state->has_ended || state->progress; });
        throw_if_cancelled();
        const std::optional<TaskProgress> progress = std::exchange(state->progress, std::nullopt);
        if (!progress) break;
        lock.unlock();
        report_progress(*progress);
        lock.lock();
    }
    if (state->error) std::rethrow_exception(std::exchange(state->error, nullptr));
}

bool is_abandonable_work_running() {
    const std::scoped_lock lock(work_threads()->mutex);
    return work_threads()->running > 0;
}

void exit_if_work_is_running(int status) {
    if (!is_abandonable_work_running()) return;
    std::fflush(nullptr);
    std::_Exit(status);
}

}  // namespace wg
