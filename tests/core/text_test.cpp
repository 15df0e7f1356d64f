#include "core/text.h"
#include "core/terminal.h"
#include "core/unicode.h"
#include "support/support.h"

namespace wg {
namespace {

TEST(Text, NumbersAreReadWholeOrNotAtAll) {
    EXPECT_EQ(parse_number(" +1.5e1 "), 15);
    for (const char* bad : {"", "1,5", "1.5x", "+-5", "nan", "inf", "1e999"})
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
    if (on_windows) GTEST_SKIP() << "It needs a POSIX shell.";
    for (const char* word : {"plain", "two words", "it's", "$(date) `id` \"x\" *", "", "a\nb"}) {
        EXPECT_EQ(run_command({"printf", "%s", word}).out, word);
    }
}

TEST(Text, EditorsMarksAreUndone) {
    using namespace std::string_literals;
    EXPECT_EQ(normalized_text("\xEF\xBB\xBFv 1\r\nv 2\rv 3"), "v 1\nv 2\nv 3\n");
    EXPECT_EQ(normalized_text("\xFF\xFEv\0\xE9\0\xAC\x20\x3D\xD8\x00\xDE"s), "vé€😀\n");
    EXPECT_EQ(normalized_text("\xFE\xFF\0v"s), "v\n");
    EXPECT_THAT(error_of([] { normalized_text("\xFF\xFE\x00\xDCv\0"s); }), HasSubstr("damaged"));
}

TEST(Text, IsSavedAsItsFileWas) {
    using namespace std::string_literals;
    EXPECT_EQ(saved_like("a\n", "é\n"), "é\n");
    EXPECT_EQ(saved_like("\xEF\xBB\xBF\r\n", "é\n"), "\xEF\xBB\xBFé\r\n");
    EXPECT_EQ(saved_like("\xFE\xFF\0\r\0\n"s, "😀\n"), "\xFE\xFF\xD8\x3D\xDE\x00\0\r\0\n"s);
    // In UTF-16, one byte of U+4E0D equals a carriage return.
    EXPECT_EQ(saved_like("\xFF\xFE\x0D\x4E"s, "v\n"), "\xFF\xFEv\0\n\0"s);
}

TEST(Text, NoControlCodeReachesTheTerminal) {
    EXPECT_EQ(terminal_text("é\t\x1B[2J\r\xC2\x9B\x9B\n"), "é\t\\u001b[2J\\u000d\\u009b\uFFFD\n");
}

}  // namespace
}  // namespace wg
