#include "core/text.h"
#include "documents/exercise_file.h"
#include "support/driver.h"
#include "view/svg.h"

namespace wg {
namespace {

constexpr Extent phone_screen{390, 760};

void expect_readable(Driver& driver) {
    EXPECT_TRUE(driver.ui().is_narrow);
    EXPECT_THAT(driver.log().misfits, IsEmpty());
    // A picture's tags are meant to cover the numbers on its magnified pixels.
    if (driver.session().settings().has("zoom") && driver.setting("zoom") != "1") return;
    EXPECT_THAT(driver.overlapping_texts(), IsEmpty());
}

TEST(Narrow, NothingIsClippedInAnyPreset) {
    for (const Extent size : {phone_screen, Extent{768, 1000}}) {
        Driver driver("start", "recorded", "recorded", size);
        for (const Lesson& lesson : lessons()) {
            driver.session().open_lesson(lesson);
            for (const Preset& preset : lesson.presets) {
                SCOPED_TRACE(fmt::format("{} {} at {}", lesson.name, preset.name, size.width));
                driver.session().apply(preset);
                driver.settle();
                expect_readable(driver);
            }
        }
    }
}

class DrawnSizes : public Svg {
public:
    void image(Box /*box*/, const Image& /*image*/) override {}
    void text(Point /*at*/, float /*width*/, std::string_view text, VectorFont font, Color /*color*/,
              Align /*align*/) override {
        by_em[font.size] = text;
    }

    std::map<float, std::string> by_em;
};

TEST(Narrow, NoLabelIsTinyOnAPhone) {
    constexpr float least_em = 11;  // in points; the least in Apple's guidelines
    constexpr int ratio = 3;
    // It is tall enough for a whole lesson.
    Driver driver("start", "recorded", "recorded", {ratio * phone_screen.width, ratio * 4000}, ratio);
    for (const Lesson& lesson : lessons()) {
        driver.session().open_lesson(lesson);
        std::vector<Preset> presets = lesson.presets;
        presets.emplace_back();
        for (const Preset& preset : presets) {
            driver.session().apply(preset);
            driver.settle();
            DrawnSizes sizes;
            driver.ui().vector = &sizes;
            driver.frame();
            driver.ui().vector = nullptr;
            const auto& [em, text] = *sizes.by_em.begin();
            EXPECT_GE(em / ratio, least_em) << lesson.name << " " << preset.name << ": " << text;
        }
    }
}

TEST(Narrow, NothingIsClippedInAnyStepOrExercise) {
    const Scratch scratch;
    const WorkingFolder folder(scratch);
    Driver driver("start", "recorded", "recorded", phone_screen);
    driver.ui().display.abilities.compiles = false;
    std::vector<TourPtr> tours{std::make_shared<const Tour>(read_tour("lecture"))};
    for (const char* lesson : {"start", "banks", "quads", "occupancy"})
        tours.push_back(exercises_of(*find_lesson(lesson)));
    for (const TourPtr& tour : tours) {
        for (size_t step = 0; step < tour->steps.size(); ++step) {
            driver.session().go_to(tour, step);
            for (const bool presents : {false, true}) {
                SCOPED_TRACE(fmt::format("{} {}", tour->steps[step].name, presents));
                driver.ui().display.is_presenting = presents;
                driver.settle();
                expect_readable(driver);
            }
        }
    }
}

TEST(Narrow, MenusAndDialogsFitTheScreen) {
    Driver driver("ids", "model", "recorded", phone_screen);
    driver.ui().display.preferences.page_address = "https://example.org/gpu/";
    const std::vector<std::vector<std::string>> paths{{"contents"},
                                                      {"menu", "menu/more"},
                                                      {"menu", "menu/graphics"},
                                                      {"menu", "menu/glossary"},
                                                      {"menu", "menu/save", "save_as"},
                                                      {"menu", "menu/save", "share"},
                                                      {"why"}};
    for (const std::vector<std::string>& path : paths) {
        SCOPED_TRACE(path.back());
        for (const std::string& id : path) driver.click(id);
        EXPECT_THAT(driver.log().misfits, IsEmpty());
        for (const auto& [id, box] : driver.log().items)
            EXPECT_TRUE(box.Min.x >= 0 && box.Max.x <= phone_screen.width) << id;
        driver.press(ImGuiKey_Escape);
    }
}

TEST(Narrow, TheTimelineStaysInReachWhileThePageScrolls) {
    Driver driver("reduction", "model", "recorded", phone_screen);
    const ImVec2 forward = driver.in("step/forward");
    driver.scroll({4, 400}, -200);
    driver.click(forward);
    EXPECT_NE(driver.setting("step"), "0");
    driver.click("next_lesson");
    EXPECT_EQ(driver.session().state().lesson->name, "atomics");
    EXPECT_LT(driver.in("step/forward").y, phone_screen.height);
    EXPECT_EQ(driver.log().items.at("next_lesson").GetHeight(), 0) << "the next lesson starts at its top";
}

}  // namespace
}  // namespace wg
