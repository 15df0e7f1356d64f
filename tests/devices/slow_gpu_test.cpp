// Slow GPUs, and ones whose clocks change. Their times are simulated.
#include <cmath>

#include "backends/vulkan/queries.h"
#include "backends/vulkan/vulkan_device.h"
#include "backends/vulkan/vulkan_draws.h"
#include "devices/submissions.h"
#include "devices/warm_up.h"
#include "lessons/matmul/product_views.h"
#include "requests/ids_kernel.h"
#include "requests/shipped_sources.h"
#include "support/draws.h"

namespace wg {
namespace {

using Samples = OrReason<std::vector<double>>;

// The work really runs, but its reported time is a fixed cost plus a cost per pixel or workgroup.
struct SlowClock {
    double each_ms = 0;
    double fixed_ms = 0;
    std::vector<double> taken;

    Stopwatch stopwatch() {
        return [this](Extent size, const std::function<void()>& work) {
            work();
            return taken.emplace_back(fixed_ms + each_ms * static_cast<double>(size.area()));
        };
    }
};

auto are_all_short() {
    return AllOf(Not(IsEmpty()), testing::Each(testing::Le(longest_submission_ms)));
}

TEST(Submissions, APredictionIsRightAndMakesNoLongRun) {
    constexpr Extent size{1920, 1080};
    for (const double whole_ms : {0.1, 10.0, 300.0, 800.0, 2000.0, 60'000.0}) {
        for (const double fixed_ms : {0.0, 0.2, 20.0}) {
            SlowClock clock{whole_ms / static_cast<double>(size.area()), fixed_ms};
            const double predicted = predict_milliseconds(size, 2048, clock.stopwatch(), [](Extent) {});
            EXPECT_EQ(predicted > longest_submission_ms, whole_ms > longest_submission_ms)
                << whole_ms << " " << fixed_ms;
            EXPECT_GE(predicted, 0.999 * whole_ms);
            EXPECT_THAT(clock.taken, are_all_short());
        }
    }
}

TEST(Submissions, CompilingInTheFirstRunIsNotTakenForSlowness) {
    int runs = 0;
    const Stopwatch stopwatch = [&](Extent, const std::function<void()>&) {
        return ++runs == 1 ? 3000 : 0.1;
    };
    EXPECT_LT(predict_milliseconds({512, 512}, 2048, stopwatch, [](Extent) {}), longest_submission_ms);
}

std::vector<int> submissions_for(double bound_ms, double each_ms) {
    std::vector<int> sizes;
    const Samples samples = time_in_submissions(
        9, bound_ms, [&](int count) { return Samples{std::vector(sizes.emplace_back(count), each_ms)}; });
    EXPECT_EQ(*samples, std::vector(9, each_ms));
    return sizes;
}

TEST(Submissions, TimedRunsShareOneOnlyWhereTheyFit) {
    EXPECT_THAT(submissions_for(2, 1), ElementsAre(9));
    EXPECT_THAT(submissions_for(800, 1), ElementsAre(1, 9)) << "the bound included a compilation";
    EXPECT_THAT(submissions_for(110, 100), ElementsAre(1, 4, 4, 1));
    EXPECT_EQ(submissions_for(450, 400), std::vector(10, 1));
}

DrawRequest heavy_layers() {
    DrawRequest request = traced_draw({{"scene", "layers"}, {"size", "256x256"}});
    request.material.steps = 20'000;
    request.wanted = {.trace = true};  // a trace does not run the material's steps
    return request;
}

TEST(Submissions, ADrawThatWouldTakeTooLongIsRefusedBeforeItRuns) {
    SlowClock clock{2000.0 / (256 * 256)};
    const auto device = open_vulkan_draws(0);
    device->limits.stopwatch = clock.stopwatch();
    DrawRequest request = heavy_layers();
    request.camera.to_clip[3].x += 100;  // off screen, so that the real driver has nothing to do
    EXPECT_THAT(error_of([&] { device->draw(request, {}); }),
                AllOf(HasSubstr("about 2000 ms"), HasSubstr("smaller size")));
    EXPECT_THAT(clock.taken, are_all_short());
}

// Vulkan, as if it had no warps to share an atomic, like Direct3D 12.
class AtomicPerFragment : public vk::Draws {
public:
    using Draws::Draws;

protected:
    const Abilities& abilities() const override { return lesser_; }

private:
    Abilities lesser_{.largest_side = 4096, .largest_buffer = 1 << 20, .no_warps = "It has none."};
};

TEST(Submissions, ATraceWithAnAtomicPerFragmentIsTriedFirstEvenIfItsShaderIsLight) {
    SlowClock clock{2000.0 / (1920 * 1080)};
    const vk::Instance instance;
    AtomicPerFragment device(std::make_shared<const vk::Gpu>(instance, instance.adapters().at(0)));
    device.limits.stopwatch = clock.stopwatch();
    DrawRequest request = traced_draw({{"size", "1920x1080"}, {"detail", "2"}});
    request.camera.to_clip[3].x += 100;
    EXPECT_THAT(device.draw(request, {}).trace.reason, HasSubstr("Tracing this draw would keep"));
}

TEST(Submissions, TrialDrawsLeaveTheResultAsItWas) {
    const auto device = open_vulkan_draws(0);
    const DrawResult plain = device->draw(heavy_layers(), {});
    SlowClock clock;
    device->limits.stopwatch = clock.stopwatch();
    EXPECT_EQ(coverage_of(*device->draw(heavy_layers(), {}).trace), coverage_of(*plain.trace));
    EXPECT_THAT(clock.taken, are_all_short());
}

UserShaderRequest shader_draw() {
    UserShaderRequest request{.size = {128, 120},
                              .sources = load_sources({"toy.frag", "probes.frag"}),
                              .inputs = {.loop_budget = 1000, .passes = {{"Image", {user_shader_file}}}}};
    request.sources[user_shader_file] =
        "void mainImage(out vec4 c, vec2 p) {\nc = vec4(p / iResolution.xy, 0, 1);\n"
        "for (int i = 0; i < int(p.x + p.y) % 7; ++i) c.b += 0.125;\n}\n";
    return request;
}

TEST(Submissions, ASlowShaderIsDrawnInBandsWithTheSameResult) {
    const auto device = open_vulkan_draws(0);
    const DrawResult whole = device->draw(shader_draw(), {});
    SlowClock clock{2000.0 / (128 * 120)};
    device->limits.stopwatch = clock.stopwatch();
    const DrawResult banded = device->draw(shader_draw(), {});
    EXPECT_THAT(clock.taken, are_all_short());
    EXPECT_TRUE(banded.image == whole.image);
    EXPECT_EQ(banded.profile->lanes.active, whole.profile->lanes.active);
    EXPECT_NEAR(banded.profile->lanes.efficiency(), whole.profile->lanes.efficiency(), 0.01);
    EXPECT_EQ(banded.profile->changed_pixels, 0U);
    EXPECT_THAT(banded.cost->milliseconds.reason, HasSubstr("In one piece"));

    clock = {7000.0 / (128 * 120)};
    EXPECT_THAT(error_of([&] { device->draw(shader_draw(), {}); }), HasSubstr("Choose a smaller size"));
}

TEST(Submissions, AKernelIsTriedInPartAndThenRunOrRefused) {
    const KernelRequest request = ids_kernel(ids_sources(), {256, 64}, {32, 1});
    SlowClock clock;
    const KernelResult tried = open_vulkan_kernels(0, clock.stopwatch())->run(request, {});
    EXPECT_EQ(tried.wrong_elements, 0U);
    EXPECT_EQ(thread_trace_of(tried).warps.count,
              thread_trace_of(open_vulkan_kernels(0)->run(request, {})).warps.count)
        << "the trial's warps are not counted";

    clock = {2000.0 / static_cast<double>(request.launch().grid.area())};
    EXPECT_THAT(error_of<NoAnswer>([&] { open_vulkan_kernels(0, clock.stopwatch())->run(request, {}); }),
                HasSubstr("about 2000 ms"));
    EXPECT_THAT(clock.taken, are_all_short());
}

TEST(Submissions, ALaptopsGpuGetsASmallerMatrixProduct) {
    // The check takes 3 operations in double precision per multiply-add, and a GeForce's SM does 2 per cycle.
    for (const int sms : {3, 14, 24, 36, 82, 128}) {
        const double side = matmul_side({.sm_count = sms});
        EXPECT_LT(3 * side * side * side / (2 * sms * 1.5e6), longest_launch_ms) << sms;
    }
}

TEST(Timestamps, ACounterOfFewBitsMayWrapRound) {
    EXPECT_EQ(vk::ticks_between((uint64_t{1} << 36) - 10, 5, 36), 15U);
    EXPECT_EQ(vk::ticks_between(5, uint64_t{1} << 40, 64), (uint64_t{1} << 40) - 5);
}

// A launch takes `launch_ms(busy_ms)`. `busy_ms` is how long the GPU has worked so far.
struct ClockedGpu {
    std::function<double(double)> launch_ms;
    double busy_ms = 0;
    int rounds = 0;

    std::vector<double> time(bool has_rested) {
        return *time_when_settled(has_rested, 1, [&] {
            ++rounds;
            std::vector<double> samples(9);
            for (double& sample : samples) busy_ms += sample = launch_ms(busy_ms);
            return Samples{samples};
        });
    }
};

TEST(WarmUp, AWarmAndSteadyGpuIsTimedOnce) {
    ClockedGpu gpu{[](double busy_ms) { return 0.5 + 0.005 * std::sin(busy_ms); }};
    gpu.time(false);
    EXPECT_EQ(gpu.rounds, 1);
}

TEST(WarmUp, TimesAtIdleClocksAreNotKept) {
    ClockedGpu stepping{[](double busy_ms) { return busy_ms < 80 ? 2.0 : 0.5; }};
    EXPECT_THAT(stepping.time(true), testing::Each(0.5));
    ClockedGpu ramping{[](double busy_ms) { return std::max(0.5, 2 - busy_ms / 40); }};
    EXPECT_THAT(ramping.time(false), testing::Each(testing::DoubleNear(0.5, 0.015)));
}

TEST(WarmUp, ItEndsEvenIfTheTimesNeverSettle) {
    ClockedGpu falling{[](double busy_ms) { return 10 * std::exp(-busy_ms / 200); }};
    falling.time(true);
    EXPECT_LT(falling.busy_ms, 350);
    ClockedGpu instant{[](double) { return 0; }};
    instant.time(true);
    EXPECT_LE(instant.rounds, 100);
}

}  // namespace
}  // namespace wg
