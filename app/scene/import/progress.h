#pragma once

#include <cstddef>
#include <string>
#include <utility>

#include "core/task.h"

namespace wg::importing {

// Reports the progress of one stage of an import.
class Progress {
public:
    explicit Progress(std::string activity) : activity_(std::move(activity)) {}

    // Cheap enough to call for every line or triangle. Throws Cancelled.
    void reach(size_t done, size_t total) {
        constexpr size_t calls_per_report = 8192;
        if (calls_++ % calls_per_report == 0) report(done, total);
    }

    // For a few long steps. Throws Cancelled.
    void report(size_t done, size_t total) const {
        throw_if_cancelled();
        report_progress({activity_, total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0});
    }

    // For a stretch of work whose share cannot be known. Throws Cancelled.
    void reach_unknown() const {
        throw_if_cancelled();
        report_progress({activity_});
    }

private:
    std::string activity_;
    size_t calls_ = 0;
};

}  // namespace wg::importing
