// PDF, GIF and CSV files from `shot`.
#include "core/files.h"
#include "core/text.h"
#include "documents/figure_format.h"
#include "support/driver.h"
#include "view/png_file.h"

namespace wg {
namespace {

class FigureFormats : public testing::Test {
protected:
    Ran try_shot(std::vector<std::string> words) const {
        words.insert(words.begin(), "shot");
        words.insert(words.end(), {"--graphics", "model", "--compute", "none"});
        return run_warpglass(words, scratch.path());
    }

    // Returns what the command prints.
    std::string shot(const std::vector<std::string>& words) const {
        const Ran ran = try_shot(words);
        EXPECT_EQ(ran.status, 0) << ran.err;
        return ran.out;
    }

    void expect_refused(const std::vector<std::string>& words, const std::string& cause) const {
        const Ran ran = try_shot(words);
        EXPECT_EQ(ran.status, 2) << join(words, " ");
        EXPECT_THAT(ran.err, HasSubstr(cause));
    }

    std::string bytes_of(const std::string& name) const { return read_file(scratch.path(name), "figure"); }

    const std::string awkward = "a<b & c\\n (d)) 存储体冲突";
    Scratch scratch;
};

TEST_F(FigureFormats, EachOpensAgainAndComesOutTheSame) {
    const auto make = [&](const std::string& name) {
        shot({"quads", "--preset", "fan", "--panel", "main", "--width", "340", "--title", awkward, "-o",
              name});
    };
    make("direct.png");
    Driver driver("banks");
    for (const PictureFormat& format : picture_formats()) {
        SCOPED_TRACE(format.name);
        const std::string name = fmt::format("a{}", format.extension);
        make(name);
        shot({name, "-o", "again" + name});
        EXPECT_TRUE(bytes_of("again" + name) == bytes_of(name));
        shot({name, "-o", "converted.png"});
        EXPECT_TRUE(bytes_of("converted.png") == bytes_of("direct.png"));
        EXPECT_EQ(read_recipe(scratch.path(name)).options.title, awkward);
        driver.open_lesson("banks");
        driver.session().open_file(scratch.path(name));
        driver.settle();
        EXPECT_EQ(driver.setting("scene"), "disc");
    }
}

TEST_F(FigureFormats, APdfHasItsPrintedSizeAndSearchableTextInEmbeddedFonts) {
    if (!has_tool("pdffonts")) GTEST_SKIP() << "needs poppler-utils";
    shot({"coalescing", "--panel", "main", "--width", "340", "--title", awkward, "-o", "a.pdf"});
    const auto read_with = [&](const std::vector<std::string>& command) {
        const Ran ran = run_command(command, scratch.path());
        EXPECT_EQ(ran.err, "");
        return ran.out;
    };
    EXPECT_THAT(read_with({"pdftotext", "a.pdf", "-"}), HasSubstr(awkward));
    // 8 cm is 226.77 points.
    EXPECT_THAT(read_with({"pdfinfo", "a.pdf"}), AllOf(HasSubstr(" 226.667 x "), HasSubstr(awkward)));
    const std::vector<std::string> fonts = split(trim(read_with({"pdffonts", "a.pdf"})), '\n');
    ASSERT_EQ(fonts.size(), 2U + 3) << "a heading of two lines, then regular, bold and Chinese";
    for (size_t i = 2; i < fonts.size(); ++i)
        EXPECT_THAT(fonts[i], AllOf(HasSubstr("TrueType"), HasSubstr("yes yes yes")));
    EXPECT_LT(bytes_of("a.pdf").size(), 50'000U);
}

TEST_F(FigureFormats, TheStoredSamplesOpen) {
    for (const char* name : {"formats/figure_v1.pdf", "formats/figure_v1.gif"}) {
        const Recipe recipe = read_recipe(test_file(name));
        EXPECT_EQ(recipe.state.settings.changes(), (Assignments{{"padding", "1"}}));
        EXPECT_EQ(recipe.options.caption, "<b> & (存储体) \\");
        EXPECT_EQ(recipe.options.width, 280);
    }
    EXPECT_EQ(read_recipe(test_file("formats/figure_v1.gif")).options.sweep, "bytes=4,8");
}

TEST_F(FigureFormats, ADamagedOrForeignFileIsRefusedWithItsCause) {
    const std::string pdf = read_file(test_file("formats/figure_v1.pdf"), "");
    const std::string gif = read_file(test_file("formats/figure_v1.gif"), "");
    for (const auto& [name, bytes, cause] : std::vector<std::array<std::string, 3>>{
             {"a.pdf", pdf.substr(0, pdf.size() / 2), "it is cut short"},
             {"a.pdf", replaced(pdf, "/Warpglass <FE", "/Warpglass <F?"), "it is damaged"},
             {"a.pdf", replaced(pdf, "/Warpglass <", "/Otherwise <"), "it carries no settings"},
             {"a.pdf", gif, "it is not a PDF file"},
             {"a.gif", gif.substr(0, gif.size() / 2), "it is cut short"},
             {"a.gif", replaced(gif, "!\xFF\x0BWARP", "?\xFF\x0BWARP"), "it is damaged"},
             {"a.gif", replaced(gif, "WARPGLAS", "XMP Data"), "it carries no settings"},
             {"a.gif", pdf, "it is not a GIF image"}}) {
        scratch.write(name, bytes);
        expect_refused({name, "-o", "new.png"}, fmt::format("Cannot open the figure '{}': {}", name, cause));
    }
}

TEST_F(FigureFormats, AFileIsReplacedOnlyByItsOwnKind) {
    for (const auto& [name, other] :
         {std::pair("a.pdf", "%PDF-1.4\n% a paper\n%%EOF\n"), {"a.gif", "notes"}, {"a.csv", "name,mark\n"}}) {
        const std::vector<std::string> words{"quads", "--set", "size=16x16", "--scale", "0.25", "-o", name};
        scratch.write(name, other);
        expect_refused(words, "would be lost");
        EXPECT_EQ(bytes_of(name), other);
        scratch.write(name, "");
        shot(words);
        shot(words);
    }
}

TEST_F(FigureFormats, OptionsThatAFormatCannotFollowAreRefused) {
    expect_refused({"banks", "--replay", "-o", "a.pdf"}, "PNG or GIF only");
    expect_refused({"quads", "--sweep", "view=quads,mip", "-o", "a.csv"}, "PNG or GIF only");
    expect_refused({"banks", "--window", "-o", "a.gif"}, "PNG only");
    expect_refused({"banks", "--window", "--bare", "-o", "a.png"}, "--bare is for a figure");
    expect_refused({"banks", "--present", "--transparent", "-o", "a.png"}, "--transparent is for a figure");
    expect_refused({"banks", "--transparent", "-o", "a.gif"}, "GIF cannot have a clear background");
    expect_refused({"banks", "-o", "a.csv"}, "banks shows no heatmap");
    expect_refused({"banks", "-o", "a"}, ".png, .svg, .pdf or .gif");
    expect_refused({"lecture", "-o", "a.pdf"}, "Give -o a folder");
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST_F(FigureFormats, AClearBackgroundStaysClearAndIsDroppedWhereItCannotBe) {
    shot({"banks", "--bare", "--transparent", "--sweep", "padding=0,1", "-o", "a.png"});
    EXPECT_EQ((read_png(scratch.path("a.png"))[{0, 0}].a), 0);
    shot({"a.png", "-o", "a.gif"});
    EXPECT_FALSE(read_recipe(scratch.path("a.gif")).options.transparent);
}

// A draw that fills the screen shades each pixel once.
TEST_F(FigureFormats, ACsvHasEachPixelsValueAndMeasureHasTheGreatest) {
    const std::string said = shot(
        {"quads", "--set", "scene=screen", "--set", "size=3x2", "--set", "view=fragments", "-o", "a.csv"});
    EXPECT_EQ(bytes_of("a.csv"), "x,y,value\n0,0,1\n1,0,1\n2,0,1\n0,1,1\n1,1,1\n2,1,1\n");
    EXPECT_THAT(said, testing::StartsWith("Fragments on a pixel, for 3 × 2 pixels. Source: modelled on "));

    shot({"quads", "--set", "view=fragments", "-o", "a.csv"});
    double sum = 0;
    double greatest = 0;
    for (const std::string& line : split(trim(bytes_of("a.csv")), '\n')) {
        const double value = parse_number(line.substr(line.rfind(',') + 1)).value_or(0);
        sum += value;
        greatest = std::max(greatest, value);
    }
    const View view = main_view("quads", "model", {{"view", "fragments"}});
    EXPECT_EQ(sum, metric(view, "fragments"));
    EXPECT_GT(greatest, 1);
    EXPECT_EQ(greatest, metric(view, "heatmap_max"));
}

TEST_F(FigureFormats, ABareFigurePrintsACaptionThatNamesItsSource) {
    EXPECT_EQ(shot({"banks", "-o", "a.pdf"}), "");
    EXPECT_THAT(shot({"banks", "--bare", "-o", "a.pdf"}),
                AllOf(HasSubstr("32 passes"), HasSubstr("Source: modelled")));
    scratch.write("t.tour",
                  "Warpglass tour 1\nstep: one\nlesson: banks\nstep: two\nlesson: banks\nset: padding=1\n");
    const std::string out = on_windows ? "out\\" : "out/";
    EXPECT_THAT(split(trim(shot({"t.tour", "--bare", "--format", "pdf", "-o", "out"})), '\n'),
                ElementsAre(AllOf(testing::StartsWith(out + "one.pdf: "), HasSubstr("32 passes")),
                            AllOf(testing::StartsWith(out + "two.pdf: "), HasSubstr("1 pass"))));
    EXPECT_EQ(read_recipe(scratch.path("out/two.pdf")).state.settings.get("padding"), "1");
}

}  // namespace
}  // namespace wg
