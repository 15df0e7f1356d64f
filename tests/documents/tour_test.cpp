#include "core/files.h"
#include "core/text.h"
#include "core/unicode.h"
#include "documents/tour_edits.h"
#include "platform/system.h"
#include "support/driver.h"
#include "view/png_file.h"

namespace wg {
namespace {

constexpr std::string_view chinese_caption =
    "读取一列时，三十二个线程都落在同一个存储体上，所以需要三十二次。每行填充一个元素之后，它们就分散到全部存"
    "储体，一次即可完成。";

std::string sample_text() {
    return read_file(test_file("formats/tour_v1.tour"), "tour");
}

// Returns a tour's whole content as text, for comparing two tours.
std::string contents_of(const Tour& tour) {
    std::string text = tour.title;
    for (const Step& step : tour.steps) {
        text += join({step.name, step.title, step.caption, step.question, step.answer, step.notes,
                      join(step.controls, ","), state_fields(step.state, "", Listed::all)},
                     "|");
    }
    return text;
}

std::string as_utf16(std::string_view text) {
    std::string bytes = "\xFF\xFE";
    while (!text.empty()) {
        const char32_t code = take_character(text);
        bytes += {static_cast<char>(code), static_cast<char>(code >> 8)};
    }
    return bytes;
}

TEST(Tour, FormatVersion1OpensWhole) {
    const Tour tour = read_tour(test_file("formats/tour_v1.tour"));
    EXPECT_EQ(tour.title, "A sample of version 1");
    ASSERT_EQ(tour.steps.size(), 3U);
    const Step& step = tour.steps[1];
    EXPECT_EQ(step.name, "padded");
    EXPECT_EQ(step.title, "One more element: a cure?");
    EXPECT_EQ(step.state.settings.changes(),
              (Assignments{{"padding", "1"}, {"bytes", "8"}, {"view", "memory"}}));
    EXPECT_EQ(step.state.devices.compute.kind, DeviceKind::recorded);
    EXPECT_EQ(step.state.pin->settings.changes(), (Assignments{{"bytes", "8"}, {"view", "memory"}}));
    EXPECT_EQ(step.caption, "Each row now starts one bank later: # is no comment here.");
    EXPECT_EQ(step.question + step.answer + step.notes, "How many passes?Two.Wait for hands.");
    EXPECT_EQ(step.beside, Beside::nothing);
    EXPECT_THAT(step.controls, ElementsAre("padding", "swizzle"));
    EXPECT_EQ(tour.steps[0].state.pin->devices.graphics.detail, "h200");
    EXPECT_EQ(tour.steps[2].caption, chinese_caption);
}

TEST(Tour, AsWindowsAndEditorsSaveItReadsAndLooksTheSame) {
    const Scratch scratch;
    const std::string clean = sample_text();
    const std::string crlf = replaced(clean, "\n", "\r\n");
    const auto screen_of = [&](const std::string& file) {
        Driver driver("banks", "model", "none", {1280, 720});
        driver.session().open_file(file);
        driver.press(ImGuiKey_F5);
        driver.press(ImGuiKey_End);
        EXPECT_THAT(driver.text(), HasSubstr(chinese_caption));
        return driver.image();
    };
    const std::string clean_file = scratch.write("clean.tour", clean);
    const Image clean_screen = screen_of(clean_file);
    for (const std::string& bytes :
         {"\xEF\xBB\xBF" + crlf, as_utf16(crlf), replaced(clean, "\n", " \t\n"),
          replaced(clean, "caption: ", "Caption："), "\n" + std::string(trim(clean))}) {
        const std::string file = scratch.write("saved.tour.txt", bytes);
        EXPECT_EQ(contents_of(read_tour(file)), contents_of(read_tour(clean_file)));
        EXPECT_TRUE(screen_of(file) == clean_screen);
    }
}

TEST(Tour, ChineseHasItsOwnGlyphsAndWrapsWithoutSpaces) {
    Driver driver("banks", "model", "none", {1280, 720});
    driver.session().open_file(test_file("formats/tour_v1.tour"));
    driver.press(ImGuiKey_F5);
    driver.press(ImGuiKey_End);
    for (std::string_view rest = chinese_caption; !rest.empty();) {
        const char32_t character = take_character(rest);
        for (ImFont* font : ImGui::GetIO().Fonts->Fonts)
            EXPECT_TRUE(font->IsGlyphInFont(character)) << +character;
    }
    const auto whole = std::ranges::find(driver.log().texts, chinese_caption);
    ASSERT_NE(whole, driver.log().texts.end());
    EXPECT_EQ(whole[-2] + whole[-1], chinese_caption);
    EXPECT_FALSE(may_break_between(U'完', U'。'));
}

TEST(Tour, AWrongLineIsNamed) {
    const Scratch scratch;
    const std::string start = "Warpglass tour 1\n\nstep: one\nlesson: banks\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {start + "captoin: x\n", "wrong.tour:5: 'captoin' is not a key"},
        {start + "set: padding=many\n", "wrong.tour:5: Bad value 'many' for padding"},
        {start + "set: padding=1\n  pading=2\n", "wrong.tour:6: Unknown setting 'pading'"},
        {start + "just words\n", "wrong.tour:5: 'just words' has no colon"},
        {start + "caption: a\ncaption: b\n", "wrong.tour:6: 'caption' was already given on line 5"},
        {start + "graphics: metal\n", "wrong.tour:5: Unknown device 'metal'"},
        {start + "controls: padding, colour\n", "wrong.tour:5: Unknown setting 'colour'"},
        {start + "answer: 32\n", "wrong.tour:5: This answer has no"},
        {start + "remote: ssh server warpglass\n", "wrong.tour:5: 'remote' is not a key"},
        {start + "caption: \xC4\xE3\xBA\xC3\n", "wrong.tour:5: This is not UTF-8"},
        {start + "step: One\nlesson: ids\n", "wrong.tour:5: There is already a step"},
        {start + "step: ../up\nlesson: ids\n", "wrong.tour:5: '../up' cannot name a step"},
        {start + "step: two\nlesson: bank\n", "wrong.tour:6: There is no lesson 'bank'"},
        {start + "step: two\ncaption: x\n", "wrong.tour:5: A line 'lesson:' is missing"},
        {"step: one\n", "wrong.tour:1: It must begin with the line 'Warpglass tour 1'"},
        {"Warpglass tour 2\n", "wrong.tour:1: It has format version 2"},
        {"Warpglass tour 1\n", "has no steps"},
        {"", "It is empty"},
    };
    for (const auto& [text, cause] : cases) {
        const std::string file = scratch.write("wrong.tour", replaced(text, "\n", "\r\n"));
        EXPECT_THAT(error_of([&] { read_tour(file); }), AllOf(HasSubstr(cause), HasSubstr("wrong.tour")));
    }
}

class TourText : public testing::Test {
protected:
    Tour read(const std::string& text) { return read_tour(scratch.write("a.tour", text)); }
    Step step_with(const std::string& lines, const std::string& lesson = "banks") {
        return read("Warpglass tour 1\nstep: a\nlesson: " + lesson + "\n" + lines).steps.at(0);
    }

