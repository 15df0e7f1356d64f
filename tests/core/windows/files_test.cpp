#include "core/files.h"

#include "core/lookup.h"
#include "core/paths.h"
#include "core/windows/file_calls.h"
#include "documents/named_files.h"
#include "support/support.h"

namespace wg {
namespace {

// Only the text of these paths is used. No server is contacted.
TEST(WindowsFiles, APathKeepsItsServer) {
    EXPECT_EQ(normal_path(R"(\\uni\home\a\..\b.obj)").string(), R"(\\uni\home\b.obj)");
    EXPECT_EQ(normal_path("//uni/home/../../b.obj").string(), R"(\\uni\home\b.obj)");
    EXPECT_EQ(full_path(R"(\\uni\home\b.obj)").string(), R"(\\uni\home\b.obj)");
    EXPECT_EQ(path_from(R"(C:\tours)", R"(\\uni\home\b.obj)").string(), R"(\\uni\home\b.obj)");
    EXPECT_EQ(path_from(R"(\\uni\home)", "b.obj").string(), R"(\\uni\home\b.obj)");
    EXPECT_EQ(server_of("//UNI/home"), "uni");
    for (const char* local : {R"(C:\a)", R"(\a\b)", "a/b", R"(\\\a)"})
        EXPECT_EQ(server_of(local), "") << local;
}

TEST(WindowsFiles, ADocumentMayNameOnlyItsOwnServer) {
    const Scratch scratch;
    EXPECT_FALSE(is_on_another_server(R"(\\UNI\models\a.obj)", R"(\\uni\home)"));
    for (const char* name : {R"(\\uni\home\a.obj)", "//uni/home/a.obj", R"(\\?\UNC\uni\home\a.obj)",
                             R"(\??\UNC\uni\home\a.obj)"}) {
        ASSERT_TRUE(is_on_another_server(name, scratch.path())) << name;
        std::vector<std::string> guesses;
        EXPECT_EQ((NamedFiles{scratch.path(), Search::all_files}.path_of(name, guesses)),
                  scratch.path("a.obj"));
        EXPECT_THAT(guesses, ElementsAre(HasSubstr("on another computer")));
    }
}

TEST(WindowsFiles, TheCaseOfANameMakesNoDifference) {
    const Scratch scratch;
    const std::string file = scratch.write("Mine.glsl", "");
    std::string typed = file;
    typed[0] ^= 'a' ^ 'A';
    EXPECT_TRUE(is_same_file(file, scratch.path("MINE.GLSL")));
    EXPECT_FALSE(is_same_file(file, scratch.write("other.glsl", "")));
    EXPECT_EQ(identifying_path(typed), identifying_path(file));
    EXPECT_EQ(relative_name(typed, scratch.path()), "Mine.glsl");
}

TEST(WindowsFiles, AForbiddenNameIsRefusedAndNulDiscards) {
    const Scratch scratch;
    for (const char* name : {"fig:1.png", "con.png", "a.png."})
        EXPECT_THAT(error_of([&] { write_file(scratch.path(name), "x"); }), HasSubstr("Windows")) << name;
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
    EXPECT_EQ(error_of<Error>([] { write_file("NUL", "x"); }), "(no error)");
}

TEST(WindowsFiles, AFileThatAnotherProgramHoldsIsLeftAloneAndSaidToBeOpen) {
    const Scratch scratch;
    const std::string file = scratch.write("a.pdf", "old");
    {
        const FileHandle viewer = open_handle(file, GENERIC_READ, FILE_SHARE_READ, OPEN_EXISTING);
        EXPECT_THAT(error_of<Error>([&] { write_file(file, "new"); }),
                    HasSubstr("another program has it open"));
        EXPECT_EQ(read_file(file, ""), "old");
    }
    const FileHandle editor = open_handle(file, GENERIC_WRITE, 0, OPEN_EXISTING);
    EXPECT_THAT(error_of([&] { read_file(file, ""); }), HasSubstr("another program has it open"));
    EXPECT_EQ(WatchedFile(file).bytes, 3U);
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch.path())), 1);
}

TEST(WindowsFiles, AFileCanBeReadWhileAnEditorReplacesIt) {
    const Scratch scratch;
    const std::string file = scratch.write("a.glsl", "old");
    const FileHandle editor = open_handle(file, GENERIC_WRITE | DELETE, share_everything, OPEN_EXISTING);
    EXPECT_EQ(read_file(file, ""), "old");
}

TEST(WindowsFiles, ABusyCallIsRepeated) {
    int calls = 0;
    const auto failing_twice = [&](DWORD error) {
        calls = 0;
        return succeeds_soon([&] {
            SetLastError(error);
            return ++calls > 2;
        });
    };
    EXPECT_TRUE(failing_twice(ERROR_SHARING_VIOLATION));
    EXPECT_FALSE(failing_twice(ERROR_DISK_FULL));
    EXPECT_EQ(calls, 1);
}

}  // namespace
}  // namespace wg
