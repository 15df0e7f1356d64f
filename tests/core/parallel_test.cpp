#include "core/parallel.h"

#include <vector>

#include "support/basics.h"

namespace wg {
namespace {

TEST(Parallel, NestedLoopsVisitEachItemOnce) {
    constexpr size_t side = 101;
    std::vector<int> visits(side * side);
    for_each_task(side, [&](size_t row) {
        for_each_task(side, [&](size_t column) { ++visits[row * side + column]; });
    });
    EXPECT_THAT(visits, testing::Each(1));
}

TEST(Parallel, AnErrorOnAnyThreadReachesTheCaller) {
    const auto fail_at_the_end = [](size_t /*begin*/, size_t end) {
        if (end == 64) throw InputError("the last part");
    };
    for (int round = 0; round < 100; ++round)
        ASSERT_EQ(error_of([&] { in_parallel(64, 1, fail_at_the_end); }), "the last part");
}

}  // namespace
}  // namespace wg
