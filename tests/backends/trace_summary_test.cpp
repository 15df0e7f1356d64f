// A trace that the GPU reduces must say what its records say.
#include "analysis/overdraw.h"
#include "analysis/summary.h"
#include "analysis/warp_detail.h"
#include "backends/vulkan/vulkan_device.h"
#include "support/draws.h"

namespace wg {
namespace {

DrawRequest summarised_draw(const Assignments& scene) {
    DrawRequest request = traced_draw(scene);
    request.wanted.summary = true;
    return request;
}

std::vector<std::pair<uint32_t, uint16_t>> triangles_and_lanes(const Trace& trace, Pixel at) {
    std::vector<std::pair<uint32_t, uint16_t>> found;
    for (const QuadRecord& quad : quads_at(trace, at)) found.emplace_back(quad.triangle, quad.live);
    return found;
}

TEST(TraceSummary, HasTheCountsAndLightOfTheWholeTrace) {
    const auto device = open_vulkan_draws(0);
    for (const Assignments& scene :
         std::vector<Assignments>{{{"size", "161x119"}, {"detail", "12"}},
                                  {{"scene", "layers"}, {"order", "back_to_front"}, {"size", "63x31"}},
                                  {{"scene", "particles"}, {"depth_test", "off"}, {"size", "128x96"}}}) {
        const Trace whole = *device->draw(traced_draw(scene), {}).trace;
        const Trace reduced = *device->draw(summarised_draw(scene), {}).trace;
        if (!reduced.summary) FAIL() << describe(scene);
        EXPECT_THAT(reduced.quads, testing::IsEmpty());
        EXPECT_EQ(reduced.warps.width, whole.warps.width);
        EXPECT_EQ(count_lanes(reduced).quads_by_live_lanes, count_lanes(whole).quads_by_live_lanes);
        for (const Lanes lanes : {Lanes::all, Lanes::shading, Lanes::helpers})
            EXPECT_TRUE(overdraw_of(reduced, lanes) == overdraw_of(whole, lanes)) << describe(scene);
        const PixelMap map = map_fragments(whole);
        for (size_t i = 0; i < map.values.size(); ++i)
            ASSERT_EQ(reduced.summary->light_on(i), map.values[i].light()) << describe(scene) << " " << i;
    }
}

TEST(TraceSummary, AnExcerptHasWholeWarpsEvenAfterAnotherDraw) {
    const Assignments scene{{"scene", "grid"}, {"triangle_size", "5"}, {"size", "160x120"}};
    const auto device = open_vulkan_draws(0);
    const Trace whole = *device->draw(traced_draw(scene), {}).trace;
    DrawRequest request = summarised_draw(scene);
    device->draw(request, {});
    for (const Pixel at : {Pixel{0, 0}, Pixel{85, 61}, Pixel{159, 119}}) {
        request.wanted.excerpt = at;
        const Trace part = *device->draw(request, {}).trace;
        EXPECT_LT(part.quads.size(), 100U);
        EXPECT_EQ(triangles_and_lanes(part, at), triangles_and_lanes(whole, at));
        EXPECT_EQ(owner_of_pixel(part, at).triangle, map_fragments(whole)[at].triangle);
        device->draw(traced_draw({{"size", "32x24"}}), {});
    }
    // Inside one large triangle, every warp is full.
    request = summarised_draw({{"scene", "screen"}, {"size", "64x64"}});
    request.wanted.excerpt = {21, 9};
    const Trace part = *device->draw(request, {}).trace;
    EXPECT_EQ(std::ssize(inspect_warp(part, owner_of_pixel(part, {21, 9}).thread).lanes), part.warps.width);
}

TEST(TraceSummary, MoreLayersThanItCanCountAreReadBackWhole) {
    constexpr uint32_t layers = 5000;
    DrawRequest request = summarised_draw({{"scene", "screen"}, {"size", "2x2"}, {"depth_test", "off"}});
    request.mesh = share({{{{0, 0, 0}}, {{0, 8, 0}}, {{8, 0, 0}}}, std::vector<Triangle>(layers, {0, 1, 2})});
    const Trace trace = *open_vulkan_draws(0)->draw(request, {}).trace;
    EXPECT_FALSE(trace.summary);
    EXPECT_THAT(overdraw_of(trace, Lanes::shading).values, testing::Each(layers));
}

TEST(TraceSummary, QuadsShowsTheSameAsFromEveryRecord) {
    const auto view_with = [](const char* wireframe) {
        return main_view(
            "quads", "vulkan",
            {{"size", "1280x720"}, {"view", "helpers"}, {"pick", "700,300"}, {"wireframe", wireframe}});
    };
    View reduced = view_with("off");
    View whole = view_with("on");
    EXPECT_TRUE(*find_block<Picture>(reduced.body)->image == *find_block<Picture>(whole.body)->image);
    for (const char* name : {"fragments", "quads", "helper_lanes", "heatmap_max"})
        EXPECT_EQ(metric(reduced, name), metric(whole, name)) << name;
    EXPECT_EQ(find_block<Heading>(reduced.side)->text, find_block<Heading>(whole.side)->text);
    EXPECT_EQ(reduced.side.size(), whole.side.size());
}

}  // namespace
}  // namespace wg
