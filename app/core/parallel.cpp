#include "core/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace wg {

size_t parallel_parts() {
    constexpr int memory_allows = 16;
    static const int parts = std::min(tbb::this_task_arena::max_concurrency(), memory_allows);
    return parts;
}

void in_parallel(size_t count, size_t least_each, const std::function<void(size_t, size_t)>& work) {
    const size_t parts = std::min(count / least_each, parallel_parts());
    if (parts <= 1) return work(0, count);
    tbb::parallel_for(size_t{0}, parts,
                      [&](size_t part) { work(count * part / parts, count * (part + 1) / parts); });
}

}  // namespace wg
