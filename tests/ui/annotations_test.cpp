#include "core/files.h"
#include "core/text.h"
#include "documents/command_text.h"
#include "documents/figure_format.h"
#include "platform/system.h"
#include "support/support.h"
#include "ui/export/figure_page.h"
#include "view/png_file.h"

namespace wg {
namespace {

constexpr const char* awkward_text = R"(a<b & "c" \= 'd' $HOME #1 存储体　冲突)";

class Annotated : public testing::Test {
protected:
    using Arguments = std::vector<std::string>;

    Ran run_shot(Arguments words, const std::string& name) {
        words.insert(words.begin(), {"shot", "-o", name});
        return run_warpglass(words, scratch.path());
    }

    // Returns the bytes of the file that `shot` wrote.
    std::string shot(const Arguments& words, const std::string& name) {
        const Ran ran = run_shot(words, name);
        EXPECT_EQ(ran.status, 0) << ran.err;
        return read_file(scratch.path(name), "figure");
    }

    static Arguments banks(Arguments more) {
        more.insert(more.begin(), {"banks", "--graphics", "model", "--compute", "recorded"});
        return more;
    }

    static Results banks_results() {
        return BlockingSession(local_backends())
            .results_of(
                opening_state(*find_lesson("banks"), {parse_graphics("model"), parse_compute("recorded")}));
    }

