#include "documents/tour_edits.h"

#include "core/files.h"
#include "core/text.h"
#include "support/driver.h"
#include "view/png_file.h"

namespace wg {
namespace {

class TourEdits : public testing::Test {
protected:
    static constexpr const char* head = "Warpglass tour 1\ntitle: Week 3\n\n# About the whole tour.\n\n";
    static constexpr const char* first =
        "# Why banks come first.\nstep: a\nlesson: banks\nset: padding=1  # the usual fix\n"
        "set: bytes=8  # doubles\ncaption: One # of two\n  lines.\n";
    static constexpr const char* second = "step: b\n  lesson: ids\n  # Ask the class.\n  notes: Slowly.\n";
    static constexpr const char* third = "step: c\nlesson: quads\n";

    static std::string text_of(const std::vector<std::string>& steps) { return head + join(steps, "\n"); }
    std::string saved() const { return read_file(file, "tour"); }

    std::vector<std::string> saved_names() const {
        std::vector<std::string> names;
        for (const Step& step : read_tour(file).steps) names.push_back(step.name);
        return names;
    }

    Scratch scratch;
    WorkingFolder inside{scratch};
    std::string file = scratch.write("week.tour", text_of({first, second, third}));
    Tour tour = read_tour(file);
};

TEST_F(TourEdits, AFileInTheToursFolderIsStoredSoThatItOpensOnAnySystem) {
    std::filesystem::create_directory("模型");
    const Scratch elsewhere;
    for (const auto& [name, model] :
         {std::pair("near", scratch.write("模型/a.obj", "")), {"far", elsewhere.write("b.obj", "")}}) {
        Step step{.name = name, .state = tour.steps[1].state};
        step.state.settings.set("scene", model);
        EXPECT_EQ(add_step(file, step).steps.back().state.settings.get("scene"), model);
    }
    EXPECT_THAT(saved(),
                AllOf(HasSubstr("scene=模型/a.obj\n"), HasSubstr("scene=" + elsewhere.path("b.obj") + "\n")));
}

TEST_F(TourEdits, AStepThatIsNamedLikeADeviceOfWindowsStillGetsItsFigure) {
    scratch.write("week.tour", text_of({"step: aux\nlesson: banks\n"}));
    const Ran ran = run_warpglass({"shot", file, "--compute", "none", "--scale", "0.25", "-o", "out"});
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_TRUE(std::filesystem::is_regular_file(on_windows ? "out/_aux.png" : "out/aux.png"));
}

TEST_F(TourEdits, AStepMovesWithItsComments) {
    tour = move_step(tour, 0, 2);
    EXPECT_EQ(saved(), text_of({second, third, first}));
    move_step(tour, 2, 1);
    EXPECT_EQ(saved(), text_of({second, first, third}));
}

TEST_F(TourEdits, AnyStepButTheOnlyOneCanBeDeleted) {
    tour = delete_step(tour, 0);
    EXPECT_EQ(saved(), text_of({second, third}));
    tour = delete_step(tour, 1);
    EXPECT_EQ(saved(), text_of({second}));
    EXPECT_THAT(error_of([&] { delete_step(tour, 0); }), HasSubstr("only one"));
}

TEST_F(TourEdits, AChangeRewritesOnlyItsOwnLines) {
    Step step = tour.steps[0];
    step.state.settings.set({{"padding", "2"}});
    step.caption = "New.";
    step.title = "Padding";
    step.controls = {"padding"};
    tour = change_step(tour, 0, step);
    const std::string changed =
        "# Why banks come first.\nstep: a\nlesson: banks\nset: padding=2\n# the usual fix\n"
        "set: bytes=8  # doubles\ncaption: New.\ncontrols: padding\ntitle: Padding\n";
    EXPECT_EQ(saved(), text_of({changed, second, third}));
    EXPECT_EQ(tour.steps[0].state, step.state);
}

TEST_F(TourEdits, AChangeKeepsTheLineEndingsAndAFileWithNoLastOne) {
    std::string text = replaced(text_of({first, third}), "\n", "\r\n");
    text.resize(text.size() - 2);
    scratch.write("week.tour", text);
    move_step(read_tour(file), 1, 0);
    EXPECT_EQ(saved(), replaced(text_of({third, first}), "\n", "\r\n"));
}

TEST_F(TourEdits, ABadChangeOrAnotherProgramsSaveLosesNothing) {
    Step step = tour.steps[2];
    step.name = "B";
    EXPECT_THAT(error_of([&] { change_step(tour, 2, step); }), HasSubstr("already a step"));
    step.name = "c";
    step.answer = "Four.";
    EXPECT_THAT(error_of([&] { change_step(tour, 2, step); }), HasSubstr("no 'question:'"));
    EXPECT_EQ(saved(), text_of({first, second, third}));

    scratch.write("week.tour", text_of({third, first}));
    EXPECT_THAT(error_of([&] { delete_step(tour, 0); }), HasSubstr("Another program"));
    EXPECT_EQ(saved(), text_of({third, first}));
}

TEST_F(TourEdits, UndoRestoresTheFileButNeverOverAnotherProgramsSave) {
    Driver driver("banks");
    driver.click("own_tour/week.tour");
    driver.click("edit_tour");
    driver.click("steps/delete_2");
    driver.click("steps/down_1");
    EXPECT_THAT(saved_names(), ElementsAre("c", "a"));
    driver.click("steps/undo");
    driver.click("steps/undo");
    EXPECT_EQ(saved(), text_of({first, second, third}));
    driver.click("steps/redo");
    EXPECT_THAT(saved_names(), ElementsAre("a", "c"));

    scratch.write("week.tour", text_of({second}));
    driver.click("steps/undo");
    EXPECT_THAT(driver.text(), HasSubstr("Another program"));
    driver.session().open_file(file);
    driver.session().undo();
    EXPECT_EQ(saved(), text_of({second}));
}

TEST_F(TourEdits, ALecturerMakesReordersAndPresentsATourWithNoTextEditor) {
    Driver driver("banks", "model", "recorded");
    for (const char* lesson : {"ids", "quads", "earlyz", "divergence", "coalescing", "banks"}) {
        driver.open_lesson(lesson);
        driver.click("add_step");
        driver.type("new_step/caption", fmt::format("About {}", lesson));
    }
    driver.click("own_tour/my-tour.tour");
    driver.click("edit_tour");
    driver.click("steps/up_6");
    driver.click("steps/edit_5");
    driver.click("new_step/control=padding");
    driver.type("new_step/title", "Padding");
    driver.click("padding=1");
    driver.click("edit_tour");
    driver.click("steps/replace");
    driver.press(ImGuiKey_Escape);

    const Step edited = read_tour("my-tour.tour").steps.at(4);
    EXPECT_EQ(std::pair(edited.title, edited.state.settings.get("padding")),
              std::pair(std::string("Padding"), std::string("1")));
    driver.press(ImGuiKey_Home);
    driver.press(ImGuiKey_F5);
    for (const std::string lesson : {"ids", "quads", "earlyz", "divergence", "banks", "coalescing"}) {
        EXPECT_THAT(driver.text(), HasSubstr("About " + lesson));
        EXPECT_FALSE(driver.log().items.contains("swizzle=xor"));
        EXPECT_EQ(driver.log().items.contains("padding=2"), lesson == "banks");
        driver.press(ImGuiKey_RightArrow);
    }
}

TEST_F(TourEdits, ASlideIsMadeShownAndExportedAndCommandsSkipIt) {
    scratch.write("red.png", encode_png(Image({40, 30}, rgb(0xff0000))));
    Driver driver("banks", "model", "recorded");
    driver.click("own_tour/week.tour");
    driver.click("add_step");
    driver.click("new_step/slide");
    driver.click("new_step/points");
    driver.enter_text("a < b # c");
    driver.type("new_step/image", "missing.png");
    EXPECT_THAT(driver.text(), HasSubstr("missing.png"));
    driver.type("new_step/image", "red.png");
    EXPECT_THAT(saved(), testing::EndsWith("lesson: slide\nslide text: a < b # c\nslide image: red.png\n"));
    driver.press(ImGuiKey_Escape);
    for (int presses = 0; presses < 2; ++presses) {
        const ImVec2 middle = driver.in("slide_image");
        EXPECT_EQ((driver.image()[{static_cast<int>(middle.x), static_cast<int>(middle.y)}]), rgb(0xff0000));
        EXPECT_THAT(driver.text(), AllOf(HasSubstr("a < b # c"), Not(HasSubstr("modelled"))));
        driver.expect_tidy();
        driver.press(ImGuiKey_F5);
    }
    driver.open_lesson("ids");
    EXPECT_FALSE(driver.log().items.contains("slide_image"));

    const auto run = [&](std::vector<std::string> words) {
        words.insert(words.end(), {"--graphics", "model", "--compute", "none"});
        return run_warpglass(words, scratch.path());
    };
    scratch.write("two.tour",
                  "Warpglass tour 1\nstep: s\nlesson: slide\nslide text: a < b\nslide image: red.png\nstep: "
                  "t\nlesson: coalescing\n");
    EXPECT_EQ(std::ranges::count(run({"measure", "two.tour", "--json"}).out, '\n'), 1);
    EXPECT_THAT(run({"shot", "two.tour", "--step", "s", "-o", "s.png"}).err, HasSubstr("is a slide"));
    EXPECT_EQ(run({"export", "two.tour", "-o", "page"}).status, 0);
    EXPECT_THAT(read_file("page/index.html", ""), AllOf(HasSubstr("a &lt; b"), HasSubstr(".png\"")));
}

TEST_F(TourEdits, AShippedTourIsCopiedBeforeItIsEdited) {
    const Tour shipped = read_tour("ten_minutes");
    Driver driver("banks", "model", "recorded");
    driver.click("tour/ten_minutes");
    driver.click("edit_tour");
    driver.click("steps/copy");
    driver.click("steps/delete_1");
    EXPECT_EQ(read_tour("my_ten_minutes.tour").steps.size(), shipped.steps.size() - 1);
    EXPECT_EQ(read_tour("ten_minutes").bytes, shipped.bytes);
}

}  // namespace
}  // namespace wg
