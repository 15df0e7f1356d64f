#include "devices/submissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/text.h"

namespace wg {

Stopwatch stopwatch_for(const DeviceInfo& device) {
    if (device.provenance.on_cpu) return {};
    return [](Extent /*size*/, const std::function<void()>& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    };
}

double measured(const Stopwatch& stopwatch, Extent size, const std::function<void()>& work) {
    if (stopwatch) return stopwatch(size, work);
    work();
    return 0;
}

double predict_milliseconds(Extent size, size_t safe_area, const Stopwatch& stopwatch,
                            const std::function<void(Extent)>& run) {
    if (!stopwatch) return 0;
    std::vector<Extent> sizes{size};
    while (sizes.back().area() > std::max<size_t>(safe_area, 1))
        sizes.push_back({(sizes.back().width + 1) / 2, (sizes.back().height + 1) / 2});

    for (size_t tried = sizes.size() - 1; tried > 0;) {
        const Extent trial = sizes[tried];
        const auto measure = [&] {
            return stopwatch(trial, [&] { run(trial); }) / static_cast<double>(trial.area());
        };
        double each_ms = measure();
        const auto predicted = [&](size_t index) {
            return each_ms * static_cast<double>(sizes[index].area());
        };
        // Measure again: a first run also compiles shaders, and another program may have been using the GPU.
        if (predicted(0) > longest_submission_ms) each_ms = std::min(each_ms, measure());
        size_t next = tried;
        while (next > 0 && predicted(next - 1) <= longest_submission_ms) --next;
        if (next == 0 || next == tried) return predicted(0);
        // Fixed costs dominate a small run, so a larger trial may predict a shorter time.
        tried = next;
    }
    return 0;
}

std::string too_long_text(std::string_view what, const DeviceInfo& device, double milliseconds,
                          double limit_ms) {
    return fmt::format(
        "{} would keep {} busy for about {}. A system resets a GPU that stays busy, so Warpglass stops at "
        "{}.",
        what, device.provenance.device, duration_text(milliseconds), duration_text(limit_ms));
}

OrReason<std::vector<double>> time_in_submissions(
    int count, double bound_ms, const std::function<OrReason<std::vector<double>>(int)>& time) {
    if (count == 1 || (count + 1) * bound_ms <= longest_submission_ms) return time(count);
    const OrReason<std::vector<double>> first = time(1);
    if (!first) return {.reason = first.reason};
    const auto together = static_cast<int>(std::clamp(
        longest_submission_ms / std::max(first->front(), 1e-3) - 1, 1.0, static_cast<double>(count)));
    std::vector<double> samples;
    while (std::ssize(samples) < count) {
        const OrReason<std::vector<double>> more =
            time(std::min(together, count - static_cast<int>(samples.size())));
        if (!more) return {.reason = more.reason};
        samples.insert(samples.end(), more->begin(), more->end());
    }
    return {samples};
}

}  // namespace wg
