// The lessons on grids, stalls, the pipeline and chips.
#include "core/text.h"
#include "lessons/parts/journey.h"
#include "lessons/parts/stall_diagrams.h"
#include "lessons/parts/stall_kernels.h"
#include "model/chip_facts.h"
#include "model/model_gpu.h"
#include "support/draws.h"
#include "support/driver.h"

namespace wg {
namespace {

View main_of(const std::string& lesson, const Assignments& changes = {},
             const std::string& compute = "recorded") {
    return *panel_view(lesson, compute, changes).main;
}

TEST(Grid, CountsAreThoseWorkedByHand) {
    struct Case {
        Assignments settings;
        std::array<double, 4> blocks_warps_spare_missed;
    };
    for (const Case& each : std::vector<Case>{
             {{}, {4, 32, 24, 0}},
             {{{"block", "48"}}, {21, 42, 8, 0}},
             {{{"elements", "40x24"}, {"block", "16x16"}}, {6, 48, 576, 0}},
             {{{"elements", "20x12x6"}, {"block", "8x4x4"}}, {18, 72, 864, 0}},
             {{{"elements", "40x24"}, {"block", "10x10"}, {"grid", "5x2"}}, {10, 40, 200, 160}}}) {
        const View view = main_of("grid", each.settings, "none");
        EXPECT_EQ((std::array{figure(view, "blocks"), figure(view, "warps"), figure(view, "spare_threads"),
                              figure(view, "missed_elements")}),
                  each.blocks_warps_spare_missed)
            << describe(each.settings);
    }
}

TEST(Grid, ShapesThatCudaRefusesAreRefused) {
    for (const char* block : {"1025", "32x33", "1x1x65", "0", "2x2x2x2", "x"})
        EXPECT_THAT(error_of([&] { settings_of("grid", {{"block", block}}); }), HasSubstr("at most 1024"))
            << block;
    EXPECT_EQ(settings_of("grid", {{"block", "8×4X1"}}).get("block"), "8x4");
}

TEST(Grid, TheGpuCatchesExactlyTheThreadsPastTheEnd) {
    EXPECT_THAT(words_of(panel_view("grid", "recorded", {{"bounds_check", "off"}})),
                HasSubstr("24 elements came out wrong"));
    EXPECT_THAT(words_of(panel_view("grid", "recorded", {{"grid", "3"}})),
                HasSubstr("232 elements came out wrong"));
    EXPECT_GT(
        figure(panel_view("grid", "recorded", {{"elements", "1024"}, {"bounds_check", "off"}}), "kernel_ms"),
        0);
}

TEST(Grid, OneBlockMoreThanFitsMakesATail) {
    const View full = main_of("grid", {{"view", "waves"}, {"waves", "1"}, {"one_more", "off"}});
    const View tail = main_of("grid", {{"view", "waves"}, {"waves", "1"}});
    EXPECT_EQ(figure(full, "wave"), 132 * 2048 / 1024);
    EXPECT_EQ(figure(tail, "blocks"), 265);
    EXPECT_LT(figure(tail, "filled"), 0.8 * figure(full, "filled"));
}

std::string issues_of(const Loop& loop, int warps, int cycles) {
    Scheduler scheduler(loop, warps);
    std::string issued;
    for (int cycle = 0; cycle < cycles; ++cycle) {
        const std::vector<WarpCycle>& now = scheduler.step();
        const auto warp = std::ranges::find(now, WarpState::selected, &WarpCycle::state);
        issued += warp == now.end() ? "." : std::to_string(warp - now.begin());
    }
    return issued;
}

TEST(Scheduler, IssuesAsWorkedByHand) {
    EXPECT_EQ(issues_of(loop_of(Program::fma, 1, 4), 1, 9), "0...0...0");
    EXPECT_EQ(issues_of(loop_of(Program::fma, 1, 4), 3, 9), "012.012.0");
    EXPECT_EQ(issues_of(loop_of(Program::fma, 2, 4), 1, 9), "00..00..0");
    EXPECT_EQ(issues_of(loop_of(Program::integer, 1, 4), 3, 9), "0.1.2.0.1");
    EXPECT_EQ(issues_of(loop_of(Program::texture, 1, 6), 1, 11), "0.....0000.");
}

TEST(Scheduler, FollowsLittlesLaw) {
    for (const int latency : {1, 4, 6, 12}) {
        for (int warps = 1; warps <= 16; ++warps)
            EXPECT_NEAR(
                profile_of(loop_of(Program::fma, 1, latency), warps, 2).issue_rate,
                (std::min(warps / 2, latency) + std::min(warps - warps / 2, latency)) / (2.0 * latency),
                1e-9);
        EXPECT_EQ(saturating_warps(loop_of(Program::fma, 1, latency)), latency);
    }
    EXPECT_EQ(saturating_warps(loop_of(Program::fma, 1, 40)), 0);
}

TEST(Scheduler, TheConsumerTakesTheStall) {
    const Profile profile = profile_of(loop_of(Program::texture, 1, 36), 1, 1);
    EXPECT_EQ(largest_stall(profile.samples[0]), WarpState::selected);
    EXPECT_EQ(largest_stall(profile.samples[1]), WarpState::long_scoreboard);
    EXPECT_NEAR(share_of(profile.total(), WarpState::long_scoreboard), 35.0 / 39, 0.001);
    EXPECT_EQ(largest_stall(profile_of(loop_of(Program::shared, 1, 24), 1, 1).total()),
              WarpState::short_scoreboard);
}

void expect_hoppers_stalls(const std::string& compute) {
    ComputeBench bench(parse_compute(compute), {});
    for (const WarpState stall : provoked_stalls) {
        const Maybe<StallCounters> counted = count_stalls(bench, stall);
        ASSERT_TRUE(counted) << counted.reason;
        EXPECT_EQ(name_of(largest_stall(counted->states)).value, name_of(stall).value);
    }
    std::vector<double> saturating;
    for (const Figure& each : main_of("stalls", {{"view", "saturation"}}, compute).figures) {
        if (each.name == "saturating_warps") saturating.push_back(each.value);
    }
    ASSERT_EQ(saturating.size(), 2U);
    EXPECT_NEAR(saturating[0], saturating[1], 1);
}

TEST(Stalls, EachRecordedKernelsLargestStallIsItsOwn) {
    expect_hoppers_stalls("recorded");
}

TEST(StallsOnHopper, EachKernelsLargestStallIsItsOwn) {
    if (!is_hopper()) GTEST_SKIP() << "It needs an H100 or H200.";
    expect_hoppers_stalls("cuda");
}

// A live card whose driver keeps its counters for root.
class Denied : public ComputeBench {
public:
    Denied() : ComputeBench(parse_compute("recorded"), {}) {}