    Scratch scratch;
};

TEST_F(TourText, NoIndentSwallowsAKeyOrAStep) {
    const std::vector<std::string> lines = split(
        "title: Week 3\nstep: a\ncaption: Pad it\nlesson: banks\nnotes: Slowly.\nset: padding=1\nquestion: "
        "How "
        "many?\nanswer: Only one.\ncontrols: padding\npin: padding=0\ntitle: First\nstep: b\nlesson: ids",
        '\n');
    const Tour clean = read("Warpglass tour 1\n" + join(lines, "\n"));
    ASSERT_EQ(clean.steps.size(), 2U);
    EXPECT_EQ(clean.steps[0].state.settings.get("padding"), "1");
    for (size_t i = 0; i < lines.size(); ++i) {
        for (const char* indent : {" ", "  ", "    ", "\t", "\u3000"}) {
            std::vector<std::string> typed = lines;
            typed[i].insert(0, indent);
            EXPECT_EQ(contents_of(read("Warpglass tour 1\n" + join(typed, "\n"))), contents_of(clean))
                << typed[i];
        }
    }
    EXPECT_EQ(step_with("\tcaption: Pad it.\n    set: padding=1\n").state.settings.get("padding"), "1");
    EXPECT_THAT(error_of([&] { step_with("caption: Pad it.\n sett: padding=1\n"); }),
                HasSubstr("a.tour:5: 'sett'"));
}

TEST_F(TourText, ProseKeepsWordsThatLookLikeKeysCommentsAndQuotes) {
    const std::string full_line = "Let them argue for a minute, and only then give them the right";
    EXPECT_EQ(step_with("notes: " + full_line + "\n  answer: it is one pass.\n").notes,
              full_line + " answer: it is one pass.");
    EXPECT_EQ(step_with("notes: Ask.\n  Question: why so slow?\n  hint: banks\n").notes,
              "Ask. Question: why so slow? hint: banks");
    EXPECT_EQ(step_with("caption: \"Bank #3\" − or # 4\n  #pragma unroll\n  # not this\n").caption,
              "\"Bank #3\" − or # 4 #pragma unroll");
    EXPECT_EQ(read("Warpglass tour 1\nstep: try #2\nlesson: ids").steps[0].name, "try #2");
}

TEST_F(TourText, OrdinarySpellingsAreRead) {
    for (const char* line :
         {"set: Padding=1", "set: padding = \"1\"", "set: \"padding=1\"", "set: padding=1  # one more",
          "set: padding＝1", "set：padding＝１", "set: padding=“1” # it's one"})
        EXPECT_EQ(step_with(line).state.settings.changes(), (Assignments{{"padding", "1"}})) << line;
    for (const char* lesson : {"Banks", "\"banks\"", "banks # shared memory"})
        EXPECT_EQ(step_with("", lesson).state.lesson->name, "banks");
    EXPECT_EQ(step_with("set: yaw=−20", "ids").state.settings.get("yaw"), "-20");
    EXPECT_THAT(step_with("controls: Padding, \"swizzle\" # both").controls,
                ElementsAre("padding", "swizzle"));
    for (const char* top : {"Week 3: banks\n\n", "title: Week 3: banks\n"})
        EXPECT_EQ(read(std::string(top) + "Warpglass tour 1 # v1\nstep: a\nlesson: ids").title,
                  "Week 3: banks");
}

TEST_F(TourText, AFilesNameMayBeQuotedOrHaveQuotesAndAHashOfItsOwn) {
    const auto scene = [&](const std::string& typed) {
        return step_with("set: scene=" + typed, "ids").state.settings.get("scene");
    };
    for (const std::string name :
         {"a.obj", "take #2.obj", "a.obj #2.obj", "'b' it's.obj", "茶壶（1）−2.obj"}) {
        const std::string file = scratch.write(name, "");
        EXPECT_EQ(scene(name), file);
        EXPECT_EQ(scene('"' + name + "\"  # was b.obj"), file);
    }
    EXPECT_EQ(scene("a.obj # was b.obj"), scratch.path("a.obj"));
    EXPECT_EQ(scene("knot # was b.obj"), "knot");
    EXPECT_EQ(scene("gone #3.obj"), scratch.path("gone #3.obj"));
    EXPECT_EQ(scene("~/no such model.obj"), (home_folder() / "no such model.obj").string());
    const std::string recording = scratch.write("my #1.wgr", "");
    for (const char* typed :
         {"recorded:my #1.wgr", "\"recorded:my #1.wgr\" # mine", "recorded:\"my #1.wgr\""})
        EXPECT_EQ(step_with(fmt::format("compute: {}", typed)).state.devices.compute.detail, recording)
            << typed;
}

TEST_F(TourText, AnotherFileOfTheSameNameIsNeverUsedSilently) {
    const std::string beside = scratch.write("knot.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const auto measured = [&](const std::string& name) {
        step_with("set: scene=" + name, "quads");
        return run_warpglass({"measure", "a.tour", "--json", "--graphics", "model", "--compute", "none"},
                             scratch.path());
    };
    const Ran wrong = measured("v2/knot.obj");
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.err, HasSubstr(on_windows ? "'v2\\knot.obj'" : "'v2/knot.obj'"));
    const std::string note = "The file '/home/gone/knot.obj' was not found";
    EXPECT_THAT(measured("/home/gone/knot.obj").out, HasSubstr(note));
    Driver driver("banks");
    driver.session().open_file(scratch.path("a.tour"));
    driver.settle();
    EXPECT_EQ(driver.setting("scene"), beside);
    EXPECT_THAT(driver.text(), HasSubstr(note));
}

