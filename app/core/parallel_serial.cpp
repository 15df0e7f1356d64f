// Replaces parallel.cpp in the page, and in TSan builds (TSan cannot see TBB's locks).
#include "core/parallel.h"

namespace wg {

size_t parallel_parts() {
    return 1;
}

void in_parallel(size_t count, size_t /*least_each*/, const std::function<void(size_t, size_t)>& work) {
    work(0, count);
}

}  // namespace wg
