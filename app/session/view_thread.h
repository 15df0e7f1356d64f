#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>

#include "session/progressive_loader.h"

namespace wg {

// With `none`, each call of take_outcomes() starts one run on the calling thread, with run_in_slices(). That
// suits a platform without threads, where the only devices are the model and recordings.
enum class Threading { background, none };

// Evaluates one of a lesson's two views on a background thread, so that the window never waits for a device.
class ViewThread {
public:
    // `wake` is called from the background thread whenever an outcome is ready.
    ViewThread(Side side, const DevicePoolPtr& pool, std::function<void()> wake,
               Threading threading = Threading::background);
    ~ViewThread();
    ViewThread(const ViewThread&) = delete;
    ViewThread& operator=(const ViewThread&) = delete;

    // See ProgressiveLoader for these five functions.
    void submit(Job job, Clock::time_point now = Clock::now());
    void give_up();
    void extend_debounce();
    void cancel();
    void pause(bool is_paused);

    std::vector<Outcome> take_outcomes();
    // Returns how long the newest job has been waiting for its complete outcome, or 0 if it has it.
    double stale_seconds() const;
    void wait_until_current();
    // Returns the running job's latest progress text, or an empty string.
    std::string progress() const;

private:
    void change(const std::function<void()>& edit);
    void serve(const std::stop_token& closing);
    // The lock is released while the view function runs.
    void run_once(std::unique_lock<std::mutex>& lock);

    ViewEvaluator evaluator_;
    std::function<void()> wake_;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    ProgressiveLoader loader_;
    std::string progress_;
    std::vector<Outcome> outcomes_;
    bool is_in_slices_ = false;
    std::filesystem::path awaited_;  // the download that the last run needed
    std::jthread thread_;
};

}  // namespace wg
