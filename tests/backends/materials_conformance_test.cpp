// More of the conformance suite: textures and materials. The expected values follow from the cards' geometry.
#include "lessons/shared/material_notes.h"
#include "support/apis.h"
#include "support/draws.h"

namespace wg {
namespace {

using Conformance = EveryApi;

// A rectangle over the whole image. Its texture coordinates run from `from` at the top left to `to`.
struct TestCard {
    float depth;
    int material;
    glm::vec2 from{0};
    glm::vec2 to{1};
    bool faces_away = false;
};

DrawRequest draw_of_cards(const std::vector<TestCard>& cards, MeshMaterials materials, Extent size) {
    Mesh mesh{.materials = share(std::move(materials))};
    for (const TestCard& card : cards) {
        const auto first = static_cast<uint32_t>(mesh.vertices.size());
        for (const glm::vec2 at : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
            // An albedo this high makes the light exactly 1.
            mesh.vertices.push_back({{at.x * size.width, at.y * size.height, card.depth},
                                     {0, 0, 1},
                                     100,
                                     {card.from + at * (card.to - card.from), card.material}});
        }
        const uint32_t second = first + (card.faces_away ? 1 : 2);
        const uint32_t third = first + (card.faces_away ? 2 : 1);
        mesh.triangles.insert(mesh.triangles.end(), {{first, second, third}, {third, second, first + 3}});
    }
    DrawRequest request =
        traced_draw({{"scene", "screen"}, {"size", fmt::format("{}x{}", size.width, size.height)}});
    request.mesh = in_engine_order(share(std::move(mesh)), true);
    request.wanted = {.trace = true, .image = true, .cost = true};
    return request;
}

Texture white_with_alpha(Extent size, const std::function<bool(Pixel)>& is_solid, Wrap wrap = Wrap::clamp) {
    Image image(size, rgb(0xFFFFFF));
    for (size_t i = 0; i < image.values.size(); ++i) image.values[i].a = is_solid(image.pixel(i)) ? 255 : 0;
    return {std::move(image), wrap, wrap};
}

// The left half of a near red card, the top half of a green one behind it, and a whole blue one behind both.
DrawRequest two_masks_and_a_wall() {
    return draw_of_cards(
        {{0.25F, 0}, {0.5F, 1}, {0.75F, 2}},
        {{{{1, 0, 0, 1}, 0, AlphaMode::mask}, {{0, 1, 0, 1}, 1, AlphaMode::mask}, {{0, 0, 1, 1}}},
         {white_with_alpha({2, 1}, [](Pixel at) { return at.x == 0; }),
          white_with_alpha({1, 2}, [](Pixel at) { return at.y == 0; })}},
        {64, 64});
}

void expect_red_green_and_blue(const Image& image) {
    size_t wrong = 0;
    for (size_t i = 0; i < image.values.size(); ++i) {
        const Pixel at = image.pixel(i);
        wrong += image.values[i] != rgb(at.x < 32 ? 0xFF0000 : at.y < 32 ? 0x00FF00 : 0x0000FF) ? 1 : 0;
    }
    EXPECT_EQ(wrong, 0U);
}

TEST_P(Conformance, AMaskDiscardsAndWhatItDiscardsHidesNothing) {
    DrawRequest request = two_masks_and_a_wall();
    for (const Effect effect : {Effect::plain, Effect::discard, Effect::discard_first}) {
        request.state.effect = effect;
        const DrawResult result = draw(request);
        // The wall is opaque, so it is drawn first. Only the green card's right half reaches the shader.
        EXPECT_EQ(result.cost->samples_passed, 4096U + 2048 + 1024);
        EXPECT_EQ(summarize(*result.trace).working_lanes, 4096U + 4096 + 2048);
        EXPECT_EQ(discarded_in(*result.trace), 2048U + 1024);
        expect_red_green_and_blue(result.image);
        const PixelMap map = map_fragments(*result.trace);
        for (const auto& [at, card] : {std::pair(Pixel{31, 40}, 1U), {{32, 31}, 2U}, {{32, 32}, 0U}})
            EXPECT_EQ(map[at].triangle / 2, card) << at.x << ", " << at.y;
    }
}

TEST_P(Conformance, AnEqualTestAfterAPrePassShadesEachPixelOnce) {
    DrawRequest request = two_masks_and_a_wall();
    request.state.prepass = true;
    for (const auto& [is_equal, discarded] : {std::pair(false, 2048U + 1024), {true, 0U}}) {
        request.state.equal_test = is_equal;
        const DrawResult result = draw(request);
        EXPECT_EQ(result.cost->samples_passed, 4096U);
        EXPECT_EQ(summarize(*result.trace).working_lanes, 4096 + discarded);
        EXPECT_EQ(discarded_in(*result.trace), discarded);
        if (is_equal && result.cost->invocations) {
            EXPECT_EQ(*result.cost->invocations, 4096U);
        }
        expect_red_green_and_blue(result.image);
    }
    // Without materials: each of 16 layers loses a quarter of its columns, and another layer shows there.
    const Assignments layers{
        {"scene", "layers"}, {"size", "64x16"}, {"order", "back_to_front"}, {"view", "image"}};
    const auto view_with = [&](Assignments changes) {
        changes.insert(layers.begin(), layers.end());
        return view_of("earlyz", changes);
    };
    const View cured = view_with({{"shader", "discard"}, {"prepass", "on"}, {"equal", "on"}});
    const View first = view_with({{"shader", "discard_first"}});
    EXPECT_EQ(metric(cured, "samples_passed"), 64 * 16);
    EXPECT_EQ(metric(first, "samples_passed"), 16 * 48 * 16);
    EXPECT_TRUE(*first_block<Picture>(cured.body).image == *first_block<Picture>(first.body).image);
}

TEST_P(Conformance, ABlendedMaterialComesLastAndWritesNoDepth) {
    // Half-transparent red, then half-transparent blue behind it, and one more behind the opaque green wall.
    const DrawResult result = draw(draw_of_cards({{0.25F, 0}, {0.5F, 1}, {0.9F, 0}, {0.75F, 2}},
                                                 {{{{1, 0, 0, 0.5F}, -1, AlphaMode::blend},
                                                   {{0, 0, 1, 0.5F}, -1, AlphaMode::blend},
                                                   {{0, 1, 0, 0}, 0}},
                                                  {white_with_alpha({1, 1}, [](Pixel) { return false; })}},
                                                 {16, 16}));
    EXPECT_EQ(result.cost->samples_passed, 3U * 256);
    EXPECT_EQ(summarize(*result.trace).working_lanes, 3U * 256);
    const Color pixel = result.image[{5, 9}];
    EXPECT_NEAR(pixel.r, 255 / 4.0, 1.5);
    EXPECT_NEAR(pixel.g, 255 / 4.0, 1.5) << "an opaque material ignores its alpha";
    EXPECT_NEAR(pixel.b, 255 / 2.0, 1.5);
}

TEST_P(Conformance, CullingByMaterialSparesOnlyDoubleSidedOnes) {
    DrawRequest request = draw_of_cards({{0.8F, 0},
                                         {.depth = 0.6F, .material = 1, .faces_away = true},
                                         {.depth = 0.4F, .material = 0, .faces_away = true}},
                                        {{{}, {.is_double_sided = true}}}, {8, 8});
    const auto cards_drawn = [&](const DrawState& state) {
        request.state = state;
        const DrawResult result = draw(request);
        std::set<uint32_t> cards;
        for (const QuadRecord& quad : result.trace->quads) cards.insert(quad.triangle / 2);
        EXPECT_EQ(result.cost->samples_passed, 64 * cards.size());
        return cards;
    };
    EXPECT_THAT(cards_drawn({}), ElementsAre(0, 1, 2));
    EXPECT_THAT(cards_drawn({.cull_back = true}), ElementsAre(0));
    EXPECT_THAT(cards_drawn({.cull_back = true, .spares_double_sided = true}), ElementsAre(0, 1));
}

TEST_P(Conformance, TexturesWrapAndShrinkThroughTheirMipMaps) {
    // One texel per pixel, over three widths of a texture whose first texel of four is solid.
    for (const auto& [wrap, expected] : {std::pair(Wrap::repeat, "#...#...#..."),
                                         {Wrap::clamp, "#####......."},
                                         {Wrap::mirror, "...##......#"}}) {
        for (const bool is_nearest : {false, true}) {
            Texture texture = white_with_alpha({4, 1}, [](Pixel at) { return at.x == 0; }, wrap);
            texture.is_nearest = is_nearest;
            const DrawResult result =
                draw(draw_of_cards({{0.5F, 0, {-1, 0}, {2, 1}}},
                                   {{{.texture = 0, .alpha_mode = AlphaMode::mask}}, {texture}}, {12, 2}));
            std::string row;
            for (int x = 0; x < 12; ++x) row += result.image[{x, 0}].a != 0 ? '#' : '.';
            EXPECT_EQ(row, expected);
        }
    }
    // One texel in every 2×2 is solid, so all smaller levels have an alpha of a quarter.
    const Texture dots = white_with_alpha({64, 64}, [](Pixel at) { return at.x % 2 + at.y % 2 == 0; });
    for (const auto& [side, cutoff, passed] :
         {std::tuple(64, 0.5F, 1024U), {32, 0.3F, 0U}, {32, 0.2F, 1024U}, {13, 0.3F, 0U}, {13, 0.2F, 169U}}) {
        const MeshMaterials materials{{{glm::vec4(1), 0, AlphaMode::mask, cutoff}}, {dots}};
        EXPECT_EQ(draw(draw_of_cards({{0.5F, 0}}, materials, {side, side})).cost->samples_passed, passed)
            << side << " pixels, cutoff " << cutoff;
    }
}

// Direct3D 12 may have only precompiled shaders, so this draws with each one that a lesson can ask for.
TEST_P(Conformance, EveryShaderDrawsMaterialsAsTheModelDoes) {
    const auto expect_as_modelled = [&](const DrawRequest& request, const std::string& what) {
        const DrawResult found = draw(request);
        const DrawResult modelled = *gpu->draw(request, {DrawSource::model}).results.at(0);
        EXPECT_EQ(discarded_in(*found.trace), discarded_in(*modelled.trace)) << what;
        const auto is_alike = [](Color one, Color other) {
            return std::abs(one.r - other.r) + std::abs(one.g - other.g) + std::abs(one.b - other.b) < 6;
        };
        EXPECT_TRUE(std::ranges::equal(found.image.values, modelled.image.values, is_alike)) << what;
    };
    const DrawRequest unmasked = draw_of_cards({{0.5F, 0}}, {{{{1, 1, 0, 1}}}}, {64, 8});
    for (const DrawRequest& plain : {two_masks_and_a_wall(), unmasked}) {
        DrawRequest request = plain;
        for (const Effect effect : {Effect::plain, Effect::discard, Effect::discard_first,
                                    Effect::discard_never, Effect::depth, Effect::store}) {
            for (const bool is_on : {false, true}) {
                request.state = {.prepass = is_on, .effect = effect, .force_early = is_on};
                expect_as_modelled(request, fmt::format("effect {} {}", static_cast<int>(effect), is_on));
            }
        }
        request = plain;
        request.material.mipmapped = true;
        expect_as_modelled(request, "mipmapped");
        request.material = {.branching = Branching()};
        expect_as_modelled(request, "branching");
    }
}

TEST_P(Conformance, ATreeOfMaskedLeavesAgreesWithTheModel) {
    for (const Assignments& changes :
         std::vector<Assignments>{{{"order", "file"}},
                                  {{"order", "front_to_back"}, {"cull", "material"}},
                                  {{"size", "96x72"}},
                                  {{"distance", "0.4"}, {"size", "160x120"}}}) {
        Assignments settings = changes;
        settings.insert({{"scene", "tree"}, {"size", "320x240"}});
        DrawRequest request = traced_draw(settings);
        request.wanted = {.trace = true, .image = true, .cost = true};
        const DrawResult found = draw(request);
        const DrawResult modelled = *gpu->draw(request, {DrawSource::model}).results.at(0);
        const auto compare = [&](const char* name, const auto& count_of_result) {
            const auto own = static_cast<double>(count_of_result(found));
            const auto models = static_cast<double>(count_of_result(modelled));
            fmt::print("{} {} (model {}), ", name, own, models);
            EXPECT_NEAR(own, models, 0.01 * models) << name << ", " << describe(changes);
        };
        compare("samples", [](const DrawResult& each) { return each.cost->samples_passed; });
        compare("fragments", [](const DrawResult& each) { return summarize(*each.trace).working_lanes; });
        compare("discarded", [](const DrawResult& each) { return discarded_in(*each.trace); });
        fmt::print("warps {} (model {})\n", found.trace->warps.count, modelled.trace->warps.count);
        size_t unlike = 0;
        for (size_t i = 0; i < found.image.values.size(); ++i)
            unlike += std::abs(found.image.values[i].g - modelled.image.values[i].g) > 6 ? 1 : 0;
        EXPECT_LT(unlike, found.image.values.size() / 50) << describe(changes);
    }
}

}  // namespace
}  // namespace wg