TEST_F(TourText, AddThisStepKeepsUtf16) {
    const std::string before = as_utf16("Warpglass tour 1\r\nstep: 一\r\nlesson: ids\r\n");
    const std::string file = scratch.write("a.tour", before);
    add_step(file, {.name = "二", .state = opening_state(*find_lesson("banks"))});
    EXPECT_EQ(read_file(file, ""), before + as_utf16("\r\nstep: 二\r\nlesson: banks\r\n").substr(2));
}

TEST(Tour, AddThisStepKeepsTheFileAndGivesTheStateBack) {
    const Scratch scratch;
    const std::string before = replaced(sample_text(), "\n", "\r\n");
    const std::string file = scratch.write("mine.tour", before);
    Driver driver("banks", "model", "recorded");
    driver.click("pin");
    driver.click("swizzle=xor");
    driver.click("add_step");
    driver.enter_text("Look: no conflicts # 没有冲突");
    driver.type("new_step/tour file", file);
    const Step added = read_tour(file).steps.at(3);
    EXPECT_EQ(added.state, driver.session().state());
    EXPECT_EQ(added.caption, "Look: no conflicts # 没有冲突");
    const std::string after = read_file(file, "tour");
    EXPECT_THAT(after, AllOf(testing::StartsWith(before), testing::EndsWith("\r\n")));

    driver.click("add_step");
    driver.type("new_step/name", "padded");
    EXPECT_THAT(driver.text(), HasSubstr("There is already a step 'padded'"));
    EXPECT_EQ(read_file(file, "tour"), after);
}

