// Faults that need a POSIX shell or its limits.
#include <sys/resource.h>

#include <csignal>

#include "backends/worker/worker_device.h"
#include "core/files.h"
#include "core/text.h"
#include "documents/progress.h"
#include "documents/tour_edits.h"
#include "platform/system.h"
#include "support/driver.h"

namespace wg {
namespace {
namespace fs = std::filesystem;

TEST(Faults, AWorkerThatCannotStartAgainLosesTheDevice) {
    const Scratch scratch;
    WorkerDevice device(shell_command(fmt::format("mkdir {} 2>/dev/null && exec {} worker vulkan",
                                                  shell_word(scratch.path("once")),
                                                  shell_word(warpglass_program().string()))),
                        [](const std::string&) {});
    kill(child_processes().at(0), SIGKILL);
    EXPECT_THAT(error_of<DeviceLost>([&] { device.run({}, {}); }), HasSubstr("could not be opened again"));
}

// While this object exists, this process and its children cannot grow a file past a few bytes.
class FullDisk {
public:
    FullDisk() {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit little{8, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &little);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit before_{};
};

std::map<std::string, std::string> files_in(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files[entry.path().string()] = read_file(entry.path(), "file");
    }
    return files;
}

TEST(Faults, AFullDiskLeavesEverySavedFileAsItWas) {
    const Scratch scratch;
    const WorkingFolder inside(scratch);
    Driver driver("banks", "model", "recorded");
    const Step step{.name = "first", .state = driver.session().state()};
    add_step("a.tour", step);
    write_preferences(preferences_file(), {});
    add_progress(progress_file(), {{"banks/a"}});
    EditedFile source(scratch.write("a.glsl", "// mine"));
    source.change("// mine, with more in it");
    const std::vector<std::vector<std::string>> commands{{"shot", "banks", "-o", "a.png"},
                                                         {"shot", "banks", "-o", "a.svg"},
                                                         {"export", "a.tour", "-o", "handout"}};
    for (const auto& words : commands) ASSERT_EQ(run_warpglass(words).status, 0);
    const auto before = files_in(scratch.path());

    std::vector<std::string> errors;
    {
        const FullDisk full;
        errors = {error_of<Error>([&] { add_step("a.tour", {.name = "second", .state = step.state}); }),
                  error_of<Error>([&] { write_preferences(preferences_file(), {ThemeKind::light}); }),
                  error_of<Error>([&] { add_progress(progress_file(), {{"banks/b"}}); }),
                  error_of<Error>([&] { source.save(); })};
        driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
        errors.push_back(driver.session().message.text);
    }
    for (std::vector<std::string> words : commands) {
        words.insert(
            words.begin(),
            {"sh", "-c", R"(trap '' XFSZ; ulimit -f 1; exec "$0" "$@" --theme light --graphics model)",
             warpglass_program().string()});
        const Ran ran = run_command(words);
        EXPECT_EQ(ran.status, 1);
        errors.push_back(ran.err);
    }
    EXPECT_THAT(errors, testing::Each(AllOf(HasSubstr("Cannot write"), HasSubstr("File too large"))));
    EXPECT_TRUE(files_in(scratch.path()) == before);
    EXPECT_THAT(error_of<Error>([] { write_file("/dev/full", "a"); }), HasSubstr("No space left"));
}

}  // namespace
}  // namespace wg
