#include "core/files.h"
#include "core/text.h"
#include "documents/figure_format.h"
#include "platform/system.h"
#include "support/driver.h"
#include "support/patterns.h"
#include "ui/export/figure_file.h"
#include "view/png_file.h"

namespace wg {
namespace {

class Saving : public testing::Test {
protected:
    void open_dialog() { driver.press(ImGuiMod_Ctrl | ImGuiKey_P); }
    bool is_open() { return driver.log().items.contains("save/file"); }
    ImVec2 on_figure(float x, float y) { return driver.in("annotate/preview", {x / 100, y / 100}); }

    void choose(const std::string& menu, const std::string& row) {
        driver.click(menu);
        driver.click(menu + "=" + row);
    }

    void draw(const std::string& tool, ImVec2 from, ImVec2 to) {
        driver.click("annotate/" + tool);
        driver.drag(on_figure(from.x, from.y), on_figure(to.x, to.y));
    }

    void finish_typing(const std::string& text) {
        driver.enter_text(text);
        driver.press(ImGuiKey_Enter);
    }

    std::string command() {
        driver.click("save/copy_command");
        return ImGui::GetClipboardText();
    }

    // Returns the values that the copied command gives this option, as whole numbers.
    std::vector<std::vector<long>> numbers_of_option(const std::string& option) {
        const std::vector<std::string> words = split(replaced(command(), "\"", ""), ' ');
        std::vector<std::vector<long>> all;
        for (size_t i = 1; i < words.size(); ++i) {
            if (words[i - 1] != option) continue;
            all.emplace_back();
            for (const std::string& number : split(words[i].substr(0, words[i].find('=')), ','))
                all.back().push_back(std::lround(std::stod(number)));
        }
        return all;
    }

    std::string saved(const std::string& name) { return read_file(scratch.path(name), "figure"); }

    std::string shot(std::vector<std::string> words, const std::string& name) {
        words.insert(words.begin(), {"shot", "-o", name});
        const Ran ran = run_warpglass(words, scratch.path());
        EXPECT_EQ(ran.status, 0) << ran.err;
        return saved(name);
    }

