#include "session/progressive_loader.h"

#include "core/slices.h"

namespace wg {

using namespace std::chrono_literals;

namespace {

constexpr std::chrono::milliseconds debounce = 300ms;
// Live timing retries after a temporary error, but stops sending work to a GPU that keeps failing.
constexpr int most_failures = 3;

bool only_moves_picture(const Job& from, const Job& to) {
    if (from.lesson != to.lesson || from.devices != to.devices) return false;
    const Assignments changed = differences(from.settings, to.settings);
    return !changed.empty() && std::ranges::all_of(changed, [&](const auto& change) {
        return to.settings.spec(change.first).placement == Placement::picture;
    });
}

}  // namespace

void ProgressiveLoader::submit(Job job, Clock::time_point now, bool is_waiting_for_kernel) {
    // Let short runs finish, or a drag would never show anything.
    const bool may_use_worker = !has_slicer() && (side_ == Side::panel || is_waiting_for_kernel);
    if (now - running_since_ > (may_use_worker ? 5s : 400ms)) running_.request_stop();
    is_debounced_ = side_ == Side::panel && was_slow_ && only_moves_picture(job_, job);
    job_ = std::move(job);
    next_ = Next::first_run;
    next_at_ = now + (is_debounced_ ? debounce : 0ms);
    times_since_ = now;
    has_given_up_ = false;
    if (!stale_since_) stale_since_ = now;
}

void ProgressiveLoader::give_up(Clock::time_point now) {
    submit(job_, now);
    has_given_up_ = true;
}

void ProgressiveLoader::extend_debounce(Clock::time_point now) {
    if (is_debounced_ && next_ == Next::first_run) next_at_ = now + debounce;
}

void ProgressiveLoader::cancel() {
    running_.request_stop();
    next_ = Next::nothing;
    stale_since_.reset();
}

std::optional<Clock::time_point> ProgressiveLoader::next_start() const {
    if (next_ == Next::nothing || (next_ == Next::retime && is_paused_)) return std::nullopt;
    return next_at_;
}

ProgressiveLoader::Run ProgressiveLoader::start(Clock::time_point now) {
    const Next kind = std::exchange(next_, Next::nothing);
    is_first_run_ = kind == Next::first_run;
    if (kind == Next::retime) times_since_ = now;
    running_ = {};
    running_since_ = now;
    return {job_,
            {.stop = running_.get_token(),
             .deferred_budget = is_first_run_ ? 0 : 1,
             .times_since = times_since_,
             .is_cancelled = has_given_up_}};
}

bool ProgressiveLoader::finish(const Outcome& outcome, Clock::time_point now) {
    const Clock::duration took = now - running_since_;
    failures_ = outcome.error ? (is_first_run_ ? 0 : failures_) + 1 : 0;
    if (is_first_run_) was_slow_ = took > 50ms;
    if (running_.stop_requested()) return false;
    if (!outcome.awaited.empty()) {
        if (next_ == Next::nothing) next_ = is_first_run_ ? Next::first_run : Next::fill_in;
        return false;
    }
    if (next_ == Next::first_run) {
        stale_since_ = now;
    } else if (outcome.has_pending) {
        next_ = Next::fill_in;
        // Delay deferred work, so that the next move of a drag can run first.
        next_at_ = now + (is_first_run_ && side_ == Side::main ? 80ms : 0ms);
    } else {
        stale_since_.reset();
        if (outcome.is_continual && times_continually_ && failures_ < most_failures) next_ = Next::retime;
        // Wait longer than the run took, so that the device is idle most of the time.
        next_at_ = now + (outcome.error ? 2s : std::clamp<Clock::duration>(3 * took, 100ms, 2s));
    }
    return true;
}

}  // namespace wg
