#pragma once

#include "devices/caching_gpu.h"
#include "documents/state.h"

namespace wg {

// A lesson's two views.
enum class Side { main, panel };

// Everything that a view depends on.
struct Job {
    const Lesson* lesson = nullptr;
    Settings settings;
    DeviceChoice devices;

    bool operator==(const Job&) const = default;
};

Job job_of(const State& state);
// The state must have a pin.
Job pinned_job_of(const State& state);

// The result of one run of a view function.
struct Outcome {
    Job job;
    ViewPtr view;  // null after an error
    std::exception_ptr error;
    std::filesystem::path awaited;  // if set, the error is only that this file is still downloading
    bool is_compute_error = false;  // the error came from the compute device
    bool has_pending = false;       // another run will add to the view
    bool is_continual = false;      // worth running again, even after an error
    RecordedValues recorded_values;
    bool has_passed_over_gpu =
        false;  // the draws are not from this machine's GPU, because it is not NVIDIA's
    // The panel's outcome also describes the compute device.
    bool is_compute_open = false;
    bool is_compute_live = false;
    std::string why_not_live;
};

std::string message_of(const std::exception_ptr& error);

// Runs one of a lesson's two view functions, on the calling thread.
class ViewEvaluator {
public:
    ViewEvaluator(Side side, DevicePoolPtr pool) : side_(side), gpu_(std::move(pool)) {}

    // Errors are returned in the outcome, not thrown.
    Outcome evaluate(const Job& job, const RunOptions& options);
    // Thread-safe.
    bool is_waiting_for_kernel() const { return gpu_.is_waiting_for_kernel(); }

private:
    // A view that is not complete goes on with the devices that it fell back to, which hold its answers.
    struct Unfinished {
        Job job;
        DeviceChoice devices;
        bool has_passed_over_gpu = false;
    };

    void open_device(Outcome& outcome, const DeviceChoice& devices);
    void keep_last_good(Outcome& outcome);

    Side side_;
    CachingGpu gpu_;
    std::optional<Unfinished> unfinished_;
    ViewPtr last_good_;  // last view of user code that had no error
};

}  // namespace wg