    Scratch scratch;
    WorkingFolder inside{scratch};
    Driver driver{"banks", "model", "recorded"};
};

TEST_F(Saving, TheChoicesMakeTheFileThatShotMakes) {
    driver.click("save");
    driver.click("save_as");
    choose("save/part", "main");
    for (const char* id : {"save/layout=no title", "save/theme=light", "save/background=clear",
                           "save/width=8 cm", "save/scale=3×"})
        driver.click(id);
    EXPECT_THAT(driver.text(), HasPattern("8\\.0 × [0-9.]+ cm at 324 dpi, 1020 × "));
    driver.type("save/file", "column");
    EXPECT_FALSE(is_open());
    EXPECT_THAT(driver.session().message.text, HasSubstr("column.png"));
    EXPECT_TRUE(saved("column.png") ==
                shot({"banks", "--graphics", "model", "--compute", "recorded", "--panel", "main",
                      "--no-title", "--theme", "light", "--transparent", "--width", "8cm", "--scale", "3"},
                     "expected.png"));
}

TEST_F(Saving, EachFormatIsOfferedAndATypedExtensionChoosesOne) {
    for (const PictureFormat& format : picture_formats()) {
        open_dialog();
        driver.click("save/format=" + lower_case(format.name));
        driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
        const Recipe recipe = read_recipe(scratch.path(fmt::format("warpglass-banks{}", format.extension)));
        EXPECT_EQ(recipe.options.scale, format.is_vector ? 1 : 2);
    }
    open_dialog();
    driver.click("save/format=png");
    driver.type("save/file", "图 1.svg");
    EXPECT_THAT(saved("图 1.svg"), HasSubstr("<svg"));
}

TEST_F(Saving, ThePreviewIsTheFigure) {
    BlockingSession session(local_backends());
    State state = driver.session().state();
    state.settings.set("bytes", "8");
    for (const FigureOptions& options :
         {FigureOptions{.scale = 2}, {.width = 400, .bare = true}, {.sweep = "padding=1,2"}}) {
        const std::vector<Results> frames = frames_of(session, state, options);
        const Image file = read_png(scratch.write("a.png", figure_file(frames, {state, options}, "a.png")));
        EXPECT_TRUE(preview_of_figure(frames, 0, options, false).image == file);
    }
}

TEST_F(Saving, MarksAreDrawnMovedDeletedAndUndone) {
    using Numbers = std::vector<std::vector<long>>;
    open_dialog();
    draw("arrow", {10, 10}, {30, 30});
    draw("box", {50, 50}, {70, 80});
    EXPECT_EQ(numbers_of_option("--arrow"), (Numbers{{10, 10, 30, 30}}));
    EXPECT_EQ(numbers_of_option("--box"), (Numbers{{50, 50, 70, 80}}));

    driver.drag(on_figure(20, 20), on_figure(25, 40));
    EXPECT_EQ(numbers_of_option("--arrow"), (Numbers{{15, 30, 35, 50}}));
    driver.drag(on_figure(35, 50), on_figure(40, 20));
    EXPECT_EQ(numbers_of_option("--arrow"), (Numbers{{15, 30, 40, 20}}));
    // It stops at the figure's edge.
    driver.drag(on_figure(60, 50), on_figure(110, 50));
    EXPECT_EQ(numbers_of_option("--box"), (Numbers{{80, 50, 100, 80}}));

    driver.press(ImGuiKey_Delete);
    EXPECT_THAT(numbers_of_option("--box"), IsEmpty());
    for (int i = 0; i < 2; ++i) driver.press(ImGuiMod_Ctrl | ImGuiKey_Z);
    EXPECT_EQ(numbers_of_option("--box"), (Numbers{{50, 50, 70, 80}}));
    driver.click("annotate/redo");
    EXPECT_EQ(numbers_of_option("--box"), (Numbers{{80, 50, 100, 80}}));
    driver.click("annotate/delete all");
    draw("arrow", {10, 10}, {10, 10});
    EXPECT_THAT(command(), Not(AnyOf(HasSubstr("--arrow"), HasSubstr("--box"))));
}

TEST_F(Saving, ANoteIsTypedEditedAndMoved) {
    open_dialog();
    driver.click("annotate/note");
    driver.click(on_figure(40, 40));
    finish_typing("first");
    driver.click(on_figure(41, 41));
    finish_typing(std::string(201, 'x'));
    EXPECT_THAT(driver.text(), HasSubstr("the most is 200"));
    finish_typing("second");
    driver.drag(on_figure(41, 41), on_figure(11, 61));
    EXPECT_THAT(numbers_of_option("--note"), ElementsAre(ElementsAre(10, 60)));
    EXPECT_THAT(command(), HasSubstr("=second"));
}

TEST_F(Saving, AClickRewordsALabelAndTheCopiedCommandMakesTheSavedFigure) {
    open_dialog();
    driver.click("annotate/label=passes for this warp");
    finish_typing("<趟> & \"passes\" = \\");
    draw("arrow", {60, 10}, {40, 40});
    const std::string copied = command();
    EXPECT_THAT(
        copied,
        HasSubstr(on_windows ? R"(--label "passes for this warp=<趟> & {U+0022}passes{U+0022} = {U+005C}")"
                             : R"(--label 'passes for this warp=<趟> & "passes" = \')"));
    driver.type("save/file", "mine.png");
    ASSERT_EQ(run_pasted(copied).status, 0);
    EXPECT_TRUE(saved("mine.png") == saved("warpglass-banks.png"));
}

TEST_F(Saving, AHiddenLabelCanBeBroughtBackAndALostOneIsNamed) {
    open_dialog();
    driver.click("annotate/label=passes for this warp");
    driver.press(ImGuiKey_Backspace);
    driver.press(ImGuiKey_Enter);
    EXPECT_THAT(command(), HasSubstr(on_windows ? R"(--label "passes for this warp=")"
                                                : "--label 'passes for this warp='"));
    driver.click("annotate/label=passes for this warp");
    finish_typing("passes");
    choose("save/part", "code");
    EXPECT_THAT(driver.text(), HasSubstr("No label in the figure reads exactly 'passes for this warp'"));
    driver.click("save/forget");
    EXPECT_THAT(command(), Not(HasSubstr("--label")));
}

TEST_F(Saving, EscapeCancelsOneThingAtATimeAndKeepsTheAnnotations) {
    open_dialog();
    draw("box", {10, 10}, {20, 20});
    driver.click("annotate/label=passes for this warp");
    driver.enter_text("never mind");
    driver.press(ImGuiKey_Escape);
    for (const char* id : {"save/part", "annotate/arrow", "save/file"}) {
        driver.click(id);
        driver.press(ImGuiKey_Escape);
        ASSERT_TRUE(is_open()) << id;
    }
    driver.press(ImGuiKey_Escape);
    EXPECT_FALSE(is_open());

    driver.open_lesson("coalescing");
    open_dialog();
    EXPECT_THAT(command(), AllOf(HasSubstr("warpglass-coalescing.png"), Not(HasSubstr("--box"))));
    driver.press(ImGuiKey_Escape);
    driver.open_lesson("banks");
    open_dialog();
    EXPECT_THAT(command(), AllOf(HasSubstr("--box"), Not(HasSubstr("--label"))));
}

TEST_F(Saving, AFileIsReplacedOnlyAfterAsking) {
    scratch.write("mine.png", "precious");
    open_dialog();
    driver.type("save/file", "mine.png");
    driver.click("save/save");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
    EXPECT_THAT(driver.text(), HasSubstr("'mine.png' exists"));
    EXPECT_EQ(saved("mine.png"), "precious");
    driver.click("save/replace");
    EXPECT_EQ(read_png(scratch.path("mine.png")).size.width, 2240);
}

TEST_F(Saving, AMistakeIsExplainedInTheDialog) {
    open_dialog();
    for (const auto& [id, typed, cause] :
         std::vector<std::array<std::string, 3>>{{"save/file", " ", "Name the file"},
                                                 {"save/file", "no/where.png", "does not exist"},
                                                 {"save/scale", "99", "from 0.25 to 16"},
                                                 {"save/width", "wide", "centimetres"},
                                                 {"save/width", "2cm", "at least 280"}}) {
        driver.type(id, typed);
        EXPECT_TRUE(is_open());
        EXPECT_THAT(driver.text(), HasSubstr(cause));
    }
    driver.type("save/file", "narrow.png");
    EXPECT_FALSE(std::filesystem::exists(scratch.path("narrow.png")));
}

TEST_F(Saving, AnOpenedFigureBringsBackItsOptionsAndAnnotations) {
    const std::string first =
        shot({"coalescing", "--compute", "recorded", "--panel", "cuda", "--theme", "light", "--width", "500",
              "--title", "Mine", "--arrow", "10,10,30,30", "--note", "5,50=a note", "--label", "Mine=Ours"},
             "first.svg");
    driver.session().open_file(scratch.path("first.svg"));
    driver.settle();
    open_dialog();
    EXPECT_THAT(driver.text(), HasSubstr("a note"));
    driver.type("save/file", "second");
    EXPECT_TRUE(saved("second.svg") == first);
}

TEST_F(Saving, AnimationsAreThoseOfShot) {
    driver.click("padding=4");
    open_dialog();
    driver.click("save/scale=1×");
    choose("save/part", "main");
    choose("save/animation", "replay");
    driver.click("save/previous_frame");
    // Four passes, and the moment before the first.
    EXPECT_THAT(driver.text(), HasSubstr("Frame 5 of 5"));
    choose("save/animation", "bytes");
    driver.type("save/seconds", "0.5");
    driver.type("save/file", "swept.png");
    EXPECT_TRUE(saved("swept.png") ==
                shot({"banks", "--graphics", "model", "--compute", "recorded", "--set", "padding=4",
                      "--panel", "main", "--sweep", "bytes=1,2,4,8,16", "--frame-seconds", "0.5"},
                     "expected.png"));
    open_dialog();
    driver.click("save/format=svg");
    EXPECT_THAT(command(), Not(HasSubstr("--sweep")));
}

TEST_F(Saving, TheWindowIsSavedWithoutTheDialogOrAnnotations) {
    open_dialog();
    draw("box", {10, 10}, {20, 20});
    driver.click("save/format=svg");
    choose("save/part", "window");
    driver.click("save/scale=1×");
    driver.click("save/save");
    EXPECT_TRUE(saved("warpglass-banks.png") ==
                shot({"banks", "--graphics", "model", "--compute", "recorded", "--window"}, "expected.png"));
}

TEST_F(Saving, CopyHandsTheWindowAPngAndWritesNoFile) {
    std::optional<std::string>& copied = driver.ui().interaction.png_to_copy;
    driver.press(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_C);
    EXPECT_EQ(read_png(scratch.write("quick.png", copied.value())).size.width, 2240);
    open_dialog();
    driver.click("save/format=svg");
    driver.click("save/width=17 cm");
    draw("box", {10, 10}, {20, 20});
    driver.click("save/copy_image");
    const std::string file = scratch.write("chosen.png", copied.value());
    EXPECT_EQ(read_png(file).size.width, 2 * 723);
    EXPECT_EQ(read_recipe(file).options.annotations.marks.size(), 1U);
    for (const char* name : {"warpglass-banks.png", "warpglass-banks.svg"})
        EXPECT_FALSE(std::filesystem::exists(name));
}

TEST_F(Saving, ABareFigureComesWithACaptionToCopy) {
    open_dialog();
    EXPECT_FALSE(driver.log().items.contains("save/copy_caption"));
    driver.click("save/layout=bare");
    driver.click("save/copy_caption");
    const std::string caption = ImGui::GetClipboardText();
    EXPECT_THAT(caption, AllOf(HasSubstr("32 passes"), HasSubstr("Source: modelled")));
    EXPECT_THAT(driver.text(), HasSubstr(caption));
    driver.type("save/file", "bare.png");
    EXPECT_TRUE(shot({"bare.png"}, "again.png") == saved("bare.png"));
}

TEST_F(Saving, TheNumbersAreSavedFromTheDialog) {
    open_dialog();
    driver.click("save/numbers=csv");
    EXPECT_THAT(driver.text(), HasSubstr("warpglass-banks.csv"));
    EXPECT_THAT(saved("warpglass-banks.csv"), HasSubstr("banks,wavefronts,32,,modelled"));
}

TEST_F(Saving, OnlyAHeatmapOffersItsPixels) {
    open_dialog();
    EXPECT_FALSE(driver.log().items.contains("save/numbers=each pixel"));
    driver.press(ImGuiKey_Escape);
    driver.open_lesson("quads");
    driver.session().set({{"size", "64x64"}});
    open_dialog();
    driver.click("save/numbers=each pixel");
    EXPECT_TRUE(saved("warpglass-quads-pixels.csv") ==
                shot({"quads", "--graphics", "model", "--set", "size=64x64"}, "expected.csv"));
}

TEST_F(Saving, AGifLeavesOutTheClearBackgroundUntilTheFormatChanges) {
    open_dialog();
    driver.click("save/background=clear");
    driver.click("save/format=gif");
    EXPECT_THAT(command(), AllOf(HasSubstr(".gif"), Not(HasSubstr("--transparent"))));
    driver.click("save/format=pdf");
    EXPECT_THAT(command(), AllOf(HasSubstr(".pdf"), HasSubstr("--transparent")));
}

TEST_F(Saving, TheDialogFitsTheSmallestWindowAndPresenterMode) {
    driver.size() = smallest_window;
    for (const bool presents : {false, true}) {
        driver.ui().display.is_presenting = presents;
        driver.settle();
        open_dialog();
        EXPECT_THAT(driver.log().misfits, IsEmpty());
        EXPECT_GT(on_figure(100, 100).y - on_figure(0, 0).y, presents ? 100 : 250);
        driver.press(ImGuiKey_Escape);
    }
}

}  // namespace
}  // namespace wg
