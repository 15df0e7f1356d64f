#include "core/fair_lock.h"

#include "core/error.h"
#include "core/slices.h"

namespace wg {

FairLock::FairLock(FairMutex& mutex, const std::stop_token& stop) : mutex_(mutex) {
    std::unique_lock lock(mutex_.mutex_);
    mutex_.queue_.push_back(this);
    if (wait_until_ready(mutex_.released_, lock, stop, [&] { return mutex_.queue_.front() == this; })) return;
    mutex_.queue_.remove(this);
    throw Cancelled();
}

FairLock::~FairLock() {
    const std::scoped_lock lock(mutex_.mutex_);
    mutex_.queue_.pop_front();
    mutex_.released_.notify_all();
}

}  // namespace wg
