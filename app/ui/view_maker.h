#pragma once

#include "devices/benches.h"
#include "documents/state.h"

namespace wg {

using RemotePtr = std::shared_ptr<Remote>;

enum class Side { main, panel };

struct Job {
    const Lesson* lesson = nullptr;
    Settings settings;
    DeviceName device;

    bool operator==(const Job&) const = default;
};

Job job_of(const State& state, Side side);
// The state must have a pin.
Job pinned_job_of(const State& state, Side side);

struct Outcome {
    Job job;
    ViewPtr view;  // absent after an error
    std::exception_ptr error;
    bool device_is_open = false;
    bool has_pending = false;  // so another run will add to the view
    bool is_live_kernel = false;
    bool is_continual = false;  // so it is worth running again
    RecordedValues recorded_values;
    std::string why_not_live;
    std::vector<std::string> reports;
};

std::string text_of(const std::exception_ptr& error);

// Works out one of a lesson's two views. The last few devices stay open, since tours and comparisons go
// back and forth between them.
class ViewMaker {
public:
    ViewMaker(Side side, RemotePtr remote, Reporter report);

    // A failure is in the outcome.
    Outcome make(const Job& job, const BenchRun& run = {});

private:
    void attempt(Outcome& outcome, const DeviceName& device, const BenchRun& run);
    void close_devices();
    void keep_last_good(Outcome& outcome);

    Side side_;
    RemotePtr remote_;
    Reporter report_;
    int epoch_ = 0;
    ViewPtr last_good_;  // of a user's own code
    Recent<DeviceName, std::unique_ptr<GraphicsBench>> graphics_{3};
    Recent<DeviceName, std::unique_ptr<ComputeBench>> compute_{2};
};

// A state with its views, on common scales. Any view may be absent.
struct Results {
    State state;
    ViewPtr main;
    ViewPtr panel;
    ViewPtr pinned_main;
    ViewPtr pinned_panel;

    // Gives the panel's listing a tab for the main view's shader.
    void offer_shader();
    std::vector<ViewPtr*> views() { return {&main, &panel, &pinned_main, &pinned_panel}; }
};

// For commands, which wait for their views. What it has to report goes to standard error.
class Studio {
public:
    explicit Studio(const RemotePtr& remote = {});

    // Both throw what a device threw.
    ViewPtr view_of(const Job& job, Side side, const BenchRun& run = {});
    Results results_of(const State& state, bool with_main = true, bool with_panel = true);

    // Those of the last main view, where it came from a recording.
    const RecordedValues& recorded_values() const { return recorded_values_; }

private:
    RecordedValues recorded_values_;
    RemotePtr remote_;
    bool has_reported_loss_ = false;
    ViewMaker main_;
    ViewMaker panel_;
};

}  // namespace wg
