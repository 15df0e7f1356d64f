#include "lessons/pipeline/triangle_path.h"
#include "model/raster/model_draw.h"
#include "model/sm/occupancy.h"
#include "support/draws.h"
#include "support/driver.h"
#include "support/support.h"

namespace wg {
namespace {

// The reference counts were measured on two GPUs by a program that shares no code with Warpglass.
TEST(Pipeline, CountsTheReferenceFragmentsAndQuads) {
    ASSERT_THAT(raster_cases(), Not(IsEmpty()));
    for (const std::string graphics : {"vulkan", "model"}) {
        for (const RasterCase& each : raster_cases()) {
            SCOPED_TRACE(graphics + " " + describe(each.settings));
            const View view = main_view("pipeline", graphics, each.settings);
            EXPECT_EQ(metric(view, "fragments"), each.fragments);
            EXPECT_EQ(metric(view, "quads"), each.quads);
            EXPECT_EQ(metric(view, "helper_lanes"), 4 * each.quads - each.fragments);
        }
    }
}

TEST(Pipeline, EachTriangleMeetsItsOwnEnd) {
    const Scratch scratch;
    // Five triangles: half of an 8×8 square across two tiles; the same one behind it; a back face; one
    // outside the image; and one that covers no pixel centre.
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
        EXPECT_EQ(metric(view, name), count) << name;
    int triangle = 0;
    for (const char* end : {"end of the frame: 36", "Early-Z drops it", "faces away", "outside the view",
                            "no pixel's centre"}) {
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

TEST(Pipeline, NoSmWorksOnATriangleThatWasCulled) {
    DrawRequest request = traced_draw({{"scene", "triangle"}, {"cull", "back"}});
    Mesh both = *request.mesh;
    both.triangles = {{0, 1, 2}, {0, 2, 1}};
    request.mesh = share(std::move(both));
    const DrawResult result = model_draw(find_chip("h200"), request);
    const PixelMap map = map_fragments(*result.trace);
    const uint32_t front = result.trace->quads.at(0).triangle;
    EXPECT_EQ(TrianglePath(request, result, map, front).sms(PipelineStage::pixel),
              (std::set{12, 13, 60, 61}));
    EXPECT_EQ(TrianglePath(request, result, map, 1 - front).sms(PipelineStage::pixel), std::set<int>());
}

TEST(Pipeline, ADiscardedFragmentIsRasterisedAndShadedButOverwritesNothing) {
    for (const char* device : {"vulkan", "model"}) {
        const View view =
            main_view("pipeline", device, {{"scene", "tree"}, {"size", "160x120"}, {"step", "9"}});
        const View earlyz =
            main_view("earlyz", device, {{"scene", "tree"}, {"size", "160x120"}, {"order", "file"}});
        const double all = metric(earlyz, "all_fragments");
        const double passed = metric(earlyz, "samples_passed");
        EXPECT_NEAR(metric(view, "rasterised"), all, 0.01 * all) << device;
        EXPECT_NEAR(metric(view, "overwritten") + metric(view, "pixels"), passed, 0.001 * passed) << device;
        EXPECT_THAT(view.cards, Contains("discarded"));
    }
}

}  // namespace
}  // namespace wg