    Scratch scratch;
};

// The grey of ITU-R BT.601, from 0 to 255.
double grey_of(Color color) {
    return 0.299 * color.r + 0.587 * color.g + 0.114 * color.b;
}

TEST_F(Annotated, EveryFormatKeepsThemAndMakesTheSameFigureAgain) {
    const Arguments words = banks({"--note", fmt::format("5,60.5={}", awkward_text), "--arrow", "10,20,30,40",
                                   "--box", "50,50,70,80", "--arrow", "1,2,3,4", "--label",
                                   fmt::format("passes for this warp={}", awkward_text)});
    const Annotations expected{{{MarkKind::box, {50, 50}, {70, 80}},
                                {MarkKind::arrow, {10, 20}, {30, 40}},
                                {MarkKind::arrow, {1, 2}, {3, 4}},
                                {MarkKind::note, {5, 60.5F}, {}, awkward_text}},
                               {{"passes for this warp", awkward_text}}};
    const std::string png = shot(words, "first.png");
    for (const PictureFormat& format : picture_formats()) {
        const std::string name = fmt::format("other{}", format.extension);
        shot({"first.png"}, name);
        EXPECT_TRUE(read_recipe(scratch.path(name)).options.annotations == expected) << name;
        EXPECT_TRUE(shot({name}, "again.png") == png) << name;
    }
}

TEST_F(Annotated, TheirTextIsTextInAnSvg) {
    if (!has_tool("xmllint")) GTEST_SKIP() << "needs xmllint";
    shot(banks({"--note", "5,5=</svg>&\\线程", "--label", "passes for this warp=<b>=\"趟\""}), "a.svg");
    const auto count = [&](const std::string& text) {
        const std::string query = fmt::format("count(//*[local-name()='text'][.='{}'])", text);
        return std::string(trim(run_command({"xmllint", "--xpath", query, "a.svg"}, scratch.path()).out));
    };
    EXPECT_EQ(count("</svg>&\\线程"), "1");
    EXPECT_EQ(count("<b>=\"趟\""), "1");
    EXPECT_EQ(count("passes for this warp"), "0");
}

TEST_F(Annotated, TheCopiedCommandCarriesAnyTextThroughAShell) {
    FigureOptions options{.scale = 0.25F};
    options.annotations.add({MarkKind::note, {1, 2}, {}, awkward_text});
    for (const char* label : {"x = y \\", "-1", "[a,b]", "\"quoted\""})
        options.annotations.reword(label, awkward_text);
    options.annotations.reword("[hidden", "]");
    options.annotations.reword("hidden", "");
    const std::string command = figure_command(banks_results().state, options, "a.svg");
    const Ran ran = run_pasted(command, scratch.path());
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(read_recipe(scratch.path("a.svg")).options.annotations.labels, options.annotations.labels);
    EXPECT_TRUE(read_recipe(scratch.path("a.svg")).options == options);
}

TEST_F(Annotated, AMarkIsAtItsPercentagesAtEveryScaleAndStandsOutInGrey) {
    const Results results = banks_results();
    for (const auto& [theme, scale] : {std::pair(ThemeKind::light, 1.0F), {ThemeKind::dark, 2.5F}}) {
        FigureOptions options{.panel = Panel::main, .theme = theme, .scale = scale, .width = 600};
        const Image plain = FigurePage(results, options).image();
        options.annotations.read("box", "25,40,75,60");
        const Image marked = FigurePage(results, options).image();
        ASSERT_EQ(marked.size, plain.size);
        ImRect changed(FLT_MAX, FLT_MAX, 0, 0);
        for (size_t i = 0; i < plain.values.size(); ++i) {
            if (plain.values[i] != marked.values[i]) changed.Add(ImVec2(plain.pixel(i).x, plain.pixel(i).y));
        }
        const ImVec2 size(plain.size.width, plain.size.height);
        EXPECT_LT(ImLengthSqr(changed.Min - size * ImVec2(0.25F, 0.4F)), 36 * scale * scale);
        EXPECT_LT(ImLengthSqr(changed.Max - size * ImVec2(0.75F, 0.6F)), 36 * scale * scale);
        // Whatever is under the top edge, a cut across it has both a dark and a light pixel.
        for (int x = plain.size.width * 3 / 10; x < plain.size.width * 7 / 10; ++x) {
            std::vector<double> greys;
            for (int y = -3; y <= 3; ++y)
                greys.push_back(grey_of(marked[{x, static_cast<int>(size.y * 0.4F + y * scale)}]));
            ASSERT_GT(std::ranges::max(greys) - std::ranges::min(greys), 128) << x;
        }
    }
}

TEST_F(Annotated, ANoteStaysInsideTheFigure) {
    FigureOptions options{.panel = Panel::main, .width = 340};
    options.annotations.read("note", "100,100=the last words");
    FigurePage page(banks_results(), options);
    const auto& [index, box] = page.log().text_boxes.back();
    EXPECT_EQ(page.log().texts.at(index), "the last words");
    EXPECT_GT(box.GetWidth(), 60);
    EXPECT_LT(box.Max.x, 340);
    EXPECT_LT(box.Max.y, page.height());
}

TEST_F(Annotated, ALabelIsRewordedBeforeItIsWrappedAndOnlyOnce) {
    const Results results = banks_results();
    const std::string& question = results.state.lesson->question;
    const std::string longer =
        "A much longer title, which cannot fit on one line of a figure that is as narrow as this";
    FigureOptions options{.panel = Panel::main, .width = 400, .caption = "one"};
    options.annotations.labels = {{question, longer}, {"one", "two"}, {"two", "three"}, {"A", "letter"}};
    FigurePage reworded(results, options);
    EXPECT_TRUE(
        reworded.image() ==
        FigurePage(results, {.panel = Panel::main, .width = 400, .title = longer, .caption = "two"}).image());
}

TEST_F(Annotated, NoSourceOrCodeIsOfferedForRewording) {
    const Results results = banks_results();
    FigurePage page(results, {});
    EXPECT_THAT(page.log().texts, testing::Contains(HasSubstr("recorded · H200")));
    EXPECT_THAT(page.log().labels,
                testing::Contains(testing::Field(&LoggedLabel::text, "passes for this warp")));
    for (const LoggedLabel& label : page.log().labels) EXPECT_THAT(label.text, Not(HasSubstr("H200")));

    FigureOptions code{.panel = Panel::code};
    const Image plain = FigurePage(results, code).image();
    code.annotations.labels = {{"__shared__", "private"}, {"m", "wider than a column"}};
    EXPECT_TRUE(FigurePage(results, code).image() == plain);
}

TEST_F(Annotated, ARewordingThatMatchesNothingOrDoesNotFitIsSaid) {
    const Ran ran = run_shot(
        banks({"--label", "passes for this=x", "--label", "passes for this warp=" + std::string(150, 'w')}),
        "a.svg");
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.err, AllOf(HasSubstr("No label in the figure reads exactly 'passes for this'"),
                               HasSubstr("www' is too long")));
    EXPECT_EQ(run_shot(banks({"--label", "passes for this warp=passes"}), "a.svg").err, "");
}

TEST_F(Annotated, OptionsAddToTheStoredOnesUnlessThoseAreLeftOut) {
    shot(banks({"--arrow", "1,2,3,4", "--label", "passes for this warp=passes"}), "old.svg");
    shot({"old.svg", "--box", "5,6,7,8", "--label", "passes for this warp=passes for this warp"}, "more.svg");
    EXPECT_THAT(read_recipe(scratch.path("more.svg")).options.annotations.printed(),
                ElementsAre(testing::Pair("box", "5,6,7,8"), testing::Pair("arrow", "1,2,3,4")));
    EXPECT_TRUE(shot({"old.svg", "--no-annotations"}, "none.svg") == shot(banks({}), "plain.svg"));
    EXPECT_THAT(run_shot({"old.svg", "--window"}, "window.png").err, HasSubstr("--no-annotations"));
}

TEST_F(Annotated, BadValuesAreRefusedWithTheirCause) {
    Arguments too_many;
    for (int i = 0; i <= 100; ++i) too_many.insert(too_many.end(), {"--arrow", "1,2,3,4"});
    for (const auto& [words, cause] : std::vector<std::pair<Arguments, std::string>>{
             {{"--arrow", "1,2,3"}, "Bad value '1,2,3' for --arrow. It takes X1,Y1,X2,Y2"},
             {{"--arrow", "1,2,3,101"}, "from 0 to 100"},
             {{"--box", "1,2,nan,4"}, "from 0 to 100"},
             {{"--arrow", "5,5,5,5"}, "two different points"},
             {{"--box", "5,5,5,9"}, "a width and a height"},
             {{"--note", "5,5"}, "X,Y=TEXT"},
             {{"--note", "5,5= "}, "needs some text"},
             {{"--note", "5,5=a\nlesson: ids"}, "one line"},
             {{"--note", "5,5=\xFF"}, "UTF-8"},
             {{"--note", "5,5=" + std::string(201, 'x')}, "201 characters, and the most is 200"},
             {{"--label", "lane"}, "OLD=NEW"},
             {{"--label", "=lane"}, "Name the label"},
             {{"--label", "recorded · H200=live"}, "cannot be reworded"},
             {{"--window", "--box", "1,2,3,4"}, "window cannot have annotations"},
             {{"--width", "8 inches"}, "centimetres"},
             {{"--width", "0cm"}, "centimetres"},
             {too_many, "at most 100"}}) {
        if (on_windows && std::string(cause) == "UTF-8") continue;  // arguments are always Unicode there
        const Ran ran = run_shot(banks(words), "a.png");
        EXPECT_EQ(ran.status, 2) << cause;
        EXPECT_THAT(ran.err, HasSubstr(cause));
    }
    EXPECT_FALSE(std::filesystem::exists(scratch.path("a.png")));
}

TEST_F(Annotated, TheWidthMayBeInCentimetres) {
    // 8 cm is 226.8 pt, and a pixel is 2/3 pt.
    shot(banks({"--panel", "main", "--width", "8cm"}), "a.png");
    EXPECT_EQ(read_png(scratch.path("a.png")).size.width, 340);
}

TEST_F(Annotated, TheStoredSampleOpensWhole) {
    const Annotations expected{{{MarkKind::box, {10, 30}, {45.5F, 60}},
                                {MarkKind::arrow, {80, 20}, {50, 40}},
                                {MarkKind::note, {60, 10}, {}, "a < b & \"c\" = 存储体 #1"}},
                               {{"Copy, with no transpose", "Copy \\ 复制"}, {"x = y", ""}}};
    EXPECT_TRUE(read_recipe(test_file("formats/figure_annotated_v1.svg")).options.annotations == expected);
}

}  // namespace
}  // namespace wg
