#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace wg {

// How many parts are worth running at once.
size_t parallel_parts();

// Cuts 0 to `count` into one run for each thread, of at least `least_each`, and returns when all are done.
// What `work` throws is thrown here.
void in_parallel(size_t count, size_t least_each, const std::function<void(size_t begin, size_t end)>& work);

// `work(i)` for each of a few tasks that differ in length. A thread that is free takes the next.
template <class Work>
void for_each_task(size_t count, const Work& work) {
    std::atomic<size_t> next = 0;
    in_parallel(count, 1, [&](size_t /*begin*/, size_t /*end*/) {
        for (size_t i = next++; i < count; i = next++) work(i);
    });
}

// `work(i)` for each of many cheap items, such as pixels.
template <class Work>
void for_each_index(size_t count, const Work& work) {
    constexpr size_t worth_a_thread = 1 << 16;
    in_parallel(count, worth_a_thread, [&](size_t begin, size_t end) {
        // What the copy holds can stay in registers, since no store can be to it.
        const Work own = work;
        for (size_t i = begin; i < end; ++i) own(i);
    });
}

}  // namespace wg
