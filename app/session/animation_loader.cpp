#include "session/animation_loader.h"

#include "core/slices.h"
#include "core/task.h"
#include "platform/downloads.h"

namespace wg {

void AnimationLoader::start(Work work) {
    cancel();
    if (threading_ == Threading::none) return start_slices(std::move(work));
    thread_ = std::jthread([this, work = std::move(work)](const std::stop_token& stop) { run(work, stop); });
}

void AnimationLoader::start_slices(Work work) {
    stop_ = {};
    run_in_slices([this, work = std::move(work), stop = stop_.get_token()] { run(work, stop); });
}

void AnimationLoader::cancel() {
    stop_.request_stop();
    waiting_ = nullptr;
    thread_.request_stop();
    wait();
    progress_.clear();
    loaded_.reset();
}

void AnimationLoader::wait() {
    if (thread_.joinable()) thread_.join();
}

bool AnimationLoader::poll() {
    if (waiting_ && !is_downloading(awaited_)) start_slices(std::exchange(waiting_, nullptr));
    const std::scoped_lock lock(mutex_);
    return std::exchange(has_news_, false);
}

std::string AnimationLoader::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

std::optional<AnimationLoader::Loaded> AnimationLoader::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(loaded_, std::nullopt);
}

void AnimationLoader::tell(const std::function<void()>& edit) {
    const std::scoped_lock lock(mutex_);
    edit();
    has_news_ = true;
    if (wake_) wake_();
}

void AnimationLoader::run(const Work& work, const std::stop_token& stop) {
    const TaskScope scope(stop, [this](const TaskProgress& now) { tell([&] { progress_ = now.text(); }); });
    Loaded loaded;
    try {
        BlockingSession session(pool_);
        loaded.frames = work(session);
    } catch (const StillDownloading& download) {
        if (stop.stop_requested()) return;
        waiting_ = work;
        awaited_ = download.file;
        return;
    } catch (const std::exception&) {
        loaded.problem = message_of(std::current_exception());
    }
    if (!stop.stop_requested()) tell([&] { loaded_ = std::move(loaded); });
}

}  // namespace wg
