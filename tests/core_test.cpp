#include "core/files.h"
#include "core/statistics.h"
#include "core/text.h"
#include "support/support.h"

namespace wg {
namespace {

TEST(Text, NumbersAreReadWholeOrNotAtAll) {
    EXPECT_EQ(parse_number(" +1.5e1 "), 15);
    for (const char* bad : {"", "1,5", "1.5x", "nan", "inf", "1e999"})
        EXPECT_EQ(parse_number(bad), std::nullopt) << bad;
    EXPECT_EQ(parse_integer("2.0"), std::nullopt);
}

TEST(Text, QuantitiesReadAsPeopleWriteThem) {
    EXPECT_EQ(count_of(1, "warp"), "1 warp");
    EXPECT_EQ(count_of(1234567, "warp"), "1,234,567 warps");
    EXPECT_EQ(duration_text(0.003412), "3.41 µs");
    EXPECT_EQ(duration_text(12.49), "12.5 ms");
}

TEST(Text, AShellGetsBackExactlyTheWord) {
    for (const char* word : {"plain", "two words", "it's", "$(date) `id` \"x\" *", "", "a\nb"}) {
        EXPECT_EQ(run_command({"printf", "%s", word}).out, word);
    }
}

TEST(Text, EditorsMarksAreUndone) {
    using namespace std::string_literals;
    EXPECT_EQ(normalized_text("\xEF\xBB\xBFv 1\r\nv 2\rv 3"), "v 1\nv 2\nv 3\n");
    EXPECT_EQ(normalized_text("\xFF\xFEv\0\xE9\0\xAC\x20\x3D\xD8\x00\xDE"s), "vé€😀\n");
    EXPECT_EQ(normalized_text("\xFE\xFF\0v"s), "v\n");
}

TEST(Statistics, MedianAndSpread) {
    EXPECT_EQ(median({9, 1, 4}), 4);
    EXPECT_EQ(median({1, 2, 3, 10}), 2.5);
    EXPECT_DOUBLE_EQ(relative_spread({8, 9, 10, 11, 100}), 0.2);
}

TEST(Files, AFailedWriteNamesItsCauseAndLeavesNothingBehind) {
    const Scratch scratch;
    EXPECT_THAT(error_of([&] { write_file(scratch.path("no/such.png"), "x"); }), HasSubstr("does not exist"));
    EXPECT_THAT(error_of([&] { write_file(scratch.path(), "x"); }), HasSubstr("is a folder"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST(Files, AReadOnlyFileStaysAndAnUnwritableFolderFailsEarly) {
    const Scratch scratch;
    const std::string file = scratch.write("a.svg", "mine");
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    EXPECT_THAT(error_of<Error>([&] { write_file(file, "x"); }), HasSubstr("read-only"));
    EXPECT_EQ(read_file(file, ""), "mine");
    EXPECT_THAT(error_of<Error>([] { require_writable("/proc/self/a.wgr"); }), HasSubstr("Cannot write"));
    require_writable(scratch.path("b.wgr"));
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch.path())), 1);
}

TEST(Provenance, BadgesShortenTheDeviceAndNameACpu) {
    EXPECT_EQ((Provenance{Source::recorded, "NVIDIA H100 80GB HBM3"}.label()), "recorded · H100");
    EXPECT_EQ(
        (Provenance{.source = Source::measured, .device = "llvmpipe (LLVM 21, 256 bits)", .on_cpu = true}
             .label()),
        "measured · llvmpipe (CPU)");
}

TEST(Settings, ErrorsListWhatIsValid) {
    EXPECT_THAT(error_of([] { settings_of("ids", {{"colour", "sm"}}); }),
                AllOf(HasSubstr("'colour'"), HasSubstr("color, stage")));
    EXPECT_THAT(error_of([] { settings_of("ids", {{"color", "red"}}); }),
                HasSubstr("sm, warp, slot, lane, helper, order"));
    EXPECT_THAT(error_of([] { settings_of("ids", {{"wireframe", "1"}}); }), HasSubstr("on or off"));
    EXPECT_THAT(error_of([] { settings_of("ids", {{"replay", "0,5"}}); }), HasSubstr("decimal point"));
    EXPECT_THAT(error_of([] { settings_of("ids", {{"size", "0x5"}}); }), HasSubstr("from 1 to 8192"));
    EXPECT_THAT(error_of([] { settings_of("ids", {{"scene", "teapot"}}); }), HasSubstr("knot, screen"));
}

TEST(Settings, ABadAssignmentChangesNothing) {
    Settings settings = settings_of("ids", {});
    EXPECT_THROW(settings.set({{"color", "lane"}, {"size", "big"}}), InputError);
    EXPECT_THAT(settings.changes(), IsEmpty());
}

TEST(Settings, SpellingsOfOneValueAreEqual) {
    EXPECT_EQ(settings_of("ids", {{"size", " 64×48"}, {"color", "Lane"}, {"zoom", "2.50"}, {"yaw", "-0"}}),
              settings_of("ids", {{"size", "64x48"}, {"color", "lane"}, {"zoom", "2.5"}, {"yaw", "0"}}));
}

TEST(Settings, EveryLessonTakesItsOwnDefaultsAndPresets) {
    for (const Lesson& lesson : lessons()) {
        Settings settings = lesson.defaults;
        for (const SettingSpec& spec : settings.specs()) {
            settings.set(spec.key, spec.default_value);
            EXPECT_THAT(spec.help, Not(IsEmpty())) << spec.key;
        }
        EXPECT_THAT(settings.changes(), IsEmpty());
        for (const Preset& preset : lesson.presets)
            EXPECT_THAT(settings_of(lesson.name, preset.settings).changes(), Not(IsEmpty()));
        EXPECT_THAT(lesson.explanation(), Not(IsEmpty()));
    }
}

}  // namespace
}  // namespace wg
