// Poppler's tools read the files.
#include "view/pdf.h"

#include "core/text.h"
#include "core/unicode.h"
#include "support/patterns.h"
#include "support/support.h"
#include "ui/kit/font_files.h"
#include "view/png_file.h"

namespace wg {
namespace {

class PdfFile : public testing::Test {
protected:
    void SetUp() override {
        if (!has_tool("pdftocairo")) GTEST_SKIP() << "needs poppler-utils";
    }

    std::string read_with(const std::vector<std::string>& command) {
        scratch.write("a.pdf", pdf.document(page, ""));
        const Ran ran = run_command(command, scratch.path());
        EXPECT_EQ(ran.err, "");
        return ran.out;
    }

    // At 108 dots per inch, a dot is one of the figure's pixels.
    Image rendered() {
        read_with({"pdftocairo", "-png", "-transp", "-singlefile", "-r", "108", "a.pdf", "a"});
        return read_png(scratch.path("a.png"));
    }

    static constexpr Color red = rgb(0xFF0000);
    static constexpr Color blue = rgb(0x0000FF);
    static constexpr Color white = rgb(0xFFFFFF);
    static constexpr Color clear{0, 0, 0, 0};
    Scratch scratch;
    Pdf pdf{[](const VectorFont& font) { return font_files(font.is_code ? Face::code : Face::regular); }};
    VectorPage page{{300, 150}, 1, white};
};

TEST_F(PdfFile, ShapesHaveTheirPlacesColorsAndOpacity) {
    pdf.rectangle({10, 10, 40, 40}, red, 0);
    pdf.rectangle({30, 30, 40, 40}, {0, 0, 255, 51}, 0);
    pdf.begin_clip({100, 10, 20, 20});
    pdf.rectangle({100, 10, 40, 40}, blue, 0);
    pdf.end_clip();
    pdf.rectangle({150, 10, 40, 40}, blue, 12);
    pdf.circle({30, 110}, 20, red, blue, 6);
    pdf.line({100, 100}, {140, 140}, red, 6);
    pdf.outline({200, 100, 40, 40}, blue, 0, 5);
    const Image image = rendered();
    for (const auto& [at, color] : std::vector<std::pair<Pixel, Color>>{{{15, 15}, red},
                                                                        {{40, 40}, rgb(0xCC0033)},
                                                                        {{60, 60}, rgb(0xCCCCFF)},
                                                                        {{110, 20}, blue},
                                                                        {{130, 20}, white},
                                                                        {{151, 11}, white},
                                                                        {{170, 45}, blue},
                                                                        {{30, 110}, red},
                                                                        {{50, 110}, blue},
                                                                        {{11, 91}, white},
                                                                        {{120, 120}, red},
                                                                        {{135, 105}, white},
                                                                        {{200, 120}, blue},
                                                                        {{220, 120}, white}})
        EXPECT_EQ(image[at], color) << at.x << ", " << at.y;
}

TEST_F(PdfFile, AnImageIsUprightAndSharpAndAClearPageShowsThroughIt) {
    Image small({2, 2}, red);
    small[{1, 0}] = blue;
    small[{0, 1}] = clear;
    pdf.image({0, 0, 100, 100}, small);
    pdf.ramp({100, 120, 200, 20}, {red, white, blue});
    page.background = clear;
    const Image image = rendered();
    EXPECT_EQ((image[{48, 48}]), red);
    EXPECT_EQ((image[{52, 48}]), blue);
    EXPECT_EQ((image[{48, 52}].a), 0);
    EXPECT_EQ((image[{200, 50}].a), 0);
    EXPECT_NEAR((image[{150, 130}].g), 128, 4);
    EXPECT_NEAR((image[{275, 130}].r), 64, 4);
}

// Source Code Pro's characters are 0.6 em wide.
TEST_F(PdfFile, TextIsAlignedAndHasItsSize) {
    pdf.text({270, 60}, 4 * 0.6F * 30, "warp", {.size = 30, .is_code = true}, red, Align::right);
    EXPECT_THAT(read_with({"pdftotext", "-bbox", "a.pdf", "-"}),
                HasPattern(R"(xMin="13(2\.00|1\.99).*xMax="1(80\.00|79\.99).*>warp<)"));
}

TEST_F(PdfFile, MoreCharactersThanFitInOneBlockOfItsUnicodeMapCanBeCopied) {
    std::string text;
    for (char32_t code = U'一'; code < U'一' + 250; ++code) append_utf8(text, code);
    pdf.text({10, 60}, 0, text, {.size = 1}, red, Align::left);
    EXPECT_EQ(split(read_with({"pdftotext", "a.pdf", "-"}), '\n').at(0), text);
}

TEST(PdfNote, ItSurvivesAndAPageCannotBeTooLarge) {
    Pdf pdf{[](const VectorFont&) { return font_files(Face::regular); }};
    VectorPage page{{300, 150}, 1, rgb(0xFFFFFF)};
    const std::string note = "title: (a\\b) <c> 存储体 😀\nendobj /Info 1 0 R\n";
    EXPECT_EQ(note_in_pdf(pdf.document(page, note)), note);
    EXPECT_EQ(note_in_pdf(pdf.document(page, "a\xFF")), "a\uFFFD");
    EXPECT_EQ(note_in_pdf(pdf.document(page, "")), std::nullopt);
    page.scale = 100;
    EXPECT_THAT(error_of([&] { pdf.document(page, ""); }), HasSubstr("20000 × 10000 points"));
}

}  // namespace
}  // namespace wg
