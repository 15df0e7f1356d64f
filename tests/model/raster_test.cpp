#include <numeric>
#include <random>

#include "backends/vulkan/vulkan_device.h"
#include "model/raster/model_draw.h"
#include "model/raster/raster.h"
#include "support/draws.h"

namespace wg {
namespace {

const Chip& h200() {
    return find_chip("h200");
}

TEST(Reference, TheModelsWarpsAreWithinFivePercentOfHoppers) {
    for (const RasterCase& each : raster_cases()) {
        EXPECT_NEAR(metric(main_view("ids", "model:h200", each.settings), "warps"), each.warps,
                    each.warps * 0.05)
            << describe(each.settings);
    }
}

TEST(Raster, ATinyTriangleGivesTheQuadsOfTheGeneralSearchInItsOrder) {
    using Visits = std::vector<std::tuple<int, int, uint32_t>>;
    const auto noting = [](Visits& visits) {
        return [&visits](Pixel at, uint32_t samples) {
            if (samples != 0) visits.emplace_back(at.x, at.y, samples);
        };
    };
    constexpr Extent size{35, 33};
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases every time
    const auto below = [&](int pixels) { return static_cast<int>(random() % (pixels * subpixels)); };
    int in_four_quads = 0;
    for (int i = 0; i < 200'000; ++i) {
        const Pixel place{below(size.width + 2) - 2 * subpixels, below(size.height + 2) - 2 * subpixels};
        const auto corner = [&] { return Snapped{place.x + below(4), place.y + below(4)}; };
        const std::array corners{corner(), corner(), corner()};
        const ScreenTriangle triangle(corners[0], corners[1], corners[2], size, i % 4 == 0 ? 4 : 1);
        if (!triangle.is_near_a_pixel() || !triangle.is_tiny()) continue;
        Visits quick;
        Visits general;
        triangle.for_each_quad_if_tiny(noting(quick));
        triangle.for_each_tile([&](Pixel tile) { triangle.for_each_quad_in(tile, noting(general)); });
        ASSERT_EQ(quick, general);
        in_four_quads += quick.size() == 4 ? 1 : 0;
    }
    EXPECT_GT(in_four_quads, 100);
}

TEST(Agreement, APerspectiveModelThatCrossesTheNearPlane) {
    const auto vulkan = open_vulkan_draws(0);
    int64_t cut_quads = 0;
    for (const char* yaw : {"-60", "-20", "20", "60", "100"}) {
        const DrawRequest request =
            traced_draw({{"distance", "0.1"}, {"detail", "6"}, {"yaw", yaw}, {"size", "640x480"}});
        const Trace modelled = *model_draw(h200(), request).trace;
        cut_quads += std::ranges::count_if(modelled.quads, [&](const QuadRecord& quad) {
            return std::ranges::any_of(request.mesh->triangles[quad.triangle], [&](uint32_t corner) {
                return (request.camera.to_clip * glm::vec4(request.mesh->vertices[corner].position, 1)).z < 0;
            });
        });
        const Trace measured = *vulkan->draw(request, {}).trace;
        const auto fragments = static_cast<double>(summarize(modelled).working_lanes);
        fmt::print("fragments {} and {}, quads {} and {}\n", summarize(measured).working_lanes, fragments,
                   measured.quads.size(), modelled.quads.size());
        EXPECT_NEAR(summarize(measured).working_lanes, fragments, fragments * 0.005);
        EXPECT_NEAR(measured.quads.size(), modelled.quads.size(), modelled.quads.size() * 0.005);
    }
    EXPECT_GT(cut_quads, 5000) << "the near plane must cut triangles that are drawn";
}

TEST(Agreement, TheShadedImageAndItsCost) {
    DrawRequest request = traced_draw({{"cull", "back"}});
    request.wanted = {.trace = true, .image = true, .cost = true};
    const DrawResult measured = open_vulkan_draws(0)->draw(request, {});
    const DrawResult modelled = model_draw(h200(), request);
    const PixelMap map = map_fragments(*measured.trace);
    size_t unlike_model = 0;
    size_t unlike_trace = 0;
    for (size_t i = 0; i < request.size.area(); ++i) {
        unlike_model += std::abs(measured.image.values[i].r - modelled.image.values[i].r) > 2 ? 1 : 0;
        unlike_trace += std::abs(measured.image.values[i].r - map.values[i].payload) > 1 ? 1 : 0;
    }
    EXPECT_LT(unlike_model, request.size.area() / 1000);
    EXPECT_EQ(unlike_trace, 0U);
    EXPECT_EQ(measured.cost->samples_passed, summarize(*measured.trace).working_lanes);
    EXPECT_TRUE(measured.cost->milliseconds);
    EXPECT_FALSE(modelled.cost->milliseconds);
}

TEST(Scenes, BuiltInScenesFaceTheViewer) {
    for (const char* scene : {"knot", "screen", "triangle", "grid"}) {
        const auto image_with = [&](const char* cull) {
            DrawRequest request = traced_draw({{"scene", scene}, {"cull", cull}});
            request.wanted.image = true;
            return model_draw(h200(), request).image.values;
        };
        const UninitVector<Color> culled = image_with("back");
        const UninitVector<Color> whole = image_with("none");
        EXPECT_LT(std::inner_product(culled.begin(), culled.end(), whole.begin(), 0, std::plus(),
                                     std::not_equal_to()),
                  50)
            << scene;
    }
}

TEST(Scenes, DrawOrderDecidesWhatTheDepthTestSaves) {
    const auto fragments = [](const char* order) {
        return metric(main_view("ids", "model",
                                {{"scene", test_file("reference/scenes/pair.obj")},
                                 {"camera", "pixels"},
                                 {"size", "1920x1080"},
                                 {"order", order}}),
                      "fragments");
    };
    EXPECT_EQ(fragments("front_to_back"), 440'640);
    EXPECT_EQ(fragments("back_to_front"), 648'000);
}

TEST(Tracing, BandsLoseNoRecord) {
    const DrawRequest request = traced_draw({});
    const auto device = open_vulkan_draws(0);
    device->limits.buffer_bytes = 40'000;
    const Trace banded = *device->draw(request, {}).trace;
    EXPECT_TRUE(coverage_of(banded) == coverage_of(*open_vulkan_draws(0)->draw(request, {}).trace));
    EXPECT_EQ(banded.quads.back().first.warp + 1, banded.warps.count);
}

TEST(Tracing, AFullBufferGrows) {
    const Trace trace =
        *open_vulkan_draws(0)->draw(traced_draw({{"scene", "screen"}, {"size", "1024x1024"}}), {}).trace;
    EXPECT_EQ(summarize(trace).working_lanes, 1024U * 1024);
}

TEST(Tracing, PastTheBudgetItIsRefusedAndTheCostIsStillGiven) {
    DrawRequest request = traced_draw({{"scene", "screen"}, {"size", "128x128"}});
    request.wanted.cost = true;
    const auto device = open_vulkan_draws(0);
    device->limits.budget_quads = 1000;
    for (const DrawResult& result :
         {device->draw(request, {}), model_draw(h200(), request, {}, device->limits.budget_quads)}) {
        EXPECT_FALSE(result.trace);
        EXPECT_THAT(result.trace.reason, HasSubstr("more than 1,000 quads"));
        EXPECT_EQ(result.cost->samples_passed, 128U * 128);
        EXPECT_EQ(result.image.size, request.size);
    }
}

TEST(Model, AWarpStaysInItsTileAndOnOneSm) {
    const Trace trace = *model_draw(chips().front(), traced_draw({})).trace;
    for (size_t i = 1; i < trace.quads.size(); ++i) {
        const QuadRecord& quad = trace.quads[i];
        const QuadRecord& before = trace.quads[i - 1];
        if (quad.first.warp != before.first.warp) continue;
        ASSERT_EQ(std::tuple(quad.x / 16, quad.y / 16, quad.first.sm, quad.first.lane - 4),
                  std::tuple(before.x / 16, before.y / 16, before.first.sm, before.first.lane));
    }
}

TEST(Model, EveryTrianglePointsAtARunOfItsFirstCorner) {
    DrawRequest request = traced_draw({});
    request.wanted.vertices = true;
    const VertexTrace vertices = *model_draw(h200(), request).vertices;
    for (size_t i = 0; i < request.mesh->triangles.size(); ++i) {
        ASSERT_EQ(vertices.records.at(vertices.record_of_triangle.at(i)).vertex,
                  request.mesh->triangles[i][0]);
    }
}

TEST(Model, ShadesAsManyVerticesAsHopperDid) {
    for (const Assignments& scene :
         std::vector<Assignments>{{{"detail", "1"}}, {{"detail", "8"}}, {{"scene", "grid"}}}) {
        Assignments settings = scene;
        settings["stage"] = "vertex";
        for (const char* name : {"warps", "vertices_shaded"}) {
            EXPECT_EQ(metric(main_view("ids", "model:h200", settings), name),
                      metric(main_view("ids", "recorded", settings), name));
        }
    }
}

TEST(Model, StopsWhenAskedTo) {
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(model_draw(h200(), traced_draw({}), stop.get_token()), Cancelled);
}

std::vector<uint64_t> counts_in(const ShadingBounds& bounds) {
    const auto [outside, facing_away, between_pixels, drawn, clipped, tile_visits] = bounds.triangles;
    return {bounds.all.fragments,
            bounds.all.quads,
            bounds.ideal.fragments,
            bounds.ideal.quads,
            outside,
            facing_away,
            between_pixels,
            drawn,
            clipped,
            tile_visits};
}

TEST(Model, GivesTheSameResultOnAnyNumberOfThreads) {
    for (const Assignments& scene : std::vector<Assignments>{{{"detail", "12"}},
                                                             {{"distance", "0.2"}, {"cull", "back"}},
                                                             {{"scene", "floor"}},
                                                             {{"scene", "slivers"}}}) {
        DrawRequest request = traced_draw(scene);
        request.wanted = {.trace = true, .image = true, .cost = true, .tiles = Extent{20, 20}};
        const DrawResult one = model_draw(chips().front(), request, {}, trace_budget_quads, 1);
        for (const int threads : {2, 5}) {
            const DrawResult many = model_draw(chips().front(), request, {}, trace_budget_quads, threads);
            EXPECT_TRUE(encode(many) == encode(one)) << describe(scene);
            EXPECT_EQ(counts_in(*many.bounds), counts_in(*one.bounds)) << describe(scene);
        }
    }
}

}  // namespace
}  // namespace wg
