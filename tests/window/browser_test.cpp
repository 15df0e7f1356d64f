#include "support/driver.h"

namespace wg {
namespace {

TEST(Browser, OpensWhenALinkInALessonIsClicked) {
    static std::vector<std::string> opened;
    opened.clear();
    Driver driver("grid", "model", "none", {1600, 3000});
    ImGui::GetPlatformIO().Platform_OpenInShellFn = [](ImGuiContext*, const char* address) {
        opened.emplace_back(address);
        return true;
    };
    driver.click("why");
    EXPECT_THAT(opened, IsEmpty());
    driver.click("CUDA Programming Guide");
    EXPECT_THAT(opened, ElementsAre(testing::StartsWith("https://docs.nvidia.com/cuda/")));
    EXPECT_THAT(driver.session().message.text, HasSubstr("in your browser"));
    EXPECT_EQ(driver.session().state().lesson->name, "grid");
}

}  // namespace
}  // namespace wg
