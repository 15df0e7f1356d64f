#include "core/task.h"

#include "core/error.h"
#include "core/slices.h"

namespace wg {
namespace {

thread_local const TaskScope* innermost = nullptr;

}  // namespace

std::string TaskProgress::text() const {
    return share ? fmt::format("{}: {:.0f}%", activity, 100 * *share) : activity;
}

TaskScope::TaskScope(std::stop_token stop, ProgressListener listener)
    : stop_(std::move(stop)), listener_(std::move(listener)), outer_(std::exchange(innermost, this)) {}

TaskScope::~TaskScope() {
    innermost = outer_;
}

const TaskScope* exchange_task_scope(const TaskScope* scope) {
    return std::exchange(innermost, scope);
}

std::stop_token task_stop_token() {
    return innermost != nullptr ? innermost->stop_ : std::stop_token();
}

void throw_if_cancelled() {
    if (should_stop(task_stop_token())) throw Cancelled();
}

void report_progress(const TaskProgress& progress) {
    if (innermost != nullptr && innermost->listener_) innermost->listener_(progress);
}

}  // namespace wg
