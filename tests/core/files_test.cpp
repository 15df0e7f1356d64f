#include <thread>

#include "core/files.h"
#include "core/new_file.h"
#include "support/basics.h"
#include "support/scratch.h"

namespace wg {
namespace {

TEST(Files, AFailedWriteNamesItsCauseAndLeavesNothingBehind) {
    const Scratch scratch;
    EXPECT_THAT(error_of([&] { write_file(scratch.path("no/such.png"), "x"); }), HasSubstr("does not exist"));
    EXPECT_THAT(error_of([&] { write_file(scratch.path(), "x"); }), HasSubstr("is a folder"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST(Files, AReadOnlyFileStaysAndAnUnwritableFolderFailsEarly) {
    const Scratch scratch;
    const std::string file = scratch.write("a.svg", "mine");
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    EXPECT_THAT(error_of<Error>([&] { write_file(file, "x"); }), HasSubstr("read-only"));
    EXPECT_EQ(read_file(file, ""), "mine");
    if (const std::string folder = unwritable_folder(); !folder.empty()) {
        EXPECT_THAT(error_of<Error>([&] { require_writable(folder + "/a.wgr"); }), HasSubstr("Cannot write"));
    }
    require_writable(scratch.path("b.wgr"));
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch.path())), 1);
}

TEST(Files, AReplacedFileKeepsItsSymbolicLinksPermissionsAndOwner) {
    if (on_windows) GTEST_SKIP() << "It needs POSIX's owners, modes and symbolic links.";
    namespace fs = std::filesystem;
    const Scratch scratch;
    const std::string file = scratch.write("a", "old");
    const auto owner_and_mode = [&] { return run_command({"stat", "-c", "%u %g %a", file}).out; };
    run_command({"chown", "1234:1234", file});  // succeeds only as root
    fs::permissions(file, fs::perms::owner_all | fs::perms::group_read);
    const std::string before = owner_and_mode();
    fs::create_symlink("a", scratch.path("soft"));
    write_file(scratch.path("soft"), "through a link");
    EXPECT_EQ(read_file(file, ""), "through a link");
    EXPECT_EQ(owner_and_mode(), before);
    EXPECT_EQ(std::ranges::distance(fs::directory_iterator(scratch.path())), 2);
}

TEST(Files, AReplacedFileKeepsItsHardLinks) {
    namespace fs = std::filesystem;
    const Scratch scratch;
    const std::string file = scratch.write("a", "the old text");
    fs::create_hard_link(file, scratch.path("hard"));
    for (const char* text : {"short", "a good deal longer than before"}) {
        write_file(file, text);
        EXPECT_EQ(read_file(scratch.path("hard"), ""), text);
    }
    EXPECT_EQ(std::ranges::distance(fs::directory_iterator(scratch.path())), 2);
}

TEST(Files, NewFilesWrittenAtOnceAllSurvive) {
    const Scratch scratch;
    if (!on_windows) std::filesystem::create_symlink("nowhere", scratch.path("a.txt"));
    std::array<std::filesystem::path, 8> names;
    {
        std::vector<std::jthread> writers;
        writers.reserve(names.size());
        for (size_t i = 0; i < names.size(); ++i)
            writers.emplace_back(
                [&, i] { names[i] = write_new_file(scratch.path("a.txt"), std::to_string(i)); });
    }
    for (size_t i = 0; i < names.size(); ++i) EXPECT_EQ(read_file(names[i], ""), std::to_string(i));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("nowhere")));
}

}  // namespace
}  // namespace wg
