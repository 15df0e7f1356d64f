#include "support/support.h"

namespace wg {
namespace {

TEST(Settings, AShapeTakesCommasUnlessTheyMaySeparateThousands) {
    const auto read = [](const char* key, const char* text) {
        return settings_of("kernel", {{key, text}}).get(key);
    };
    for (const char* text : {"32,32", "32, 32, 1", "(32,32)", "dim3(32, 32)", "32，32"})
        EXPECT_EQ(read("block", text), "32x32") << text;
    EXPECT_EQ(read("block", "1,024"), "1024");
    EXPECT_EQ(read("block", "2,256"), "2x256");
    EXPECT_EQ(read("grid", "128, 128"), "128x128");
    EXPECT_THAT(error_of([&] { read("grid", "65,536"); }), HasSubstr("65x536 or 65536"));
}

TEST(Settings, ErrorsListWhatIsValid) {
    EXPECT_THAT(error_of([] { settings_of("ids", {{"colour", "sm"}}); }),
                AllOf(HasSubstr("'colour'"), HasSubstr("color, stage")));
    EXPECT_THAT(error_of([] { settings_of("ids", {{"color", "red"}}); }),
                HasSubstr("sm, warp, slot, lane, helper, fullness, order"));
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
