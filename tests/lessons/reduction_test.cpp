#include <numeric>

#include "instrument/lesson_fills.h"
#include "lessons/reduction/reduction_kernels.h"
#include "lessons/reduction/sum_steps.h"
#include "support/apis.h"
#include "support/support.h"

namespace wg {
namespace {

constexpr std::array every_reduction{Reduction::interleaved, Reduction::strided, Reduction::sequential,
                                     Reduction::shuffle, Reduction::coarsened};

TEST(Reduction, EveryMethodGivesTheSumOfAnyCount) {
    LocalGpu gpu("model", "model");
    for (const Reduction method : every_reduction) {
        for (const int count : {1, 255, 256, 257, 8193, 70'001}) {
            const KernelRequest request = reduction_kernel(method, count, true);
            SCOPED_TRACE(request.workload.name + " " + std::to_string(count));
            const auto numbers =
                elements_of<int32_t>(lesson_fill(fill_name_of(request, 0), count * sizeof(int32_t)).value());
            const KernelAnswer answer = gpu.run(request);
            ASSERT_TRUE(answer.result) << answer.miss.reason;
            EXPECT_THAT(elements_of<int32_t>(answer.result->outputs.at(0)),
                        ElementsAre(std::accumulate(numbers.begin(), numbers.end(), 0)));
            EXPECT_EQ(answer.result->wrong_elements, 0U);
            EXPECT_EQ(answer.result->model->findings.size() + answer.result->model->setup_findings.size(),
                      0U);
        }
    }
}

TEST(Reduction, TheCheckNoticesAWrongSum) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    LocalGpu gpu("model", "model");
    KernelRequest request = reduction_kernel(Reduction::sequential, 1000, true);
    std::string& source = request.sources.at("reduce_sequential.cu");
    source.replace(source.find("d > 0"), 5, "d > 1");
    EXPECT_EQ(gpu.run(request).result->wrong_elements, 1U);
}

TEST(Reduction, CountsAreThoseWorkedOutByHand) {
    const auto of = [](const char* method, const char* name) {
        return metric(main_of("reduction", {{"method", method}}, "none"), name);
    };
    // The warps that add, in each of the 8 steps.
    constexpr int scattered = 8 + 8 + 8 + 8 + 8 + 4 + 2 + 1;
    constexpr int packed = 4 + 2 + 1 + 1 + 1 + 1 + 1 + 1;
    EXPECT_DOUBLE_EQ(of("interleaved", "lane_efficiency"), 255.0 / (32 * scattered));
    EXPECT_DOUBLE_EQ(of("strided", "lane_efficiency"), 255.0 / (32 * packed));
    EXPECT_DOUBLE_EQ(of("sequential", "lane_efficiency"), 255.0 / (32 * packed));
    EXPECT_DOUBLE_EQ(of("shuffle", "lane_efficiency"), (5 * 256 + 7.0) / (32 * (5 * 8 + 7)));
    // An addition has two loads and a store. Each warp stores its inputs, and thread 0 loads the sum.
    constexpr int conflicting = 4 * 2 + 2 * 4 + 8 + 8 + 8 + 4 + 2 + 1;
    EXPECT_EQ(of("interleaved", "shared_wavefronts"), 3 * scattered + 8 + 1);
    EXPECT_EQ(of("strided", "shared_wavefronts"), 3 * conflicting + 8 + 1);
    EXPECT_EQ(of("sequential", "shared_wavefronts"), 3 * packed + 8 + 1);
    EXPECT_EQ(of("strided", "conflict_ways"), 8);
    EXPECT_EQ(of("sequential", "conflict_ways"), 1);
    EXPECT_EQ(of("sequential", "barriers"), 1 + 8);
    EXPECT_EQ(of("shuffle", "barriers"), 1);
    EXPECT_EQ(of("sequential", "idle_threads"), 128);
    EXPECT_EQ(of("shuffle", "idle_threads"), 128);
    EXPECT_EQ(of("coarsened", "idle_threads"), 0);
}

TEST(Reduction, EachArrowOfATreeIsATrueAddition) {
    LocalGpu gpu("model", "none");
    for (const Reduction method : every_reduction) {
        SCOPED_TRACE(static_cast<int>(method));
        const KernelRequest request = reduction_tree_kernel(method);
        const SumSteps sums = sum_steps_of(**run_small_case(gpu, request), request);
        const CellValues* before = &sums.first;
        size_t needed = 0;
        for (const SumStep& step : sums.steps) {
            for (const Addition& each : step.additions) {
                if (step.kind != SumStep::Kind::tree) continue;
                EXPECT_EQ(step.values.at(each.cell),
                          before->at(each.cell).value() + before->at(each.other).value());
                needed += each.is_needed ? 1 : 0;
            }
            before = &step.values;
        }
        const std::vector<int32_t>& numbers = request.buffers[0].contents;
        EXPECT_EQ(before->at(0), std::accumulate(numbers.begin(), numbers.end(), 0));
        EXPECT_EQ(needed, sums.first.size() - 1);
    }
}

TEST(Reduction, AStepIsToldWithItsNumbers) {
    // The numbers are the first 16 digits of pi.
    EXPECT_THAT(words_of(main_of("reduction", {{"method", "strided"}, {"step", "1"}}, "none")),
                HasSubstr("thread 7 adds s[15] to s[14]: 9 + 3 = 12"));
    EXPECT_THAT(words_of(main_of("reduction", {{"method", "sequential"}, {"step", "1"}}, "none")),
                HasSubstr("thread 7 adds s[15] to s[7]: 6 + 3 = 9"));
    EXPECT_THAT(words_of(main_of("reduction", {{"picture", "warps"}, {"step", "2"}}, "none")),
                HasSubstr("64 threads add, in 8 warps"));
}

TEST(Reduction, OnTheRecordedGpuEachMethodGains) {
    for (const char* method : {"strided", "sequential", "shuffle", "coarsened"})
        EXPECT_GT(metric(panel_view("reduction", "recorded", {{"method", method}}), "step_speedup"), 1.1)
            << method;
    const View best = panel_view("reduction", "recorded", {{"method", "coarsened"}});
    EXPECT_GE(metric(best, "speedup"), 3);
    EXPECT_NEAR(metric(best, "bandwidth") * metric(best, "kernel_ms"), 268.435, 0.001);
}

}  // namespace
}  // namespace wg
