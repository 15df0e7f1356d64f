#include "core/paths.h"

#include "core/files.h"
#include "core/lookup.h"
#include "platform/system.h"
#include "support/basics.h"
#include "support/scratch.h"

namespace wg {
namespace {

// The rules are those of Microsoft's "Naming Files, Paths, and Namespaces".
TEST(Paths, WindowsForbidsSomeNames) {
    for (const char* name : {"a.png", "存储体 1.png", ".hidden", "..", "console.png", "com10", "my aux.png"})
        EXPECT_EQ(windows_name_fault(name), "") << name;
    for (const auto& [name, cause] : {std::pair("fig: 1.png", "':'"),
                                      {"why?.png", "'?'"},
                                      {"a\tb", "control character"},
                                      {"CON", "device"},
                                      {"aux.png", "device"},
                                      {"Nul .tar.gz", "device"},
                                      {"LPT1.svg", "device"},
                                      {"com².svg", "device"},
                                      {"week 3.", "at the end"},
                                      {"week 3 ", "at the end"}}) {
        EXPECT_THAT(windows_name_fault(name), HasSubstr(cause));
        EXPECT_EQ(windows_name_fault(allowed_file_name(name)).empty(), on_windows) << name;
    }
}

TEST(Paths, AStoredNameHasForwardSlashes) {
    const Scratch scratch;
    std::filesystem::create_directories(scratch.path("第 3 周/models"));
    const std::string model = scratch.write("第 3 周/models/a.obj", "");
    EXPECT_EQ(relative_name(model, scratch.path("第 3 周")), "models/a.obj");
    EXPECT_EQ(relative_name(model, scratch.path("figures/not yet")), "../../第 3 周/models/a.obj");
    const WorkingFolder inside(scratch);
    EXPECT_EQ(relative_name(model, ""), "第 3 周/models/a.obj");
}

TEST(Paths, ATildeIsTheHomeFolder) {
    EXPECT_EQ(typed_path("~/a.png"), home_folder() / "a.png");
    EXPECT_EQ(typed_path("~\\a.png") == home_folder() / "a.png", on_windows);
}

TEST(Paths, SavesWithinASecondAreToldApart) {
    const Scratch scratch;
    const std::string file = scratch.write("a.glsl", "1");
    EXPECT_EQ(WatchedFile(file), WatchedFile(file));
    // With whole seconds, no later time would be less than a second later.
    bool is_told_apart = false;
    for (int saves = 0; saves < 200 && !is_told_apart; ++saves) {
        const WatchedFile before(file);
        scratch.write("a.glsl", "2");
        const auto later = WatchedFile(file).saved - before.saved;
        is_told_apart = later.count() > 0 && later < std::chrono::seconds(1);
    }
    EXPECT_TRUE(is_told_apart);
    EXPECT_LT(std::chrono::abs(WatchedFile(file).saved - std::filesystem::last_write_time(file)),
              std::chrono::seconds(2));
    EXPECT_EQ(stamp_of(file).bytes, 1U);
}

TEST(Paths, EveryByteIsReadBack) {
    const Scratch scratch;
    const std::string bytes("a\r\nb\n\x1A\0\xFF", 8);
    EXPECT_EQ(read_file(scratch.write("存储体 😀.bin", bytes), ""), bytes);
}

}  // namespace
}  // namespace wg
