#include "session/view_thread.h"

#include "core/slices.h"
#include "core/task.h"
#include "platform/downloads.h"

namespace wg {

ViewThread::ViewThread(Side side, const DevicePoolPtr& pool, std::function<void()> wake, Threading threading)
    : evaluator_(side, pool), wake_(std::move(wake)), loader_(side, pool->backends().link() == nullptr) {
    if (threading == Threading::background)
        thread_ = std::jthread([this](const std::stop_token& closing) { serve(closing); });
}

ViewThread::~ViewThread() {
    thread_.request_stop();
    cancel();
}

void ViewThread::change(const std::function<void()>& edit) {
    const std::scoped_lock lock(mutex_);
    edit();
    changed_.notify_all();
}

void ViewThread::submit(Job job, Clock::time_point now) {
    change([&] {
        loader_.submit(std::move(job), now, evaluator_.is_waiting_for_kernel());
        awaited_.clear();
    });
}

void ViewThread::give_up() {
    change([&] { loader_.give_up(Clock::now()); });
}

void ViewThread::extend_debounce() {
    change([&] { loader_.extend_debounce(Clock::now()); });
}

void ViewThread::cancel() {
    change([&] { loader_.cancel(); });
}

void ViewThread::pause(bool is_paused) {
    change([&] { loader_.pause(is_paused); });
}

std::vector<Outcome> ViewThread::take_outcomes() {
    std::unique_lock lock(mutex_);
    const std::optional<Clock::time_point> due = loader_.next_start();
    if (!thread_.joinable() && !is_in_slices_ && due && *due <= Clock::now() && !is_downloading(awaited_)) {
        is_in_slices_ = true;
        lock.unlock();
        run_in_slices([this] {
            std::unique_lock own(mutex_);
            run_once(own);
            is_in_slices_ = false;
        });
        lock.lock();
    }
    return std::exchange(outcomes_, {});
}

double ViewThread::stale_seconds() const {
    const std::scoped_lock lock(mutex_);
    const std::optional<Clock::time_point> since = loader_.stale_since();
    return since ? std::max(1e-6, std::chrono::duration<double>(Clock::now() - *since).count()) : 0;
}

void ViewThread::wait_until_current() {
    std::unique_lock lock(mutex_);
    while (loader_.stale_since()) thread_.joinable() ? changed_.wait(lock) : run_once(lock);
}

std::string ViewThread::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

void ViewThread::serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (!closing.stop_requested()) {
        const std::optional<Clock::time_point> due = loader_.next_start();
        const auto has_changed = [&] { return loader_.next_start() != due; };
        if (!due) {
            changed_.wait(lock, closing, has_changed);
        } else if (*due > Clock::now()) {
            changed_.wait_until(lock, closing, *due, has_changed);
        } else {
            run_once(lock);
        }
    }
}

void ViewThread::run_once(std::unique_lock<std::mutex>& lock) {
    const ProgressiveLoader::Run run = loader_.start(Clock::now());
    lock.unlock();
    const TaskScope scope(run.options.stop, [this](const TaskProgress& progress) {
        const std::scoped_lock reporting(mutex_);
        progress_ = progress.text();
    });
    Outcome outcome = evaluator_.evaluate(run.job, run.options);
    lock.lock();
    awaited_ = outcome.awaited;
    progress_ = awaited_.empty() ? "" : "Downloading";
    if (!loader_.finish(outcome, Clock::now())) return;
    outcomes_.push_back(std::move(outcome));
    changed_.notify_all();
    if (wake_) wake_();
}

}  // namespace wg