TEST(Tour, ShotRendersEachStepUnderItsNameAndFindsFilesBesideTheTour) {
    const Scratch scratch;
    std::filesystem::create_directories(scratch.path("course/models"));
    scratch.write("course/models/one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch.write("course/week.tour",
                  "Warpglass tour 1\nstep: 第一 step\n  lesson: ids\n  set: scene=models\\one.obj\nstep: b\n "
                  " lesson: banks\n");
    const Ran ran = run_warpglass({"shot", "course/week.tour", "--graphics", "model", "-o", "out/figures"},
                                  scratch.path());
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(read_png(scratch.path("out/figures/b.png")).size.width, 1120);
    EXPECT_EQ(read_recipe(scratch.path("out/figures/第一 step.png")).state.settings.get("scene"),
              scratch.path("course/models/one.obj"));
}

class ShippedTour : public testing::TestWithParam<std::string> {};

// With no GPU: the model draws, and the kernels are recorded.
TEST_P(ShippedTour, PlaysByKeyboardAloneInLargeType) {
    Driver driver("ids", "model", "recorded", {1280, 720});
    driver.press(ImGuiKey_O);
    driver.choose_by_keys("tour/" + GetParam());
    driver.press(ImGuiKey_F5);
    const TourPtr tour = driver.session().tour();
    ASSERT_NE(tour, nullptr);
    for (const Step& step : tour->steps) {
        SCOPED_TRACE(step.name);
        ASSERT_EQ(driver.session().step(), &step);
        EXPECT_THAT(driver.text(),
                    AllOf(HasSubstr(step.heading()), HasSubstr(step.caption), HasSubstr(step.question)));
        if (!step.question.empty()) {
            driver.expect_tidy();
            EXPECT_THAT(driver.text(), Not(HasSubstr(step.answer)));
            driver.press(ImGuiKey_PageDown);
            EXPECT_THAT(driver.text(), HasSubstr(step.answer));
        }
        EXPECT_EQ(driver.session().settings(), step.state.settings);
        EXPECT_EQ(driver.session().message.text + driver.session().panel_message.text, "");
        const Results& results = driver.session().results();
        for (const ViewPtr& view : {results.main, results.panel, results.pinned_main, results.pinned_panel})
            EXPECT_TRUE(view ? view->provenance || (view == results.panel && !step.state.lesson->has_panel)
                             : !step.state.pin)
                << "a result is missing";
        driver.expect_tidy();
        EXPECT_GE(driver.log().smallest_em, 24);
        EXPECT_FALSE(step.notes.empty());
        driver.press(ImGuiKey_PageDown);
    }
    EXPECT_EQ(driver.session().step(), &tour->steps.back());
    driver.press(ImGuiKey_PageUp);
    EXPECT_EQ(driver.session().step_number(), tour->steps.size() - 2);
    EXPECT_FALSE(driver.session().is_hidden);
}

