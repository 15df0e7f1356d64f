#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/image.h"
#include "requests/device_info.h"

// Keeps each GPU submission short. Windows and amdgpu reset the GPU if a submission takes 2 seconds, and that
// can end the whole desktop session.
namespace wg {

constexpr double longest_submission_ms = 500;
// A CUDA launch cannot be split, so it may take longer.
constexpr double longest_launch_ms = 1000;

// Runs `work`, which covers `size` pixels or workgroups, and returns its time in milliseconds.
using Stopwatch = std::function<double(Extent size, const std::function<void()>& work)>;

// Returns a stopwatch that uses the host's clock. It is empty for a software driver, which is never reset and
// so needs no limit.
Stopwatch stopwatch_for(const DeviceInfo& device);

// Runs `work` and returns its time in milliseconds, or 0 if the stopwatch is empty.
double measured(const Stopwatch& stopwatch, Extent size, const std::function<void()>& work);

// Predicts how many milliseconds `run(size)` would take, by timing smaller sizes. The first trial covers at
// most `safe_area`, and no later one is expected to exceed the limit. Returns 0 without running anything if
// `size` is safe or the stopwatch is empty.
double predict_milliseconds(Extent size, size_t safe_area, const Stopwatch& stopwatch,
                            const std::function<void(Extent)>& run);

// "This draw would keep ... busy for about 3 s, ...".
std::string too_long_text(std::string_view what, const DeviceInfo& device, double milliseconds,
                          double limit_ms = longest_submission_ms);

// Collects `count` samples from `time(n)`, which times n runs in one submission and may add an untimed run
// first. One run takes at most `bound_ms`. The runs are split into several submissions if one would be too
// long.
OrReason<std::vector<double>> time_in_submissions(
    int count, double bound_ms, const std::function<OrReason<std::vector<double>>(int)>& time);

}  // namespace wg
