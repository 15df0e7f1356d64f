#pragma once

#include "session/view_evaluator.h"

namespace wg {

// Decides when a view function runs, and how much each run may request. It has no thread, clock or device.
//
// A new job's first run skips deferred requests, so a toggle shows its result at once. Each further run
// handles one deferred request, until none is pending. A continual kernel is then timed again at intervals.
// Only the newest job is kept.
class ProgressiveLoader {
public:
    struct Run {
        Job job;
        RunOptions options;
    };

    // `times_continually` is false for a server, because its GPU is shared.
    ProgressiveLoader(Side side, bool times_continually)
        : side_(side), times_continually_(times_continually) {}

    // Stops the current run if it has run too long. Kernels get more time, because stopping one means
    // restarting the worker process.
    void submit(Job job, Clock::time_point now, bool is_waiting_for_kernel = false);
    // Runs the newest job once more, with its pending requests marked as cancelled.
    void give_up(Clock::time_point now);
    // A slow panel is debounced during a drag on the picture. Call this while the drag continues.
    void extend_debounce(Clock::time_point now);
    void cancel();
    // While paused, a continual kernel is timed only once per job.
    void pause(bool is_paused) { is_paused_ = is_paused; }

    // Returns when the next run is due, or nothing if there is no work.
    std::optional<Clock::time_point> next_start() const;
    Run start(Clock::time_point now);
    // Returns false if the run was stopped, or must be repeated after a download. The caller must then drop
    // its outcome.
    bool finish(const Outcome& outcome, Clock::time_point now);

    // Returns since when the newest job has lacked a complete outcome, or nothing if it has one.
    std::optional<Clock::time_point> stale_since() const { return stale_since_; }

private:
    enum class Next { nothing, first_run, fill_in, retime };

    Side side_;
    bool times_continually_;
    bool is_paused_ = false;

    Job job_;
    Next next_ = Next::nothing;
    Clock::time_point next_at_;
    Clock::time_point times_since_;
    bool is_debounced_ = false;
    bool has_given_up_ = false;
    std::optional<Clock::time_point> stale_since_;

    std::stop_source running_;
    Clock::time_point running_since_;
    bool is_first_run_ = false;
    bool was_slow_ = false;
    int failures_ = 0;  // consecutive
};

}  // namespace wg
