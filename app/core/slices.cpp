#include "core/slices.h"

#include <exception>
#include <utility>

namespace wg {
namespace {

Slicer* current_slicer = nullptr;

}  // namespace

void set_slicer(Slicer* slicer) {
    current_slicer = slicer;
}

bool has_slicer() {
    return current_slicer != nullptr;
}

void run_in_slices(std::function<void()> work) {
    if (current_slicer == nullptr) return work();
    const TaskScope* const callers = exchange_task_scope(nullptr);
    current_slicer->start(std::move(work));
    exchange_task_scope(callers);
}

bool give_way() {
    if (current_slicer == nullptr || !current_slicer->can_pause()) return false;
    const TaskScope* const own = exchange_task_scope(nullptr);
    current_slicer->pause();
    exchange_task_scope(own);
    return true;
}

bool should_stop(const std::stop_token& stop) {
    // The C++ runtime has one list of exceptions for each thread, so a handler must not be left halfway.
    if (current_slicer != nullptr && current_slicer->is_slice_over() && !std::current_exception()) give_way();
    return stop.stop_requested();
}

}  // namespace wg
