// Tests that every graphics back end must pass. Expected values come from the reference data or the scene.
#include <random>

#include "model/raster/model_draw.h"
#include "support/apis.h"
#include "support/draws.h"

namespace wg {
namespace {

using Conformance = EveryApi;

DrawRequest draw_of(const std::vector<std::array<glm::vec3, 3>>& triangles, Extent size) {
    Mesh mesh;
    for (const auto& corners : triangles) {
        const auto first = static_cast<uint32_t>(mesh.vertices.size());
        for (const glm::vec3& corner : corners) mesh.vertices.push_back({corner, {0, 0, 1}});
        mesh.triangles.push_back({first, first + 1, first + 2});
    }
    DrawRequest request =
        traced_draw({{"scene", "screen"}, {"size", fmt::format("{}x{}", size.width, size.height)}});
    request.mesh = share(std::move(mesh));
    request.wanted = {.trace = true, .image = true, .cost = true};
    return request;
}

// Each triangle has one constant depth of its own. Corners are multiples of 1/16 pixel, which every
// rasteriser represents exactly.
DrawRequest random_draw(unsigned seed, Extent size) {
    std::mt19937 random(seed);
    const auto sixteenths = [&](int pixels) { return static_cast<float>(random() % (16 * pixels + 1)) / 16; };
    const int reach = 3 << seed % 6;
    std::vector<std::array<glm::vec3, 3>> triangles(150);
    for (size_t i = 0; i < triangles.size(); ++i) {
        const glm::vec3 middle(sixteenths(size.width), sixteenths(size.height),
                               static_cast<float>(i * 89 % 256) / 256);
        for (glm::vec3& corner : triangles[i])
            corner = middle + glm::vec3(sixteenths(2 * reach) - reach, sixteenths(2 * reach) - reach, 0);
    }
    return draw_of(triangles, size);
}

TEST_P(Conformance, EveryReferenceCaseIsExact) {
    const std::vector<RasterCase> cases = raster_cases();
    ASSERT_EQ(cases.size(), 9U);
    for (const RasterCase& each : cases) {
        const View view = view_of("quads", each.settings);
        EXPECT_EQ(metric(view, "fragments"), each.fragments) << describe(each.settings);
        EXPECT_EQ(metric(view, "quads"), each.quads) << describe(each.settings);
    }
    fmt::print("{}\n", view_of("quads", cases[0].settings).provenance->description());
}

TEST_P(Conformance, TheImageStartsAtTheTopLeftAndOddSizesAreWhole) {
    // This triangle covers three pixel centres in the top left corner.
    const DrawResult corner = draw(draw_of({{{{0, 0, 0}, {0, 2.25F, 0}, {2.25F, 0, 0}}}}, {5, 7}));
    EXPECT_THAT(coverage_of(*corner.trace), ElementsAre(std::tuple(0U, 0, 0, 0b0111U)));
    for (size_t i = 0; i < corner.image.values.size(); ++i)
        EXPECT_EQ(corner.image.values[i].a != 0, i == 0 || i == 1 || i == 5) << i;

    for (const Extent size : {Extent{1, 1}, {3, 5}, {101, 67}, {257, 2}}) {
        const DrawResult whole =
            draw(draw_of({{{{0, 0, 0}, {0, 2 * size.height, 0}, {2 * size.width, 0, 0}}}}, size));
        EXPECT_EQ(summarize(*whole.trace).working_lanes, size.area());
        EXPECT_EQ(whole.trace->quads.size(), grid_for(size, {2, 2}).area());
        EXPECT_EQ(whole.cost->samples_passed, size.area());
        EXPECT_EQ(std::ranges::count(whole.image.values, 255, &Color::a), size.area());
    }
}

TEST_P(Conformance, CullingDropsClockwiseTrianglesAndDepthDropsFartherOnes) {
    // Each covers all 64 pixels. The first and last run counter-clockwise on screen.
    DrawRequest request = draw_of({{{{0, 0, 0.5F}, {0, 20, 0.5F}, {20, 0, 0.5F}}},
                                   {{{0, 0, 0.25F}, {20, 0, 0.25F}, {0, 20, 0.25F}}},
                                   {{{0, 0, 0.5F}, {0, 20, 0.5F}, {20, 0, 0.5F}}}},
                                  {8, 8});
    const auto shaded = [&](const DrawState& state) {
        request.state = state;
        const DrawResult result = draw(request);
        std::set<uint32_t> triangles;
        for (const QuadRecord& quad : result.trace->quads) triangles.insert(quad.triangle);
        EXPECT_EQ(result.cost->samples_passed, 64 * triangles.size());
        return triangles;
    };
    EXPECT_THAT(shaded({}), ElementsAre(0, 1));
    EXPECT_THAT(shaded({.cull_back = true}), ElementsAre(0)) << "an equal depth is not less";
    EXPECT_THAT(shaded({.cull_back = true, .depth_test = false}), ElementsAre(0, 2));
    EXPECT_THAT(shaded({.depth_write = false}), ElementsAre(0, 1, 2));
    EXPECT_THAT(shaded({.prepass = true}), ElementsAre(1));
}

TEST_P(Conformance, RandomScenesGiveTheModelsQuads) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        DrawRequest request = random_draw(seed, seed % 2 == 0 ? Extent{128, 128} : Extent{101, 67});
        request.wanted = {.trace = true};
        request.state = {
            .cull_back = seed % 4 == 3, .depth_test = seed % 5 != 0, .depth_write = seed % 7 != 0};
        const auto modelled = coverage_of(*model_draw(find_chip("h200"), request).trace);
        EXPECT_THAT(modelled, Not(IsEmpty()));
        EXPECT_TRUE(coverage_of(*draw(request).trace) == modelled) << "seed " << seed;
    }
}

