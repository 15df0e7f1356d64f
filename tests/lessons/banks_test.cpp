#include <numeric>

#include "model/sm/layouts.h"
#include "model/sm/memory.h"
#include "support/apis.h"
#include "support/bank_cases.h"
#include "support/support.h"

namespace wg {
namespace {

double passes(const Assignments& settings) {
    return metric(main_view("banks", "model", settings), "wavefronts");
}

TEST(Banks, EveryReferenceCaseExactly) {
    const std::vector<BankCase> cases = bank_cases();
    ASSERT_EQ(cases.size(), 150U);
    for (const BankCase& each : cases)
        EXPECT_EQ(passes(each.settings), each.wavefronts) << each.name << ": " << describe(each.settings);
}

// Nsight Compute 2025.3 counted one block of each of the lesson's kernels, on an H100.
TEST(Banks, EveryTileTakesThePassesThatNsightComputeCounted) {
    const auto cases = nlohmann::json::parse(std::ifstream(test_file("reference/tiles.json")));
    ASSERT_EQ(cases.size(), 112U);
    for (const auto& each : cases)
        EXPECT_EQ(metric(main_view("banks", "model", each["settings"].get<Assignments>()), "mean_wavefronts"),
                  each["wavefronts"].get<double>() / each["loads"].get<double>())
            << each["settings"];
}

TEST(Banks, APaddedColumnTakesTheGreatestCommonDivisorOfItsPitchAndTheBanks) {
    for (int padding = 0; padding <= 32; ++padding)
        EXPECT_EQ(passes({{"padding", std::to_string(padding)}}), std::gcd(32 + padding, 32));
}

TEST(Banks, TheTeachingSizeFollowsTheSameRulesWithEightBanks) {
    for (int padding = 0; padding <= 32; ++padding) {
        const View view = main_view("banks", "model", {{"banks", "8"}, {"padding", std::to_string(padding)}});
        EXPECT_EQ(metric(view, "wavefronts"), std::gcd(8 + padding, 8));
        EXPECT_EQ(metric(view, "shared_bytes"), 8 * (8 + padding) * 4);
    }
    for (const char* access : {"row", "broadcast"})
        EXPECT_EQ(passes({{"banks", "8"}, {"access", access}}), 1);
    EXPECT_EQ(metric(main_view("banks", "model", {{"banks", "8"}, {"swizzle", "xor"}}), "mean_wavefronts"),
              1);
    EXPECT_EQ((TileLayout{4, 1, 3, 0, 3, 8}.offset_of(6, 5)), 4 * (6 * 9 + (5 ^ 6)));
    EXPECT_THAT(error_of([] { passes({{"banks", "8"}, {"bytes", "8"}}); }),
                HasSubstr("only elements of 4 bytes"));
}

TEST(Banks, RowsBroadcastsAndCuredColumnsRunAtFullSpeed) {
    for (const auto& [bytes, full_speed] : {std::pair("4", 1), {"8", 2}, {"16", 4}}) {
        EXPECT_EQ(passes({{"bytes", bytes}}), 32);
        EXPECT_EQ(passes({{"bytes", bytes}, {"access", "row"}}), full_speed);
        EXPECT_EQ(passes({{"bytes", bytes}, {"padding", "1"}}), full_speed);
        EXPECT_EQ(passes({{"bytes", bytes}, {"swizzle", "xor"}}), full_speed);
    }
    EXPECT_EQ(passes({{"access", "broadcast"}}), 1);
    EXPECT_THAT(words_of(main_view("banks", "model", {{"bytes", "16"}, {"access", "row"}})),
                HasSubstr("No conflict"));
    EXPECT_EQ(metric(main_view("banks", "model", {{"bytes", "8"}, {"padding", "2"}}), "shared_bytes"),
              32 * 34 * 8);
}

TEST(Banks, SwizzlesAreAsCuteDefinesThemAndLoseNoElement) {
    // Swizzle<3,2,3> XORs bits 5 to 7 into bits 2 to 4.
    EXPECT_EQ((TileLayout{4, 0, 3, 2, 3}.offset_of(0b00101, 0b00110)), 0b00101'10010 * 4);
    EXPECT_EQ((TileLayout{4, 0, 5}.offset_of(9, 5)), (9 * 32 + (5 ^ 9)) * 4);
    for (const TileLayout& layout : {TileLayout{4, 0, 3, 2, 3}, {8, 3, 5, 4, 5}, {16, 1, 2, 0, 8}}) {
        std::set<int64_t> offsets;
        for (int i = 0; i < 1024; ++i) offsets.insert(layout.offset_of(i / 32, i % 32));
        EXPECT_EQ(offsets.size(), 1024U);
        EXPECT_LT(*offsets.rbegin(), layout.size_in_bytes());
    }
    EXPECT_THAT(error_of([] { passes({{"swizzle", "cute"}, {"swizzle_bits", "4"}}); }),
                HasSubstr("S must be at least B"));
}

TEST(Banks, ASmallTilesWarpCoversNeighbouringColumns) {
    // Columns 4 and 5 of 16 rows of 16 floats lie in banks 4, 5, 20 and 21, eight words in each.
    EXPECT_EQ(passes({{"tile", "16"}}), 8);
    // With 17 to a row, only row 0 of column 4 and row 15 of column 5 meet: 4 and 260 are both in bank 4.
    EXPECT_EQ(passes({{"tile", "16"}, {"padding", "1"}}), 2);
    EXPECT_EQ(passes({{"tile", "16"}, {"padding", "2"}}), 1);
    EXPECT_EQ(passes({{"tile", "16"}, {"swizzle", "xor"}}), 1);
    EXPECT_EQ(passes({{"tile", "8"}}), 2);
    EXPECT_EQ(passes({{"tile", "64"}}), 32);
    EXPECT_EQ(passes({{"tile", "64"}, {"padding", "1"}}), 1);
    EXPECT_THAT(words_of(main_view("banks", "model", {{"tile", "16"}})), HasSubstr("2 neighbouring columns"));
}

TEST(Banks, NarrowElementsShareAWord) {
    // A row of 32 halves is 16 words long, so a column lies in two banks. A row of chars is 8, so in four.
    EXPECT_EQ(passes({{"bytes", "2"}}), 16);
    EXPECT_EQ(passes({{"bytes", "char"}}), 8);
    EXPECT_EQ(passes({{"bytes", "half"}, {"padding", "2"}}), 1);
    EXPECT_EQ(passes({{"bytes", "1"}, {"padding", "4"}}), 1);
    for (const char* bytes : {"1", "2"}) {
        EXPECT_EQ(passes({{"bytes", bytes}, {"access", "row"}}), 1);
        EXPECT_EQ(passes({{"bytes", bytes}, {"pattern", "custom"}, {"index", "lane"}}), 1);
    }
    EXPECT_EQ(passes({{"bytes", "1"}, {"pattern", "custom"}, {"index", "lane * 8"}}), 2);
}

TEST(Banks, LdmatrixTakesFourPassesWithTheSwizzleForItsRows) {
    // Eight rows of 128, 64 or 32 bytes start in 1, 2 or 4 of the eight groups of four banks.
    for (const auto& [tile, plain, bits] : {std::tuple("64", 32, "3"), {"32", 16, "2"}, {"16", 8, "1"}}) {
        const auto with = [&](Assignments settings) {
            settings.insert({{"access", "ldmatrix"}, {"bytes", "2"}, {"tile", tile}});
            return metric(main_view("banks", "model", settings), "mean_wavefronts");
        };
        EXPECT_EQ(with({}), plain);
        EXPECT_EQ(with({{"padding", "8"}}), 4);
        EXPECT_EQ(with({{"swizzle", "xor"}}), 4);
        EXPECT_EQ(with({{"swizzle", "cute"}, {"swizzle_bits", bits}, {"swizzle_base", "3"}}), 4);
    }
}

TEST(Banks, AMisalignedLdmatrixIsExplainedAndNeverRun) {
    for (Assignments settings :
         std::vector<Assignments>{{{"padding", "1"}}, {{"swizzle", "cute"}}, {{"tile", "8"}}}) {
        settings.insert({{"access", "ldmatrix"}, {"bytes", "2"}});
        const View view = main_view("banks", "model", settings);
        EXPECT_THAT(view.metrics, IsEmpty());
        EXPECT_THAT(panel_view("banks", "model", settings).metrics, IsEmpty());
        for (const auto& [key, value] : first_block<Text>(view.body).actions.at(0).settings)
            settings[key] = value;
        EXPECT_GE(passes(settings), 4) << describe(settings);
    }
}

std::string code_of(const Assignments& settings) {
    return first_block<Listing>(panel_view("banks", "none", settings).body).shown.text;
}

TEST(Banks, TheCodeIsTheTextbooks) {
    EXPECT_THAT(code_of({{"padding", "1"}}), AllOf(HasSubstr("  __shared__ float tile[32][33];"),
                                                   Not(HasSubstr("#")), Not(HasSubstr("$"))));
    EXPECT_THAT(code_of({{"swizzle", "xor"}}), HasSubstr("tile[y][x ^ y] = in["));
    EXPECT_THAT(code_of({{"access", "ldmatrix"}, {"bytes", "2"}, {"tile", "64"}, {"swizzle", "xor"}}),
                HasSubstr("row = &tile[y][x ^ (y % 8 * 8)];"));
    const Listing listing = first_block<Listing>(panel_view("banks", "none", {{"bytes", "2"}}).body);
    EXPECT_EQ(listing.copy->text, listing.shown.text);
}

// The diagram computes addresses in C++. The interpreter gets them from the compiled text.
TEST(Banks, TheKernelTakesThePassesThatTheDiagramShows) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    const std::vector<Assignments> cases{{{"tile", "8"}, {"bytes", "1"}, {"padding", "3"}},
                                         {{"tile", "16"}, {"swizzle", "xor"}, {"bytes", "8"}},
                                         {{"tile", "16"}, {"swizzle", "cute"}, {"padding", "1"}},
                                         {{"tile", "64"}, {"bytes", "2"}, {"padding", "1"}},
                                         {{"tile", "64"}, {"bytes", "16"}, {"padding", "2"}},
                                         {{"swizzle", "cute"}, {"swizzle_bits", "2"}, {"swizzle_base", "4"}},
                                         {{"swizzle", "cute"}, {"swizzle_bits", "2"}, {"swizzle_base", "0"}}};
    for (Assignments settings : cases) {
        SCOPED_TRACE(describe(settings));
        const View panel = panel_view("banks", "model", settings);
        EXPECT_EQ(metric(panel, "wrong_elements"), 0);
        EXPECT_EQ(metric(panel, "findings"), 0);
        const double column = metric(main_view("banks", "model", settings), "mean_wavefronts");
        settings["access"] = "row";
        const double bytes = settings.contains("bytes") ? std::stod(settings["bytes"]) : 4;
        const double requests = 256 * 256 * 4 / bytes / 32;
        // Padded rows of narrow elements are not all aligned alike, but a warp's 32 still fit one pass.
        EXPECT_EQ(metric(panel, "shared_wavefronts"), requests * (column + passes(settings)));
    }
}

TEST(Banks, TheRecordedCountersAgreeWithTheDiagram) {
    LocalGpu gpu("model", "recorded");
    const Lesson& lesson = *find_lesson("banks");
    int compared = 0;
    for (const Assignments& changes : combinations({{"tile", {"8", "16", "32", "64"}},
                                                    {"bytes", {"1", "2", "4", "8", "16"}},
                                                    {"padding", {"0", "1", "3", "8"}},
                                                    {"swizzle", {"off", "xor"}},
                                                    {"access", {"column", "ldmatrix"}}})) {
        const Settings settings = settings_of("banks", changes);
        const View main = lesson.main_view(settings, gpu);
        if (main.metrics.empty()) continue;
        const double modelled = metric(main, "mean_wavefronts");
        EXPECT_NEAR(metric(lesson.panel_view(settings, gpu), "counted_wavefronts"), modelled, 0.03 * modelled)
            << describe(changes);
        ++compared;
    }
    EXPECT_GT(compared, 200);
}

TEST(Banks, TheFirstLaneOfEachGroupIsNotQueued) {
    WarpAccess column{.bytes = 16};
    for (int lane = 0; lane < warp_lanes; ++lane) column.offsets[lane] = 512 * lane;
    std::vector<int> served_at_once;
    for (const BankVisit& visit : schedule_banks(column).visits) {
        if (!visit.is_queued) served_at_once.push_back(visit.lanes.at(0));
    }
    EXPECT_THAT(served_at_once, ElementsAre(0, 8, 16, 24));
}

}  // namespace
}  // namespace wg
