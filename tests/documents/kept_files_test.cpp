// The files that the window saves: drafts, preferences, progress and launch files.
#include <thread>

#include "core/files.h"
#include "core/text.h"
#include "documents/drafts.h"
#include "instrument/launch_file.h"
#include "lessons/shared/user_source.h"
#include "support/apis.h"
#include "support/driver.h"
#include "ui/screen/saved_preferences.h"

namespace wg {
namespace {
namespace fs = std::filesystem;

class Kept : public testing::Test {
protected:
    std::vector<std::string> draft_texts() const {
        std::vector<std::string> texts;
        for (const StoredDraft& draft : drafts_of(file)) texts.push_back(draft.text);
        return texts;
    }

    void open_in(Driver& driver) const {
        driver.session().open_file(file);
        driver.settle();
    }

    Scratch scratch;
    WorkingFolder inside{scratch};
    std::string source = "__global__ void k(int* a) { *a = 1; }\n";
    std::string file = scratch.write("a.cu", source);
};

TEST_F(Kept, EachWindowsDraftSurvivesTheOthersSave) {
    EditedFile first(file);
    first.change("// first");
    EditedFile(file).change("// second");
    first.restore_draft();
    EXPECT_THAT(draft_texts(), testing::UnorderedElementsAre("// first", "// second"));
    first.change("// first, longer");
    first.save();
    EXPECT_THAT(draft_texts(), ElementsAre("// second"));
}

TEST_F(Kept, ADraftThatGoesOnLeavesNoOlderOneBehind) {
    EditedFile(file).change("// one");
    EditedFile later(file);
    EXPECT_EQ(later.text(), "// one");
    later.change("// one two");
    EXPECT_THAT(draft_texts(), ElementsAre("// one two"));
    later.change(source);
    EXPECT_TRUE(later.is_saved());
    EXPECT_TRUE(fs::is_empty(scratch.path("warpglass/drafts")));
}

TEST_F(Kept, ADraftIsAnnouncedNeverHidesANewerFileAndCanBeDiscarded) {
    EditedFile(file).change("// my draft");
    Driver driver("banks");
    open_in(driver);
    EXPECT_THAT(driver.text(), HasSubstr("Unsaved draft of this file"));
    driver.expect_tidy();

    // A changed file can even have an older date, if it was restored from a backup.
    scratch.write("a.cu", source + "// newer\n");
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
    driver.settle();
    driver.click("edit/open");
    EXPECT_EQ(driver.ui().interaction.edited->text(), source + "// newer\n");
    EXPECT_THAT(driver.text(), HasSubstr("Unsaved draft of an older version"));
    driver.click("draft/open");
    EXPECT_EQ(driver.ui().interaction.edited->text(), "// my draft");
    EXPECT_THAT(driver.text(), HasSubstr("The file was changed elsewhere"));
    driver.expect_tidy();
    driver.click("edit/close");
    driver.click("draft/discard");
    EXPECT_THAT(driver.text(), Not(HasSubstr("Unsaved draft")));
    EXPECT_EQ(read_file(scratch.path("warpglass/drafts/discarded/a.cu"), ""), "// my draft");
    EXPECT_EQ(read_file(file, ""), source + "// newer\n");
}

TEST_F(Kept, EditsWithNoDraftAreSaidToHaveNoneAndStayOpen) {
    scratch.write("warpglass", "a file in place of the folder");
    Driver driver("banks");
    open_in(driver);
    driver.click("edit/open");
    driver.click("editor");
    driver.enter_text("// mine");
    EXPECT_THAT(driver.text(), AllOf(HasSubstr("no draft could be kept"), Not(HasSubstr("kept as a draft"))));
    driver.click("edit/close");
    ASSERT_TRUE(driver.ui().interaction.edited);
    driver.click("edit/save");
    EXPECT_EQ(read_file(file, ""), source + "// mine");
}

TEST_F(Kept, TwoWindowsPreferencesMerge) {
    Driver driver("banks");
    Preferences& shown = driver.ui().display.preferences;
    SavedPreferences first;
    SavedPreferences second;
    first.load(driver.ui());
    second.load(driver.ui());
    shown = {ThemeKind::light, 100};
    second.store(driver.ui());
    shown = {ThemeKind::dark, 110};
    first.store(driver.ui());
    EXPECT_EQ(read_preferences(preferences_file()), (Preferences{ThemeKind::light, 110}));
}

TEST_F(Kept, ABadLineInThePreferencesCostsNothingElse) {
    const std::string kept =
        scratch.write("p.txt", "Warpglass preferences 1\ntheme: pink\n text percent: 120 # big\nodd\n");
    std::vector<std::string> problems;
    const Preferences read = read_preferences(kept, &problems);
    EXPECT_EQ(read, (Preferences{ThemeKind::dark, 120}));
    EXPECT_THAT(problems, testing::UnorderedElementsAre(HasSubstr("p.txt:2: "), HasSubstr("p.txt:4: ")));
    write_preferences(kept, {ThemeKind::light, 120}, read);
    EXPECT_EQ(read_file(kept, ""), "Warpglass preferences 1\ntheme: light\n text percent: 120 # big\nodd\n");
    scratch.write("p.txt", "");
    write_preferences(kept, {ThemeKind::light}, read_preferences(kept));
    EXPECT_EQ(read_file(kept, ""), "Warpglass preferences 1\ntheme: light\n");
}

TEST_F(Kept, ProgressSurvivesABadLineAndWindowsThatWriteAtOnce) {
    fs::create_directory(scratch.path("warpglass"));
    scratch.write("warpglass/progress.txt", "Warpglass progress 1\nsolvd banks\n solved: banks/column\n");
    const Ran ran = run_warpglass({"exercises", "banks"});
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.out, HasSubstr("[x]"));
    EXPECT_THAT(ran.err, HasSubstr("progress.txt:2: "));
    {
        std::vector<std::jthread> windows;
        for (const char* id : {"a", "b", "c"})
            windows.emplace_back([id] { add_progress(progress_file(), {{id}}); });
    }
    EXPECT_THAT(read_progress(progress_file()).solved, ElementsAre("a", "b", "banks/column", "c"));
}

TEST_F(Kept, ALaunchFileIsReadAsMeantAndKeepsItsComments) {
    const std::string typed =
        "Warpglass launch 1\n# For the report.\nKernel: \"k\"\n block: 32,32  # a tile\n";
    LaunchSettings launch = parse_launch(typed);
    EXPECT_EQ(launch.kernel, "k");
    EXPECT_EQ(launch.block, (Shape3{32, 32}));
    EXPECT_THAT(error_of([&] { parse_launch(typed + "   gird: 4\n"); }), HasSubstr("line 5: 'gird'"));
    launch.block = Shape3{64};
    launch.grid = Shape3{2};
    save_launch(scratch.write("a.cu.launch", typed), launch);
    EXPECT_EQ(read_file("a.cu.launch", ""),
              "Warpglass launch 1\n# For the report.\nKernel: \"k\"\nblock: 64  # a tile\ngrid: 2\n");
    EXPECT_THAT(error_of([&] { save_launch(scratch.write("a.cu.launch", "<launch/>"), launch); }),
                HasSubstr("a.cu.launch:1: "));
    EXPECT_EQ(read_file("a.cu.launch", ""), "<launch/>");
}

TEST_F(Kept, AShiftJisCommentDoesNotSwallowTheNextLine) {
    // The character is 表, whose second byte is a backslash. Both files need the next line to compile.
    const std::string body = "    // \x95\x5C\n    float v = 1.0;\n";
    scratch.write("a.cu", "#define TWICE(x) \\\n    2 * x\n__global__ void k(float* a) {\n" + body +
                              "*a = TWICE(v); }\n");
    scratch.write("a.glsl", "void mainImage(out vec4 c, in vec2 p) {\n" + body + "c = vec4(v); }\n");
    EXPECT_EQ(run_warpglass({"measure", "a.cu", "--compute", "none"}).err, "");
    EXPECT_EQ(run_warpglass({"measure", "a.glsl", "--set", "size=16x16"}).err, "");
}

TEST_F(Kept, ACompileErrorNamesItsFileAsAnEditorFindsIt) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    const std::string place = on_windows ? "src\\" : "src/";
    fs::create_directory("src");
    scratch.write("src/b.h", "\n__device__ int f() { return gone; }\n");
    scratch.write("src/b.cu", "#include \"b.h\"\n\n__global__ void k(int* a) { *a = f() + lost; }\n");
    const std::vector<std::string> lines =
        split(run_warpglass({"measure", "src/b.cu", "--compute", "none"}).err, '\n');
    EXPECT_THAT(lines, testing::IsSupersetOf({place + "b.h:2: identifier \"gone\" is undefined",
                                              place + "b.cu:3: identifier \"lost\" is undefined"}));
    EXPECT_EQ(problem_text("src/b.cu:3: a / b").text, "b.cu:3: a / b");
}

}  // namespace
}  // namespace wg
