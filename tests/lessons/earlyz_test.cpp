#include "documents/command_text.h"
#include "documents/state_fields.h"
#include "lessons/earlyz/depth_test.h"
#include "support/support.h"
#include "view/palette.h"

namespace wg {
namespace {

// Fragment shader invocations per pixel for sixteen layers, measured by independent programs.
struct Expected {
    const char* name;
    double hopper;
    double lavapipe;
};

constexpr std::array<Expected, 15> expected_table{{{"plain", 1, 1},
                                                   {"blend", 1, 1},
                                                   {"msaa", 1, 1},
                                                   {"discard_never", 1.03, 1},
                                                   {"sample_mask", 1.03, 1},
                                                   {"discard", 1.28, 1.25},
                                                   {"alpha_to_coverage", 16, 8.5},
                                                   {"depth", 16, 16},
                                                   {"depth_less", 16, 16},
                                                   {"store", 16, 16},
                                                   {"no_test", 16, 16},
                                                   {"depth_greater", 1.03, 16},
                                                   {"store_forced", 1, 1},
                                                   {"discard_forced", 1, 1},
                                                   {"prepass", 1, 1}}};

void expect_column(const std::string& device, double Expected::* column) {
    const View view = main_view("earlyz", device, {{"view", "table"}});
    for (const Expected& row : expected_table) {
        const double found = metric(view, fmt::format("table_{}", row.name));
        fmt::print("{} {:.3f}, ", row.name, found);
        EXPECT_NEAR(found, row.*column, row.*column * 0.05) << device << " " << row.name;
    }
    fmt::print("\n");
}

TEST(EarlyZ, TheTableOnLavapipe) {
    if (!vulkan_info().provenance.on_cpu)
        GTEST_SKIP() << "describes lavapipe, and this is " << vulkan_info().provenance.device;
    expect_column("vulkan", &Expected::lavapipe);
}

TEST(EarlyZ, TheTableOnHopper) {
    if (!is_hopper())
        GTEST_SKIP() << "needs an H100 or H200, and this is " << vulkan_info().provenance.device;
    expect_column("vulkan", &Expected::hopper);
}

TEST(EarlyZ, TheRecordingAndTheModelGiveHoppersTable) {
    expect_column("recorded", &Expected::hopper);
    expect_column("model", &Expected::hopper);
}

TEST(EarlyZ, ThePairGivesThePublishedCounts) {
    for (const char* device : {"vulkan", "model"}) {
        for (const auto& [order, invocations] :
             {std::pair("front_to_back", 440'640), {"back_to_front", 648'000}}) {
            const View view = main_view("earlyz", device,
                                        {{"scene", test_file("reference/scenes/pair.obj")},
                                         {"camera", "pixels"},
                                         {"size", "1920x1080"},
                                         {"order", order}});
            EXPECT_EQ(metric(view, "invocations"), invocations) << device;
        }
    }
}

TEST(EarlyZ, BackToFrontOnlyThePrePassSavesAnything) {
    for (const char* device : {"vulkan", "model"}) {
        Assignments settings{{"scene", "layers"}, {"size", "64x64"}, {"order", "back_to_front"}};
        const View plain = main_view("earlyz", device, settings);
        EXPECT_EQ(metric(plain, "invocations"), 16 * 64 * 64);
        EXPECT_EQ(std::ranges::count(plain.unavailable, "late_share", &Unavailable::name), 1);
        settings["prepass"] = "on";
        EXPECT_EQ(metric(main_view("earlyz", device, settings), "invocations"), 64 * 64);
    }
}

TEST(EarlyZ, TheVerdictFollowsFromTheBounds) {
    EXPECT_EQ((TestPlace{103, 100, 1600}.verdict()), TestVerdict::early);
    EXPECT_EQ((TestPlace{850, 100, 1600}.verdict()), TestVerdict::partly);
    EXPECT_EQ((TestPlace{1600, 100, 1600}.verdict()), TestVerdict::late);
    EXPECT_EQ((TestPlace{1600, 1600, 1600}.verdict()), TestVerdict::nothing_hidden);
}

TEST(EarlyZ, TheHeatmapSaysWhichWayItWasForced) {
    for (const auto& [shader, title, wasted] :
         {std::tuple("plain", "an early test", 0), {"depth", "a late test", 15}}) {
        const View view =
            main_view("earlyz", "vulkan", {{"scene", "layers"}, {"size", "32x32"}, {"shader", shader}});
        EXPECT_THAT(first_block<Legend>(view.body).title, HasSubstr(title));
        EXPECT_THAT(numbers_of(view).values, testing::Each(wasted));
    }
}

TEST(EarlyZ, TheTilesSumToTheFrame) {
    for (const char* device : {"vulkan", "model"}) {
        const View view =
            main_view("earlyz", device, {{"view", "tiles"}, {"size", "150x101"}, {"shader", "store"}});
        EXPECT_EQ(metric(view, "tile_invocations"), metric(view, "invocations")) << device;
        EXPECT_THAT(words_of(view), HasSubstr("15 × 9 tiles"));
    }
}

TEST(EarlyZ, ForcingEarlyTestsLeavesHolesWhereAShaderDiscards) {
    const auto holes = [](const char* device, const char* force) {
        const View view = main_view("earlyz", device,
                                    {{"scene", "layers"},
                                     {"size", "64x16"},
                                     {"shader", "discard"},
                                     {"view", "image"},
                                     {"force_early", force}});
        return std::ranges::count(first_block<Picture>(view.body).image->values, empty_pixel);
    };
    for (const char* device : {"vulkan", "model"}) {
        EXPECT_EQ(holes(device, "off"), 0) << device;
        EXPECT_EQ(holes(device, "on"), 16 * 16) << device;
    }
}

TEST(EarlyZ, TheModelsSamplesAgreeWithVulkanUnderMsaaAndCutOuts) {
    for (const Assignments& settings : std::vector<Assignments>{
             {{"msaa", "4"}}, {{"scene", "foliage"}, {"shader", "discard"}, {"prepass", "on"}}}) {
        const double modelled = metric(main_view("earlyz", "model", settings), "samples_passed");
        EXPECT_NEAR(metric(main_view("earlyz", "vulkan", settings), "samples_passed"), modelled,
                    modelled * 0.01)
            << describe(settings);
    }
}

TEST(EarlyZ, EveryShaderRunsUnderEverySwitch) {
    LocalGpu gpu("vulkan");
    const Lesson& lesson = *find_lesson("earlyz");
    for (const Choice& shader : lesson.defaults.spec("shader").type.choices) {
        for (const char* on : {"force_early", "prepass", "blend", "alpha_to_coverage"}) {
            const Settings settings = settings_of(
                "earlyz", {{"scene", "layers"}, {"size", "32x32"}, {"shader", shader.value}, {on, "on"}});
            EXPECT_GE(metric(lesson.main_view(settings, gpu), "invocations"), 32 * 32)
                << shader.value << " " << on;
        }
    }
}

// Of 16 layers, the first loses columns 0 to 15 of the 64, and the second does not.
TEST(EarlyZ, EachFragmentFailsOrIsDiscardedOrIsWritten) {
    const auto view_with = [](Assignments changes) {
        changes.insert({{"scene", "layers"}, {"size", "64x16"}, {"shader", "discard"}, {"pick", "3,3"}});
        return main_view("earlyz", "vulkan", changes);
    };
    const View discards = view_with({{"view", "discarded"}});
    EXPECT_EQ(metric(discards, "discarded"), 16 * 16);
    EXPECT_EQ(metric(discards, "depth_failures"), 15 * 48 * 16 + 14 * 16 * 16);
    EXPECT_EQ(first_block<Picture>(discards.body).provenance->source, Source::modelled);
    EXPECT_THAT(numbers_of(discards).values, AllOf(Contains(0).Times(48 * 16), Contains(1).Times(16 * 16)));
    EXPECT_THAT(numbers_of(view_with({{"view", "failed"}})).values,
                AllOf(Contains(15).Times(48 * 16), Contains(14).Times(16 * 16)));
    EXPECT_EQ(metric(view_with({{"depth_test", "off"}}), "discarded"), 16 * 16 * 16);
    EXPECT_EQ(metric(view_with({{"prepass", "on"}, {"equal", "on"}}), "discarded"), 0);
    EXPECT_EQ(metric(view_with({{"shader", "plain"}}), "discarded"), 0);
}

TEST(EarlyZ, OnlyTheEqualTestCuresTheTree) {
    for (const char* device : {"vulkan", "model"}) {
        const auto view_with = [&](Assignments changes) {
            changes.insert({{"scene", "tree"}, {"size", "160x120"}, {"order", "file"}});
            return main_view("earlyz", device, changes);
        };
        const Image image = *first_block<Picture>(view_with({{"view", "image"}}).body).image;
        const auto pixels =
            static_cast<double>(image.values.size() - std::ranges::count(image.values, empty_pixel));
        const View prepassed = view_with({{"prepass", "on"}});
        const View cured = view_with({{"prepass", "on"}, {"equal", "on"}});
        EXPECT_GT(metric(prepassed, "invocations"), 2 * pixels) << device;
        EXPECT_NEAR(metric(prepassed, "invocations") - metric(prepassed, "discarded"), pixels, 0.01 * pixels);
        EXPECT_NEAR(metric(cured, "invocations"), pixels, 0.001 * pixels) << device;
    }
}

TEST(EarlyZ, TheTwinIsRightInEveryOrder) {
    for (const Assignments& settings : find_lesson("earlyz")->recorded_panel) {
        EXPECT_THAT(words_of(panel_view("earlyz", "vulkan", settings)),
                    AllOf(HasSubstr("no depth hardware"), HasSubstr("Every element checked")));
    }
}

TEST(EarlyZ, TheTwinAgreesWithWhatHopperMeasured) {
    const Lesson& lesson = *find_lesson("earlyz");
    std::vector<Assignments> cases = lesson.recorded_main;
    for (const Preset& preset : lesson.presets) cases.push_back(preset.settings);
    std::erase_if(
        cases, [](const Assignments& each) { return each.contains("view") && each.at("view") == "tiles"; });
    const std::map<std::string, std::string> sentences{{"Early", "tests before, as Hopper does"},
                                                       {"Partly early", "Hopper's test is only partly early"},
                                                       {"Late", "tests after, as Hopper does"}};
    std::set<std::string> verdicts;
    for (const Assignments& settings : cases) {
        const View view = main_view("earlyz", "recorded", settings);
        const auto verdict = std::ranges::find(view.metrics, "late_share", &Metric::name);
        if (verdict == view.metrics.end()) continue;
        verdicts.insert(verdict->text);
        EXPECT_THAT(words_of(panel_view("earlyz", "recorded", settings)),
                    HasSubstr(sentences.at(verdict->text)))
            << describe(settings);
    }
    EXPECT_EQ(verdicts.size(), sentences.size());
}

TEST(Earlyz, DrawsAUsersModelInTheFilesOrder) {
    const Scratch scratch;
    // Two squares, the far one first.
    const std::string model = scratch.write("layers.obj",
                                            "v -1 -1 -.1\nv 1 -1 -.1\nv 1 1 -.1\nv -1 1 -.1\nf 1 2 3 4\n"
                                            "v -1 -1 .1\nv 1 -1 .1\nv 1 1 .1\nv -1 1 .1\nf 5 6 7 8\n");
    const auto shaded_share = [&](Assignments changes) {
        changes.insert({{"scene", model}, {"yaw", "0"}, {"pitch", "0"}});
        const View view = main_view("earlyz", "model", changes);
        return metric(view, "invocations") / metric(view, "all_fragments");
    };
    EXPECT_EQ(shaded_share({}), 1);
    EXPECT_LT(shaded_share({{"order", "front_to_back"}}), 0.6);
    EXPECT_EQ(settings_of("earlyz", {}).get("order"), "front_to_back");

    const State sorted{find_lesson("earlyz"),
                       settings_of("earlyz", {{"scene", model}, {"order", "front_to_back"}})};
    EXPECT_THAT(opening_command(sorted), HasSubstr("order=front_to_back"));
    EXPECT_THAT(state_fields(sorted, scratch.path(), Listed::changes), HasSubstr("order=front_to_back"));
}

}  // namespace
}  // namespace wg