TEST_P(Conformance, EachMaterialShadesAsTheModelDoes) {
    for (const auto& [lesson, settings] : std::vector<std::pair<std::string, Assignments>>{
             {"quads", {{"scene", "floor"}, {"view", "mip"}}},
             {"earlyz", {{"scene", "foliage"}, {"shader", "discard"}, {"view", "image"}, {"prepass", "on"}}},
             {"earlyz",
              {{"scene", "layers"}, {"view", "image"}, {"blend", "on"}, {"order", "back_to_front"}}},
             {"divergence", {{"scene", "knot"}, {"pattern", "noise"}}},
             {"divergence", {{"pattern", "loop"}, {"sort", "on"}}},
             {"divergence", {{"pattern", "mandelbrot"}, {"cell", "1"}}}}) {
        const Image found = *first_block<Picture>(view_of(lesson, settings).body).image;
        const Image expected = *first_block<Picture>(main_view(lesson, "model", settings).body).image;
        size_t unlike = 0;
        for (size_t i = 0; i < found.values.size(); ++i)
            unlike += std::abs(found.values[i].g - expected.values[i].g) > 4 ? 1 : 0;
        EXPECT_LT(unlike, found.values.size() / 100) << describe(settings);
    }
}

TEST_P(Conformance, TheEarlyZCasesThatItCanExpress) {
    std::string uncounted;
    for (const auto& [order, fragments] : {std::pair("front_to_back", 440'640), {"back_to_front", 648'000}}) {
        const Assignments pair{{"scene", test_file("reference/scenes/pair.obj")},
                               {"camera", "pixels"},
                               {"size", "1920x1080"},
                               {"order", order}};
        DrawRequest request = traced_draw(pair);
        request.wanted.cost = true;
        const DrawResult result = draw(request);
        EXPECT_EQ(summarize(*result.trace).working_lanes, fragments);
        EXPECT_EQ(result.cost->samples_passed, fragments);
        uncounted = result.cost->invocations.reason;
        if (!uncounted.empty()) {
            ASSERT_TRUE(result.device.provenance.on_cpu && GetParam() == "opengl") << uncounted;
            continue;
        }
        EXPECT_EQ(*result.cost->invocations, fragments);
    }
    if (!uncounted.empty()) return fmt::print("Invocations are skipped: {}\n", uncounted);

    const View table = view_of("earlyz", {{"view", "table"}});
    // These bounds are what the APIs require, plus the early depth test that every measured driver does.
    const std::vector<std::tuple<std::string, double, double>> cases{
        {"plain", 1, 1},        {"blend", 1, 1},          {"prepass", 1, 1},
        {"store_forced", 1, 1}, {"discard_forced", 1, 1}, {"store", 16, 16},
        {"depth", 16, 16},      {"no_test", 16, 16},      {"discard_never", 1, 16},
        {"discard", 1.25, 16},  {"msaa", 1, 16},          {"alpha_to_coverage", 1, 16},
        {"depth_less", 16, 16}, {"depth_greater", 1, 16}, {"sample_mask", 1, 16}};
    for (const auto& [name, least, most] : cases) {
        if (std::ranges::count(table.metrics, "table_" + name, &Metric::name) == 0) {
            const View alone = view_of("earlyz", {{"shader", name}});
            fmt::print("{} is skipped: {}\n", name, alone.unavailable.back().reason);
            EXPECT_TRUE(is_d3d12());
            EXPECT_THAT(alone.unavailable.back().reason, HasSubstr("needs Microsoft's HLSL compiler"));
            continue;
        }
        const double found = metric(table, "table_" + name);
        fmt::print("{} {:.2f}, ", name, found);
        EXPECT_THAT(found, AllOf(testing::Ge(0.95 * least), testing::Le(1.05 * most))) << name;
    }
    const View tiles = view_of("earlyz", {{"view", "tiles"}, {"size", "150x101"}, {"shader", "store"}});
    EXPECT_EQ(metric(tiles, "tile_invocations"), metric(tiles, "invocations"));
}

