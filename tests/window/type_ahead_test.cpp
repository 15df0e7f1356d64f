#include "window/type_ahead.h"

#include "core/files.h"
#include "support/driver.h"

namespace wg {
namespace {

TEST(Window, AShortcutKeepsItsCtrlIfThatIsReleasedInTheSameFrame) {
    Driver driver("banks", "model", "none");
    driver.click("padding=1");
    TypeAhead type_ahead;
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Ctrl, true);
    type_ahead.start_frame([&] { driver.frame(); });
    io.AddKeyEvent(ImGuiKey_Z, true);
    io.AddKeyEvent(ImGuiMod_Ctrl, false);
    io.AddKeyEvent(ImGuiKey_Z, false);
    for (int i = 0; i < 10; ++i) type_ahead.start_frame([&] { driver.frame(); });
    EXPECT_EQ(driver.setting("padding"), "0");
}

TEST(Window, KeysThatArriveBetweenTwoSlowFramesAllReachTheirFields) {
    const Scratch scratch;
    const WorkingFolder inside(scratch);
    Driver driver("banks", "model", "none");
    ImGuiIO& io = ImGui::GetIO();
    const auto press = [&](ImGuiKey key) {
        for (const bool down : {true, false}) io.AddKeyEvent(key, down);
    };
    io.AddKeyEvent(ImGuiMod_Ctrl, true);
    press(ImGuiKey_N);
    io.AddKeyEvent(ImGuiMod_Ctrl, false);
    io.AddInputCharactersUTF8("One bank");
    press(ImGuiKey_Tab);
    io.AddInputCharactersUTF8("How many?");
    press(ImGuiKey_Tab);
    io.AddInputCharactersUTF8("32: every lane");
    press(ImGuiKey_Enter);
    TypeAhead type_ahead;
    for (int i = 0; i < 40; ++i) type_ahead.start_frame([&] { driver.frame(); });
    const auto tour =
        std::ranges::find_if(std::filesystem::directory_iterator(scratch.path()),
                             [](const auto& entry) { return entry.path().extension() == ".tour"; });
    ASSERT_TRUE(tour != std::default_sentinel);
    EXPECT_THAT(read_file(tour->path(), "tour"),
                AllOf(HasSubstr("caption: One bank\n"), HasSubstr("question: How many?\n"),
                      HasSubstr("answer: 32: every lane\n")));
}

}  // namespace
}  // namespace wg
