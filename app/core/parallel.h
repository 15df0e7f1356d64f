#pragma once

#include <cstddef>
#include <functional>

namespace wg {

// How many parts are worth running at once.
size_t parallel_parts();

// Cuts 0 to `count` into one run for each thread, of at least `least_each`, and returns when all are done.
// What `work` throws is thrown here.
void in_parallel(size_t count, size_t least_each, const std::function<void(size_t begin, size_t end)>& work);

// `work(i)` for each of many cheap items, such as pixels.
template <class Work>
void for_each_index(size_t count, const Work& work) {
    constexpr size_t worth_a_thread = 1 << 16;
    in_parallel(count, worth_a_thread, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) work(i);
    });
}

}  // namespace wg