TEST_P(Conformance, WarpsAreToldOrSaidToBeUnavailable) {
    const View stripes = view_of("divergence", {{"cell", "1"}});
    const View order = view_of("ids", {{"color", "order"}});
    EXPECT_THAT(first_block<Legend>(order.body).ticks, Not(IsEmpty()));
    if (!is_d3d12()) {
        EXPECT_EQ(metric(stripes, "divergent_share"), 1);
        const View compute = view_of("ids", {{"stage", "compute"}, {"size", "64x64"}});
        EXPECT_EQ(metric(compute, "warps") * metric(compute, "warp_size"), 64 * 64);
        EXPECT_GE(metric(order, "warps") * metric(order, "warp_size"), 4 * metric(order, "quads"));
        EXPECT_LT(metric(order, "warps"), metric(order, "quads"));
        return;
    }
    // Stripes one pixel wide split each quad, unless an edge leaves it only one column.
    EXPECT_GT(metric(stripes, "quad_divergent_share"), 0.99);
    EXPECT_EQ(metric(view_of("divergence", {{"cell", "2"}}), "divergent_quads"), 0);
    EXPECT_EQ(order.provenance->api, "Direct3D 12 through vkd3d");
    for (const View& view : {stripes, order, view_of("quads", {})}) {
        EXPECT_EQ(std::ranges::count(view.metrics, "warps", &Metric::name), 0);
        EXPECT_THAT(view.unavailable,
                    Contains(testing::FieldsAre("warps", testing::_, HasSubstr("shader model 6"))));
    }
    EXPECT_THAT(order.unavailable, Contains(testing::FieldsAre("sms_seen", testing::_,
                                                               HasSubstr("no way to tell a shader its SM"))));
}

INSTANTIATE_TEST_SUITE_P(On, Conformance, testing::Values("vulkan", "opengl", "d3d12", "model"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace wg
