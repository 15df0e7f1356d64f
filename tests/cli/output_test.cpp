// Which existing files a command may overwrite.
#include "core/files.h"
#include "core/text.h"
#include "support/support.h"

namespace wg {
namespace {
namespace fs = std::filesystem;

using Words = std::vector<std::string>;

class Output : public testing::Test {
protected:
    Output() { write_tour("week3.tour", 0); }

    void write_tour(const std::string& name, int padding) {
        scratch.write(name, fmt::format("Warpglass tour 1\nstep: a\nlesson: banks\ncompute: none\ncontrols: "
                                        "index\nset: padding={}\n",
                                        padding));
    }

    std::map<std::string, std::string> files() const {
        std::map<std::string, std::string> all;
        for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
            if (entry.is_regular_file()) all[entry.path().string()] = read_file(entry.path(), "file");
        }
        return all;
    }

    void run(const Words& words) const {
        const Ran ran = run_warpglass(words, scratch.path());
        EXPECT_EQ(ran.status, 0) << ran.err;
    }

    // Expects exactly one line of error output, which shows that no step started.
    void expect_refused(const Words& words, const char* cause) const {
        const auto before = files();
        const Ran ran = run_warpglass(words, scratch.path());
        EXPECT_EQ(ran.status, 2) << join(words, " ");
        EXPECT_THAT(ran.err, HasSubstr(cause));
        EXPECT_EQ(std::ranges::count(ran.err, '\n'), 1) << ran.err;
        EXPECT_TRUE(files() == before);
    }

    Scratch scratch;
};

TEST_F(Output, ANamedFileIsReplacedOnlyByItsOwnKindAndNeverIfItIsAnInput) {
    scratch.write("p.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    // On Windows, a symbolic link needs a privilege.
    on_windows ? fs::create_hard_link(scratch.path("p.obj"), scratch.path("link.wgr"))
               : fs::create_symlink("p.obj", scratch.path("link.wgr"));
    expect_refused({"record", "p.obj", "-o", "p.obj"}, "is an input");
    expect_refused({"record", "ids", "--set", "scene=p.obj", "-o", "link.wgr"}, "is an input");
    expect_refused({"record", "ids", "-o", "week3.tour"}, "is not a recording");
    for (int time = 0; time < 2; ++time)
        run({"record", "ids", "--set", "size=8x8", "--compute", "none", "-o", "a.wgr"});
    for (const std::string name : {"a.png", "a.svg"}) {
        const Words words{"shot", "banks", "--compute", "none", "--scale", "0.25", "-o", name};
        scratch.write(name, "<html><svg/></html>");
        expect_refused(words, "would be lost");
        scratch.write(name, "");
        run(words);
        run(words);
        expect_refused({"shot", name, "-o", "./" + name}, "is an input");
    }
}

TEST_F(Output, AHandoutReplacesOnlyItsOwnUneditedFiles) {
    const Words again{"export", "week3.tour", "-o", "out"};
    run(again);
    const fs::path first_figure = fs::directory_iterator(scratch.path("out/figures"))->path();
    for (const fs::path& file : {fs::path(scratch.path("out/index.html")),
                                 fs::path(scratch.path("out/handout.css")), first_figure}) {
        const std::string bytes = read_file(file, "");
        write_file(file, bytes + " ");
        expect_refused(again, "has been edited");
        write_file(file, bytes);
    }
    fs::create_directory(scratch.path("next"));
    write_tour("next/week3.tour", 1);
    expect_refused({"export", "next/week3.tour", "-o", "out"}, "another tour");

    // The tour is edited, and the folder has moved.
    const std::string mine = scratch.write("out/figures/mine.svg", "mine");
    write_tour("week3.tour", 1);
    run(again);
    EXPECT_FALSE(fs::exists(first_figure));
    EXPECT_EQ(read_file(mine, ""), "mine");
    fs::rename(scratch.path("out"), scratch.path("next/site"));
    run({"export", "week3.tour", "-o", "next/site/"});
}

TEST_F(Output, AToursFiguresReplaceOnlyTheirOwnUneditedFiles) {
    const Words again{"shot", "week3.tour", "--scale", "0.25", "-o", "out"};
    fs::create_directory(scratch.path("out"));
    scratch.write("out/a.png", read_file(test_file("formats/figure_v1.png"), ""));
    expect_refused(again, "is not in the list");
    fs::remove(scratch.path("out/a.png"));
    run(again);
    const std::string first = read_file(scratch.path("out/a.png"), "");
    write_tour("week3.tour", 1);
    run(again);
    EXPECT_FALSE(read_file(scratch.path("out/a.png"), "") == first);
    write_tour("week4.tour", 2);
    expect_refused({"shot", "week4.tour", "-o", "out"}, "another tour");
    scratch.write("out/a.png", "retouched");
    expect_refused(again, "has been edited");
}

TEST_F(Output, AFolderThatCannotBeWrittenIsRefusedBeforeTheFirstStep) {
    if (unwritable_folder().empty()) GTEST_SKIP() << why_no_unwritable_folder;
    for (const char* command : {"export", "shot"}) {
        const Ran ran =
            run_warpglass({command, "week3.tour", "-o", unwritable_folder() + "/out/new"}, scratch.path());
        EXPECT_EQ(ran.status, 1);
        EXPECT_THAT(ran.err, testing::StartsWith("warpglass: Cannot write"));
        expect_refused({command, "week3.tour", "-o", "week3.tour"}, "is a file");
    }
}

}  // namespace
}  // namespace wg
