#include "lessons/ids/fullness.h"
#include "support/draws.h"
#include "view/palette.h"

namespace wg {
namespace {

bool lacks(const View& view, const std::string& name) {
    return std::ranges::count(view.unavailable, name, &Unavailable::name) == 1 &&
           std::ranges::count(view.metrics, name, &Metric::name) == 0;
}

size_t pixels_in_color(const View& view) {
    return std::ranges::count_if(first_block<Picture>(view.body).image->values, [](Color color) {
        return std::max({color.r, color.g, color.b}) - std::min({color.r, color.g, color.b}) > 40;
    });
}

TEST(Ids, InsideALargeTriangleLanesRunDownTwoColumnsOfQuads) {
    for (const char* device : {"model", "recorded"}) {
        const View view = main_view("ids", device, {{"scene", "screen"}, {"size", "256x256"}});
        const Grid<uint16_t>& lanes = first_block<Picture>(view.body).numbers;
        std::array<int, 32> shown{};
        for (int i = 0; i < 32; ++i) shown[i] = lanes[{36 + i % 4, 56 + i / 4}];
        EXPECT_THAT(shown, ElementsAre(0, 1, 16, 17, 2, 3, 18, 19, 4, 5, 20, 21, 6, 7, 22, 23,  //
                                       8, 9, 24, 25, 10, 11, 26, 27, 12, 13, 28, 29, 14, 15, 30, 31))
            << device;
    }
}

TEST(Ids, ThreePixelsCostNineHelpers) {
    const View view = main_view("ids", "model",
                                {{"scene", test_file("reference/scenes/three_pixels.obj")},
                                 {"camera", "pixels"},
                                 {"size", "8x8"},
                                 {"pick", "1,1"}});
    EXPECT_THAT(words_of(view), AllOf(HasSubstr("3 quads · 1 triangle"),
                                      HasSubstr("3 shade a pixel, 9 are helpers, 20 are empty.")));
    EXPECT_THAT(first_block<Picture>(view.body).lit,
                testing::UnorderedElementsAre(Pixel{1, 1}, Pixel{2, 1}, Pixel{1, 2}));
    EXPECT_DOUBLE_EQ(metric(view, "lane_use"), 3.0 / 32);
}

const Grid<float>& heat_in(const View& view) {
    return first_block<Picture>(view.body).heat->values;
}

TEST(Ids, AWarpsFullnessLeavesOutItsHelpersAndEmptyLanes) {
    const View view = main_view("ids", "model",
                                {{"scene", test_file("reference/scenes/three_pixels.obj")},
                                 {"camera", "pixels"},
                                 {"size", "8x8"},
                                 {"color", "fullness"}});
    EXPECT_EQ((heat_in(view)[{2, 1}]), 100.0F * 3 / 32);
    EXPECT_TRUE(std::isnan(heat_in(view)[{2, 2}])) << "only a helper ran there";
    EXPECT_THAT(words_of(view), HasSubstr("Warp 0: 9% full"));
    EXPECT_THAT(first_block<Legend>(view.body).ticks, ElementsAre("0%", "25%", "50%", "75%", "100%"));
    EXPECT_EQ(metric(view, "full_warps"), 0);
}

TEST(Ids, EachWarpsFullnessIsOfItsOwnWidth) {
    const Trace trace{{4, 4},
                      {.count = 3, .width = 16, .widths = {4, 8, 16}},
                      {{.first = {0}, .live = 0b1111},
                       {.first = {1}, .live = 0b1111},
                       {.first = {2}, .live = 0b1111},
                       {.first = {2}, .live = 0b0110}}};
    EXPECT_THAT(fullness_of(trace), ElementsAre(100, 50, 37.5));
}

TEST(Ids, TheChartCountsAWarpOnABoundaryInTheLowerRow) {
    std::vector<std::string> texts;
    for (const Shape& shape : fullness_chart({0, 25, 28, 50, 50, 75, 97, 100}).shapes) {
        if (!shape.text.empty()) texts.push_back(shape.text);
    }
    EXPECT_THAT(texts, ElementsAre("0–25%", "2", "26–50%", "3", "51–75%", "1", "76–99%", "1", "100%", "1"));
}

TEST(Ids, VertexAndComputeWarpsHaveAFullnessToo) {
    const View vertices =
        main_view("ids", "model", {{"scene", "triangle"}, {"stage", "vertex"}, {"color", "fullness"}});
    EXPECT_EQ((heat_in(vertices)[{240, 180}]), 100.0F * 3 / 32);
    // A warp is 16 × 2 threads. Those of the second column of blocks have 4 × 2 pixels.
    const View threads =
        main_view("ids", "model", {{"size", "20x16"}, {"stage", "compute"}, {"color", "fullness"}});
    EXPECT_EQ((heat_in(threads)[{15, 0}]), 100);
    EXPECT_EQ((heat_in(threads)[{16, 0}]), 25);
    EXPECT_EQ(metric(threads, "full_warps"), 8);
}

TEST(Ids, OnHopperOnlyWarpsAlongTheDiagonalOfTwoTrianglesAreNotFull) {
    const View view =
        main_view("ids", "recorded", {{"scene", "screen"}, {"size", "256x256"}, {"color", "fullness"}});
    EXPECT_EQ(view.provenance->source, Source::recorded);
    // No triangle hides another, so a warp of n pixels adds n × 1/n to this sum.
    double warps = 0;
    for (size_t i = 0; i < heat_in(view).values.size(); ++i) {
        const float percent = heat_in(view).values[i];
        warps += 100 / (32 * percent);
        const Pixel at = heat_in(view).pixel(i);
        const bool is_on_a_diagonal = at.x / 16 == at.y / 16 || at.x / 16 + at.y / 16 == 15;
        EXPECT_TRUE(percent == 100 || is_on_a_diagonal) << at.x << ", " << at.y;
    }
    EXPECT_NEAR(warps, metric(view, "warps"), 0.01);
}

TEST(Ids, HopperDrawsOnFourSmsAndComputesOnAll) {
    for (const char* device : {"model:h200", "recorded"}) {
        EXPECT_EQ(metric(main_view("ids", device, {{"stage", "vertex"}}), "sms_seen"), 4) << device;
        EXPECT_EQ(metric(main_view("ids", device, {{"stage", "compute"}}), "sms_seen"), 132) << device;
        EXPECT_THAT(words_of(main_view("ids", device)), HasSubstr("Only 4 of this compute chip's 132 SMs"))
            << device;
    }
    EXPECT_EQ(metric(main_view("ids", "model"), "sms_seen"), 30);
    EXPECT_THAT(words_of(main_view("ids", "model:rtx4090",
                                   {{"scene", "layers"}, {"size", "32x32"}, {"depth_test", "off"}})),
                Not(HasSubstr("compute chip")));
}

TEST(Ids, ABlocksShapeDecidesItsWarps) {
    for (const auto& [block, width] : {std::pair("8x8", 8), {"16x16", 16}, {"32x8", 32}, {"4x32", 4}}) {
        for (const char* device : {"model", "recorded"}) {
            const View view = main_view("ids", device, {{"stage", "compute"}, {"block", block}});
            EXPECT_EQ(metric(view, "warp_width"), width) << device;
            EXPECT_EQ(metric(view, "warps"), 480 * 360 / 32) << device;
        }
    }
}

TEST(Ids, ReplayShowsTheWarpsLaunchedSoFar) {
    const auto shown_at = [](const char* replay) {
        return pixels_in_color(main_view("ids", "model:h200",
                                         {{"scene", "screen"},
                                          {"stage", "compute"},
                                          {"size", "64x64"},
                                          {"color", "lane"},
                                          {"replay", replay}}));
    };
    EXPECT_EQ(shown_at("0"), 0U);
    EXPECT_EQ(shown_at("0.25"), 64U * 64 / 4);
    EXPECT_EQ(shown_at("1"), 64U * 64);
}

TEST(Ids, TheLatestTriangleIsSeenWhicheverWasShadedFirst) {
    const Trace trace{
        {2, 2},
        {2, 32},
        {{.triangle = 7, .first = {0}, .live = 0b0001}, {.triangle = 3, .first = {1}, .live = 0b0011}}};
    const PixelMap map = map_fragments(trace);
    EXPECT_EQ(map.values[0].triangle, 7U);
    EXPECT_EQ(map.values[1].triangle, 3U);
    EXPECT_EQ(map.values[3].helpers, 2);
    EXPECT_EQ(map_fragments(trace, 1).values[1].state, PixelOwner::State::waiting);
}

TEST(Ids, IsolatingAnSmLeavesOnlyItsTiles) {
    const Assignments screen{{"scene", "screen"}, {"size", "64x64"}, {"isolate", "13"}};
    EXPECT_EQ(pixels_in_color(main_view("ids", "model:h200", screen)), 64U * 64 / 4);
}

TEST(Ids, TheWireframeHidesWhatIsBehind) {
    const Scratch scratch;
    const std::string file = scratch.write(
        "a.obj",
        "v 0 10 0.9\nv 100 10 0.9\nv 50 90 0.9\nv 40 0 0.1\nv 60 0 0.1\nv 50 20 0.1\nf 1 2 3\nf 4 5 6\n");
    const View view = main_view(
        "ids", "model", {{"scene", file}, {"camera", "pixels"}, {"size", "100x100"}, {"wireframe", "on"}});
    float length = 0;
    for (const Segment& edge : first_block<Picture>(view.body).wireframe) {
        if (std::abs(edge.from.y - 10) + std::abs(edge.to.y - 10) < 0.01F)
            length += std::abs(edge.to.x - edge.from.x);
    }
    EXPECT_NEAR(length, 90, 3);  // the near triangle is 10 pixels wide where it crosses that edge
}

TEST(Ids, EverySmOfTheLargestChipHasItsOwnColour) {
    std::set<std::tuple<int, int, int>> colors;
    for (size_t rank = 0; rank < 170; ++rank)
        colors.emplace(distinct_color(rank).r, distinct_color(rank).g, distinct_color(rank).b);
    EXPECT_EQ(colors.size(), 170U);
}

TEST(Ids, AnEmptyImageHasNoShareOfLanes) {
    const View view = main_view("ids", "vulkan", {{"shift", "50,0"}, {"color", "warp"}});
    EXPECT_EQ(metric(view, "warps"), 0);
    EXPECT_TRUE(lacks(view, "lane_use"));
}

class OnLavapipe : public testing::Test {
    void SetUp() override {
        if (!vulkan_info().provenance.on_cpu)
            GTEST_SKIP() << "describes lavapipe, and this is " << vulkan_info().provenance.device;
    }
};

TEST_F(OnLavapipe, AutoTakesTheModelOnlyForWhatTheDeviceCannotTell) {
    const View by_sm = main_view("ids", "auto");
    EXPECT_EQ(by_sm.provenance->source, Source::modelled);
    EXPECT_THAT(words_of(by_sm), HasSubstr("assignment of tiles to SMs is illustrative"));
    EXPECT_EQ(std::ranges::count(by_sm.metrics, "warps", &Metric::name), 2);

    const View by_lane = main_view("ids", "auto", {{"color", "lane"}, {"scene", "screen"}});
    EXPECT_EQ(by_lane.provenance->source, Source::measured);
    EXPECT_THAT((std::array{metric(by_lane, "warp_size"), metric(by_lane, "warp_width"),
                            metric(by_lane, "warp_height")}),
                ElementsAre(8, 4, 2));
    EXPECT_THAT(words_of(by_lane), Not(HasSubstr("slot")));

    EXPECT_EQ(main_view("ids", "auto", {{"color", "lane"}, {"stage", "vertex"}}).provenance->source,
              Source::modelled);
}

TEST_F(OnLavapipe, ANamedDeviceNeverFallsBack) {
    EXPECT_TRUE(lacks(main_view("ids", "vulkan"), "sms_seen"));
    const View vertices = main_view("ids", "vulkan", {{"stage", "vertex"}});
    EXPECT_TRUE(lacks(vertices, "warps"));
    EXPECT_THAT(words_of(vertices), HasSubstr("vertex stage"));
}

}  // namespace
}  // namespace wg