    KernelAnswer run(const KernelRequest& request) override {
        if (request.asks_hopper_recording) return ComputeBench::run(request);
        KernelResult result = *ComputeBench::run(request).result;
        result.device.provenance.source = Source::measured;
        result.counters = {.reason = "Only root may."};
        return {std::make_shared<const KernelResult>(result)};
    }
};

TEST(Stalls, DeniedCountersComeFromTheRecordingAndSaySo) {
    Denied card;
    const View panel = find_lesson("stalls")->panel_view(settings_of("stalls", {{"view", "kernels"}}), card);
    EXPECT_EQ(panel.provenance->source, Source::measured);
    EXPECT_EQ(panel.main->provenance->source, Source::recorded);
    EXPECT_THAT(words_of(panel), AllOf(HasSubstr("These stalls are recorded"), HasSubstr("Only root may.")));
}

TEST(Stalls, AnFmaKeepsTheBitThatAMultiplyLoses) {
    for (const int bit : {11, 12, 15}) {
        const View view = main_of("stalls", {{"view", "rounding"}, {"bit", std::to_string(bit)}});
        EXPECT_EQ(figure(view, "fma"), std::ldexp(1, -2 * bit));
        EXPECT_EQ(figure(view, "multiply_then_add"), bit == 11 ? std::ldexp(1, -22) : 0);
    }
}

// Hopper's SM holds 64 warps on four schedulers.
TEST(Stalls, SaysWhenASchedulerHasMoreWarpsThanHoppers) {
    const auto words = [](const std::string& warps, const std::string& schedulers) {
        return words_of(main_of("stalls", {{"warps", warps}, {"schedulers", schedulers}}));
    };
    EXPECT_THAT(words("17", "1"), HasSubstr("has 17 warps. One of Hopper's holds at most 16."));
    EXPECT_THAT(words("16", "1"), testing::Not(HasSubstr("holds at most")));
    EXPECT_THAT(words("32", "2"), testing::Not(HasSubstr("holds at most")));
}

TEST(Stalls, StepsAndRewindsWithNoDevice) {
    Driver driver("stalls");
    for (int i = 0; i < 3; ++i) driver.click("cycle/forward");
    EXPECT_THAT(driver.text(), HasSubstr("Scheduler 0 has no warp that is ready."));
    driver.click("cycle/back");
    EXPECT_THAT(driver.text(), HasSubstr("Warp 1 issues to the FMA pipe."));
    driver.click("cycle/rewind");
    EXPECT_EQ(driver.setting("cycle"), "0");
}

TEST(Pipeline, AgreesExactlyWithQuads) {
    for (const std::string graphics : {"vulkan", "model", "recorded"}) {
        for (const Assignments& settings :
             std::vector<Assignments>{{}, {{"scene", "city"}, {"cull", "back"}}, {{"distance", "0.3"}}}) {
            if (graphics == "recorded" && !settings.empty()) continue;
            const View journey = main_view("pipeline", graphics, settings);
            const View quads = main_view("quads", graphics, settings);
            for (const char* name : {"triangles", "fragments", "quads", "helper_lanes"})
                EXPECT_EQ(figure(journey, name), figure(quads, name))
                    << graphics << " " << name << " " << describe(settings);
        }
    }
}

TEST(Pipeline, EachTriangleMeetsItsOwnEnd) {
    const Scratch scratch;
    // Half of an 8×8 square over two tiles; the same behind it; a back face; one outside; one between
    // centres.
    const std::string scene = scratch.write("five.obj",
                                            "v 12 0 .2\nv 12 8 .2\nv 20.25 0 .2\nv 12 0 .5\nv 12 8 .5\nv "
                                            "20.25 0 .5\nv 0 16 .5\nv 8 16 .5\nv 0 24 .5\n"
                                            "v 40 0 .5\nv 40 8 .5\nv 48 0 .5\nv 1 1 .5\nv 1 1.25 .5\nv 1.25 "
                                            "1 .5\nf 1 2 3\nf 4 5 6\nf 7 8 9\nf 10 11 12\nf 13 14 15\n");
    Assignments settings{
        {"scene", scene}, {"camera", "pixels"}, {"size", "32x32"}, {"cull", "back"}, {"step", "9"}};
    const View view = main_view("pipeline", "vulkan", settings);
    for (const auto& [name, count] : {std::pair("triangles_outside", 1),
                                      {"triangles_facing_away", 1},
                                      {"triangles_between_pixels", 1},
                                      {"triangles_drawn", 2},
                                      {"tile_visits", 4},
                                      {"rasterised", 72},
                                      {"rejected", 36},
                                      {"pixels", 36}})
        EXPECT_EQ(figure(view, name), count) << name;
    int triangle = 0;
    for (const char* end :
         {"keeps 36", "Early-Z ends it", "faces away", "outside the view", "no pixel's centre"}) {
        settings["triangle"] = std::to_string(triangle++);
        EXPECT_THAT(words_of(main_view("pipeline", "model", settings)), HasSubstr(end));
    }
    settings["triangle"] = "5";
    EXPECT_THAT(error_of([&] { main_view("pipeline", "model", settings); }), HasSubstr("This scene has 5"));
}

TEST(Pipeline, TheShaderStepsShowSourceAndSpirvAndLinkOn) {
    Driver driver("pipeline");
    driver.click("journey/2");
    EXPECT_THAT(driver.text(), AllOf(HasSubstr("transform.glsl"), HasSubstr("OpFunction")));
    driver.click("journey/7");
    driver.click("Quads");
    EXPECT_EQ(driver.session().state().lesson->name, "quads");
    EXPECT_EQ(driver.setting("size"), "8x8");
}

// The makers' counts of "CUDA cores".
TEST(Chips, LanesAreTheAdvertisedOnes) {
    for (const auto& [chip, cores] : {std::pair("8800gtx", 128),
                                      {"gtx580", 512},
                                      {"gtx680", 1536},
                                      {"gtx750", 512},
                                      {"gtx980", 2048},
                                      {"p100", 3584},
                                      {"gtx1080", 2560},
                                      {"v100", 5120},
                                      {"rtx2060", 1920},
                                      {"a100", 6912},
                                      {"rtx3090", 10496},
                                      {"rtx4090", 16384},
                                      {"h100", 16896},
                                      {"b200", 18944},
                                      {"rtx5090", 21760}})
        EXPECT_EQ(figure(main_of("chips", {{"chip", chip}}, "none"), "fp32_lanes"), cores) << chip;
}

TEST(Chips, TheGpuInUseReportsItsOwnSms) {
    const View panel = panel_view("chips", "recorded");
    EXPECT_EQ(panel.main->figures.at(0).provenance.source, Source::recorded);
    EXPECT_NEAR(figure(panel, "fmas_per_cycle"), figure(*panel.main, "fp32_per_sm"), 6);
    EXPECT_THAT(words_of(main_of("chips", {}, "none")), HasSubstr("No compute device tells"));
}

TEST(Pipeline, NoSmWorksOnATriangleThatWasCulled) {
    DrawRequest request = traced_draw({{"scene", "triangle"}, {"cull", "back"}});
    Mesh both = *request.mesh;
    both.triangles = {{0, 1, 2}, {0, 2, 1}};
    request.mesh = share(std::move(both));
    const DrawResult result = model_draw(find_chip("h200"), request);
    const PixelMap map = map_fragments(*result.trace);
    const uint32_t front = result.trace->quads.at(0).triangle;
    EXPECT_EQ(Journey(request, result, map, front).sms(Leg::pixel), (std::set{12, 13, 60, 61}));
    EXPECT_EQ(Journey(request, result, map, 1 - front).sms(Leg::pixel), std::set<int>());
}

TEST(Chips, AGtx1650HasNoTensorOrRayTracingCores) {
    DeviceInfo card{.provenance = {.device = "NVIDIA GeForce GTX 1650"}, .sm_count = 14};
    card.architecture = 75;
    const SmFacts sm = facts_of(card).value().sm;
    EXPECT_EQ(std::tuple(sm.fp32_lanes, sm.tensor_cores, sm.ray_tracing_cores), std::tuple(64, 0, 0));
}

}  // namespace
}  // namespace wg
