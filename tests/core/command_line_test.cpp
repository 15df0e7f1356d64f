#include "core/command_line.h"

#include "support/support.h"

namespace wg {
namespace {

std::string for_windows(const std::vector<std::string>& words) {
    return command_line(words, Shell::windows);
}

// The expected text follows PowerShell's about_Quoting_Rules and about_Parsing, and the help of cmd.
TEST(CommandLine, ForWindowsItUsesDoubleQuotes) {
    EXPECT_EQ(for_windows({"warpglass", "--set", R"(scene=C:\models\a.glb)"}),
              R"(warpglass --set scene=C:\models\a.glb)");
    EXPECT_EQ(for_windows({"it's a & b | c!", "1,2", "@a", "--at=-1.5", "50% (存储体)", "{U+0041}"}),
              R"x("it's a & b | c!" "1,2" "@a" "--at=-1.5" "50% (存储体)" "{U+0041}")x");
}

TEST(CommandLine, WhatWindowsShellsWouldActOnIsWrittenAsACode) {
    EXPECT_EQ(for_windows({"\"$(a)\" `b` “c”"}),
              R"("{U+0022}{U+0024}(a){U+0022} {U+0060}b{U+0060} {U+201C}c{U+201D}" --escaped)");
    EXPECT_EQ(for_windows({"%PA", "TH%"}), R"("{U+0025}PA" "TH{U+0025}" --escaped)");
    EXPECT_EQ(for_windows({R"(a\b \)", "{U+0041}"}), R"("a\b {U+005C}" "{U+007B}U+0041}" --escaped)");
    EXPECT_EQ(command_line({R"(a\b!)"}, Shell::any), R"("a{U+005C}b{U+0021}" --escaped)");
}

TEST(CommandLine, CodesAreReadOnlyWithTheFlag) {
    EXPECT_THAT(without_escapes({"{U+0041}"}), ElementsAre("{U+0041}"));
    EXPECT_THAT(without_escapes({"{U+201C}{U+007B}U+0041}", "{U+41}{U+0000}{U+D800}{U+0041", "--escaped"}),
                ElementsAre("“{U+0041}", "{U+41}{U+0000}{U+D800}{U+0041", "--escaped"));
}

TEST(CommandLine, ThisSystemsShellHandsOverExactlyTheWords) {
    const std::string text = R"(it's "a" $HOME %PATH% `id` & echo ^! > x, (存储体) \)";
    for (const Shell shell : {own_shell, Shell::any}) {
        const Ran ran = run_pasted(command_line({"warpglass", "measure", text}, shell));
        EXPECT_THAT(ran.err, HasSubstr("Cannot open '" + text + "'."));
    }
}

}  // namespace
}  // namespace wg