TEST_P(ShippedTour, KeepsItsPictureAndFiguresInTheLargestText) {
    Driver driver("ids", "model", "recorded", {1280, 720});
    driver.session().open_file(GetParam());
    driver.ui().display = {{.text_percent = Preferences::most_text_percent}, true};
    for (driver.settle(); driver.session().step() != &driver.session().tour()->steps.back();
         driver.press(ImGuiKey_Space)) {
        SCOPED_TRACE(driver.session().step()->name);
        EXPECT_THAT(driver.log().scrolling, IsEmpty());
        EXPECT_THAT(driver.overlaps(), IsEmpty());
    }
}

INSTANTIATE_TEST_SUITE_P(Tours, ShippedTour, testing::Values("ten_minutes", "algorithms", "lecture"),
                         [](const auto& each) { return each.param; });

TEST(Tour, ACaptionSaysWhenTheControlsHaveLeftItBehind) {
    Driver driver("banks", "model", "recorded");
    driver.session().open_file(test_file("formats/tour_v1.tour"));
    driver.press(ImGuiKey_F5);
    for (const ImGuiKey key : {ImGuiKey_Space, ImGuiKey_Space, ImGuiKey_L}) driver.press(key);
    EXPECT_EQ(driver.setting("pass"), "1") << "though the step has no control for it";
    EXPECT_EQ(driver.session().caption(), "Two.");
    driver.press(ImGuiKey_1);
    EXPECT_EQ(driver.session().caption(), "Before this change: Two.");
    driver.press(ImGuiKey_R);
    EXPECT_EQ(driver.session().caption(), "Two.");
}

TEST(Tour, SourceCodeThatADocumentNamesWaitsForConsent) {
    struct Own {
        std::string source = "example";
    };
    SettingsTable<Own> table;
    table.add(&Own::source,
              ValueType<std::string>{{.opens_files = true, .runs_file = true},
                                     [](std::string_view text) { return std::optional<std::string>(text); },
                                     std::identity()},
              {"source"});
    std::atomic<int> runs = 0;
    const auto run = [&](const Settings& /*settings*/, auto& /*lab*/) { return ++runs, View(); };
    const Lesson lesson{.name = "own", .defaults = table.defaults(), .main_view = run, .panel_view = run};
    State state = opening_state(lesson, {parse_graphics("model"), parse_compute("none")});
    state.settings.set("source", "theirs.cu");

    Driver driver("banks");
    for (const char* answer : {"", "consent/no", "consent/yes"}) {
        driver.session().open({.state = state, .figure = Recipe{state}});
        driver.settle();
        EXPECT_THAT(driver.text(), HasSubstr("It would compile theirs.cu"));
        EXPECT_EQ(runs, 0);
        *answer == '\0' ? driver.press(ImGuiKey_Escape) : driver.click(answer);
        EXPECT_THAT(driver.text(), Not(HasSubstr("It would compile")));
    }
    EXPECT_EQ(runs, 2);
}

}  // namespace
}  // namespace wg
