// Tests what the screen does with the answers of the system's dialog for files.
#include "ui/dialogs/system_dialog.h"

#include "core/files.h"
#include "support/driver.h"
#include "view/png_file.h"

namespace wg {
namespace {

class SystemDialog : public testing::Test {
protected:
    std::string contents(const std::string& name) const { return read_file(scratch.path(name), "file"); }
    bool is_on_screen(const std::string& id) { return driver.log().items.contains(id); }

    Scratch scratch;
    WorkingFolder inside{scratch};
    std::optional<std::filesystem::path> answer;
    std::vector<FileQuestion> asked;
    std::shared_ptr<void> dialog = use_system_dialog([this](const FileQuestion& question) {
        asked.push_back(question);
        return answer;
    });
    Driver driver{"banks"};
};

TEST_F(SystemDialog, OpensTheChosenFileAndOffersEveryKind) {
    driver.press(ImGuiMod_Ctrl | ImGuiKey_O);
    EXPECT_FALSE(is_on_screen("picker/path"));
    EXPECT_EQ(driver.session().state().lesson->name, "banks");
    answer = scratch.write("三角 形.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_O);
    EXPECT_EQ(driver.session().state().lesson->name, "ids");
    ASSERT_EQ(asked.size(), 2);
    const std::vector<std::string>& offered = asked[0].kinds.front().extensions;
    EXPECT_THAT(offered,
                testing::IsSupersetOf({".tour", ".exercises", ".cu", ".glsl", ".glb", ".pdf", ".wgr"}));
    for (const std::string& extension : offered) EXPECT_TRUE(is_document_file("a" + extension)) << extension;
}

TEST_F(SystemDialog, AQuickSaveReplacesOnlyTheFileThatTheDialogAskedAbout) {
    driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("warpglass-banks.png")));
    ASSERT_EQ(asked.size(), 1);
    EXPECT_EQ(asked[0].purpose, FilePurpose::save);
    EXPECT_EQ(asked[0].suggested, "warpglass-banks.png");

    answer = scratch.write("old.png", "old");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
    EXPECT_TRUE(contents("old.png").starts_with(png_signature));

    scratch.write("week.2.png", "kept");
    answer = scratch.path("week.2");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
    EXPECT_EQ(contents("week.2.png"), "kept");
    EXPECT_TRUE(contents("week.2-2.png").starts_with(png_signature));
}

TEST_F(SystemDialog, TheSaveDialogTakesItsFormatFromTheNameAndAsksOnce) {
    driver.ui().open(Dialog::save);
    driver.settle();
    EXPECT_FALSE(is_on_screen("save/file"));
    driver.click("save/save");
    EXPECT_TRUE(is_on_screen("save/save")) << "Cancel leaves the dialog open";

    // The system has not seen this name, so Warpglass asks.
    scratch.write("week.2.png", "kept");
    answer = scratch.path("week.2");
    driver.click("save/save");
    EXPECT_TRUE(is_on_screen("save/replace"));
    EXPECT_EQ(contents("week.2.png"), "kept");

    answer = scratch.write("old.svg", "old");
    driver.click("save/save");
    EXPECT_THAT(contents("old.svg"), HasSubstr("<svg"));
    EXPECT_FALSE(is_on_screen("save/save"));
}

TEST_F(SystemDialog, StepsAreAddedToTheChosenTour) {
    answer = scratch.path("week 3.tour");
    for (int i = 0; i < 2; ++i) {
        driver.press(ImGuiMod_Ctrl | ImGuiKey_N);
        driver.click("new_step/browse_tour");
        driver.click("new_step/add");
    }
    EXPECT_EQ(read_tour(answer->string()).steps.size(), 2);
    EXPECT_EQ(asked.at(1).purpose, FilePurpose::add_to);
}

}  // namespace
}  // namespace wg
