#pragma once

#include <mutex>
#include <thread>

#include "session/blocking_session.h"
#include "session/view_thread.h"

namespace wg {

// Works out the results for an animation's frames on a background thread, with the window's devices.
class AnimationLoader {
public:
    using Work = std::function<std::vector<Results>(BlockingSession&)>;

    struct Loaded {
        std::vector<Results> frames;  // empty after an error
        std::string problem;
    };

    // `wake` is called from the background thread whenever poll() has news.
    AnimationLoader(DevicePoolPtr pool, std::function<void()> wake, Threading threading)
        : pool_(std::move(pool)), wake_(std::move(wake)), threading_(threading) {}

    // Cancels any earlier work.
    void start(Work work);
    void cancel();
    void wait();
    // Returns true if the work has advanced or finished since the last call.
    bool poll();

    std::string progress() const;
    // Returns the outcome once, after the work has finished.
    std::optional<Loaded> take();

private:
    void start_slices(Work work);
    void run(const Work& work, const std::stop_token& stop);
    void tell(const std::function<void()>& edit);

    DevicePoolPtr pool_;
    std::function<void()> wake_;
    Threading threading_;

    mutable std::mutex mutex_;
    std::string progress_;
    std::optional<Loaded> loaded_;
    bool has_news_ = false;
    std::stop_source stop_;
    // Work that is started again when its download ends.
    Work waiting_;
    std::filesystem::path awaited_;
    std::jthread thread_;
};

}  // namespace wg
