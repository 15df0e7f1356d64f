#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "devices/benches.h"
#include "lessons/lesson.h"

namespace wg {

struct Job {
    const Lesson* lesson = nullptr;
    Settings settings;
    DeviceName device;

    bool operator==(const Job&) const = default;
};

struct Outcome {
    Job job;
    std::shared_ptr<const View> view;  // absent after an error
    std::exception_ptr error;
    bool device_is_open = false;
    bool has_pending = false;     // so another run will add to the view
    bool is_live_kernel = false;  // so it is worth running again
    RecordedValues recorded_values;
    std::string why_not_live;
    std::vector<std::string> reports;
};

// Works out one of a lesson's two views on a thread of its own, so that the window never waits for a device.
// Only the newest job is kept.
class Pane {
public:
    enum class Kind { main, panel };

    // `wake` is called from the pane's thread whenever there is an outcome to take.
    Pane(Kind kind, std::function<void()> wake);
    ~Pane();
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;

    void submit(Job job);
    void cancel();
    std::vector<Outcome> take_outcomes();
    // For how long the newest outcome has not been that of the newest job; 0 when it is.
    double stale_seconds() const;
    void wait_until_current() const;

private:
    using Clock = std::chrono::steady_clock;

    void serve(const std::stop_token& closing);
    Outcome work(const Job& job, const BenchRun& run);

    Kind kind_;
    std::function<void()> wake_;

    // These belong to the thread.
    std::optional<DeviceName> open_device_;
    std::unique_ptr<GraphicsBench> graphics_;
    std::unique_ptr<ComputeBench> compute_;
    std::vector<std::string> reports_;

    mutable std::mutex mutex_;
    mutable std::condition_variable_any changed_;
    std::optional<Job> waiting_;
    std::stop_source running_;
    Clock::time_point running_since_;
    std::optional<Clock::time_point> stale_since_;
    std::vector<Outcome> outcomes_;
    std::jthread thread_;
};

}  // namespace wg
