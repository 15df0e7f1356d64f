#pragma once

#include <functional>
#include <stop_token>

// Long work where there are no threads. It runs on the caller's thread, a few milliseconds at a time.
namespace wg {

// Suspends and resumes work. A platform without threads passes its own to set_slicer() at startup.
class Slicer {
public:
    virtual ~Slicer() = default;
    // Returns when the work ends or first pauses.
    virtual void start(std::function<void()> work) = 0;
    // Whether the caller is inside such work.
    virtual bool can_pause() const = 0;
    virtual bool is_slice_over() const = 0;
    // Returns after other work has had a turn.
    virtual void pause() = 0;
};

void set_slicer(Slicer* slicer);
bool has_slicer();

// Without a slicer, the work has ended when this returns. `work` must not throw.
void run_in_slices(std::function<void()> work);

// Long loops call this. In sliced work, it first pauses if the slice is over.
bool should_stop(const std::stop_token& stop);

// Pauses, and returns true, if the caller is sliced work.
bool give_way();

// Like `changed.wait(lock, stop, is_ready)`, but sliced work pauses, because it would block what it waits
// for.
template <class Condition, class Lock, class Predicate>
bool wait_until_ready(Condition& changed, Lock& lock, const std::stop_token& stop,
                      const Predicate& is_ready) {
    for (bool has_paused = true; has_paused && !is_ready() && !stop.stop_requested();) {
        lock.unlock();
        has_paused = give_way();
        lock.lock();
    }
    return changed.wait(lock, stop, is_ready);
}

class TaskScope;
// Replaces this thread's innermost scope, which belongs to the work that is running.
const TaskScope* exchange_task_scope(const TaskScope* scope);

}  // namespace wg
