#include "documents/kernel_task.h"

#include "core/files.h"
#include "core/text.h"
#include "documents/exercise_file.h"
#include "instrument/cuda_tools.h"
#include "support/apis.h"
#include "support/driver.h"
#include "support/fake_kernels.h"
#include "support/patterns.h"

namespace wg {
namespace {

namespace fs = std::filesystem;

class KernelExercise : public testing::Test {
protected:
    KernelExercise() { fs::copy(test_file("formats/exercises_with_kernels"), scratch.path("set")); }

    void SetUp() override {
        if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    }

    std::string file() const { return scratch.path("set/week3.exercises"); }
    static std::string copy() { return (work_folder() / "week3/twice.cu").string(); }
    std::string right() const { return read_file(scratch.path("set/twice_reference.cu"), "kernel"); }

    void open(Driver& driver) const {
        driver.session().open_file(file());
        driver.settle();
        driver.press(ImGuiKey_End);
    }

    std::string submit(const std::string& name, const std::string& text) const {
        fs::create_directories(fs::path(scratch.path("in/" + name)).parent_path());
        return scratch.write("in/" + name, text);
    }

    std::vector<std::string> rows() const {
        const Ran ran = run_warpglass({"exercises", file(), "--submissions", scratch.path("in")});
        EXPECT_EQ(ran.status, 0) << ran.err;
        return split(trim(ran.out), '\n');
    }

    Scratch scratch;
    WorkingFolder folder{scratch};
};

TEST_F(KernelExercise, IsSolvedInTheEditorAndTheCopyIsNeverLost) {
    Driver driver("banks", "model", "recorded", {1280, 720});
    const auto screen = [&] { return replaced(driver.text(), "\n", " "); };
    const auto save = [&](const std::string& text) {
        driver.click("editor");
        driver.press(ImGuiMod_Ctrl | ImGuiKey_A);
        ImGui::SetClipboardText(text.c_str());
        driver.press(ImGuiMod_Ctrl | ImGuiKey_V);
        driver.click("exercise/save");
        driver.expect_tidy();
    };
    const std::string start = read_file(scratch.path("set/twice.cu"), "kernel");
    open(driver);
    EXPECT_THAT(screen(), HasSubstr("Not met: Test 1 of 2 (n=100) has an access out of bounds at line 4"));
    driver.click("exercise/edit");
    save(replaced(right(), "2 *", "2 * oops *"));
    EXPECT_THAT(screen(), HasSubstr("The file does not compile: twice.cu:3:"));
    // The stepper shows the test that fails.
    save(replaced(right(), "i < n", "i < 100"));
    EXPECT_THAT(screen(), HasSubstr("Test 2 of 2 (n=77) has an access out of bounds"));
    EXPECT_EQ(driver.setting("block"), "64");
    save(right());
    EXPECT_THAT(screen(), HasSubstr("Solved."));

    driver.click("exercise/next");
    EXPECT_EQ(driver.session().state().lesson->name, "banks");
    open(driver);
    EXPECT_EQ(read_file(copy(), "copy"), right());
    driver.click("exercise/again");
    EXPECT_THAT(read_file(copy(), "copy"), testing::EndsWith(start));
    EXPECT_EQ(read_file(work_folder() / "week3/earlier/twice.cu", "copy"), right());
    EXPECT_THAT(screen(), HasSubstr("Not met"));
    EXPECT_EQ(read_file(scratch.path("set/twice.cu"), "kernel"), start);
}

// A CUDA device that counts the launches of users' kernels.
struct CountingBackends : Backends {
    struct Card : KernelDevice {
        explicit Card(std::atomic<int>& counted) : launches(counted) {}
        DeviceInfo info() const override {
            return {.provenance = {Source::measured, "Card"}, .language = Language::cuda, .architecture = 90};
        }
        KernelResult run(const ComputeRequest& request, const KernelHints& /*hints*/) override {
            launches += std::holds_alternative<UserKernelRequest>(request) ? 1 : 0;
            throw DeviceError("This card only counts.");
        }
        std::atomic<int>& launches;
    };

    std::unique_ptr<KernelDevice> open_kernels(const DeviceName& /*name*/, const Reporter& /*report*/,
                                               const std::stop_token& /*stop*/) override {
        return std::make_unique<Card>(launches);
    }
    CudaTools* cuda_tools() override { return local->cuda_tools(); }

    BackendsPtr local = local_backends();
    std::atomic<int> launches = 0;
};

TEST_F(KernelExercise, NeverReachesAGpu) {
    const auto backends = std::make_shared<CountingBackends>();
    const DeviceChoice cuda{parse_graphics("model"), parse_compute("cuda")};
    Document document = open_document(opening_state(*find_lesson("banks")), file());
    document.state = with_devices(document.tour->steps.at(document.step = 1).state, cuda);
    Session session(document, backends, {cuda});
    // Even a copy with no mistake, and without its first line.
    const std::string mark = split(read_file(copy(), "copy"), '\n').front() + "\n";
    write_file(copy(), right());
    session.perform({.compute = "cuda"});
    session.wait();
    EXPECT_TRUE(session.checker().verdict().is_solved());
    EXPECT_EQ(backends->launches, 0);

    session.open_file(copy());
    session.perform({.compute = "cuda"});
    session.wait();
    EXPECT_THAT(words_of(*session.panel().view), HasSubstr("belongs to an exercise"));

    // Elsewhere only its first line keeps it off the GPU.
    for (const std::string& first_line : {mark, std::string()}) {
        session.open_file(scratch.write(first_line.empty() ? "own.cu" : "copy.cu", first_line + right()));
        session.perform({.compute = "cuda"});
        session.wait();
        EXPECT_EQ(backends->launches > 0, first_line.empty());
    }
}

TEST_F(KernelExercise, EverySubmissionGetsARow) {
    const std::string body = "if (i < n) out[i] = 2 * in[i];";
    const auto with_body = [&](const std::string& other) { return replaced(right(), body, other); };
    submit("ada/twice.cu", right());
    submit("bob/twice.cu", with_body(""));
    submit("cy/twice.cu", with_body("if (i < n) out[i] = 2 * i;"));
    submit("dee/twice.cu", with_body("while (((volatile float*)out)[0] < 1) {}"));
    submit("eve/twice.cu", with_body("out[i] = ;"));
    submit("fay/report.pdf", "%PDF");
    submit("gus/twice.cu", with_body("if (i == 0) for (; i < n; ++i) out[i] = 2 * in[i];"));
    submit("hal/twice.cu", replaced(right(), "int n", "long n"));
    submit("ida/twice.cu", replaced(right(), "twice", "doubled"));
    submit("jo/twice.cu", std::string("PK\3\4\0\0", 6));
    submit("kim/old/twice.cu", right());
    submit("kim/new/twice.cu", right());
    // Its main would leave a file behind.
    submit("lee/twice.cu", "#include <cstdio>\n" + right() + "int main() { fclose(fopen(\"" +
                               scratch.path("ran") + "\", \"w\")); }\n");
    submit("lee/twice.cu.launch", "not a launch file");
    using testing::StartsWith;
    EXPECT_THAT(
        rows(),
        ElementsAre(
            "student,exercise,verdict,reason,file", StartsWith("ada,twice,solved,"),
            StartsWith(
                "bob,twice,wrong output,\"In test 1 of 2 (n=100), out[1] is 0 but should be 2, and 98 more"),
            StartsWith("cy,twice,wrong output,\"In test 2 of 2"),
            HasPattern("^dee,twice,mistake,.*an endless loop at line 3"),
            HasPattern("^eve,twice,does not compile,.*twice.cu:3: expected an expression"),
            HasPattern("^fay,twice,missing,.*fay/report.pdf.,$"),
            HasPattern("^gus,twice,goal not met,.*200 sectors of global memory, but the goal is at most 26"),
            HasPattern("^hal,twice,does not compile,.*must keep its parameters"),
            HasPattern("^ida,twice,does not compile,.*no __global__ function named twice"),
            HasPattern("^jo,twice,does not compile,.*is not text"),
            HasPattern("^kim,twice,not checked,.*kim/new/twice.cu, kim/old/twice.cu"),
            StartsWith("lee,twice,solved,")));
    EXPECT_FALSE(fs::exists(scratch.path("ran")));
}

TEST_F(KernelExercise, NamesStayTextAndOddlySavedFilesAreRead) {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : replaced(right(), "\n", "\r\n")) utf16 += {letter, '\0'};
    submit("0042_twice.cu", right());
    submit("=SUM(1,2)/Twice.CU.txt", utf16);
    submit(on_windows ? "Lee, Rob/twice.cu" : "Rob \"Bob\" Lee/twice.cu", right());
    submit("smith_123_twice (1).cu", "\xEF\xBB\xBF" + right());
    submit("张伟.cu", right());
    submit("__MACOSX/._twice.cu", "");
    using testing::StartsWith;
    EXPECT_THAT(rows(), ElementsAre(StartsWith("student,"), StartsWith("'0042,twice,solved,"),
                                    testing::AllOf(StartsWith("\"'=SUM(1,2)\",twice,solved,"),
                                                   testing::EndsWith(",\"'=SUM(1,2)/Twice.CU.txt\"")),
                                    StartsWith(on_windows ? R"("Lee, Rob",twice,solved,)"
                                                          : R"("Rob ""Bob"" Lee",twice,solved,)"),
                                    StartsWith("smith_123,twice,solved,"), StartsWith("张伟,twice,solved,")));

    const std::vector<std::string> to_file{"exercises",        file(), "--submissions",
                                           scratch.path("in"), "-o",   scratch.path("marks.csv")};
    EXPECT_EQ(run_warpglass(to_file).status, 0);
    EXPECT_THAT(read_file(scratch.path("marks.csv"), "table"), StartsWith("\xEF\xBB\xBFstudent,"));
    scratch.write("marks.csv", "edited");
    EXPECT_THAT(run_warpglass(to_file).err, HasSubstr("exists already"));
    EXPECT_EQ(read_file(scratch.path("marks.csv"), "table"), "edited");
}

TEST_F(KernelExercise, AnAuthorsMistakesAreNamed) {
    const std::string sample = read_file(file(), "sample");
    EXPECT_EQ(run_warpglass({"exercises", file(), "--check"}).status, 0);
    const std::string kernel_only = "Warpglass exercises 1\n" + sample.substr(sample.find("exercise: twice"));
    submit("ada/twice.cu", right());
    for (const auto& [part, mistake, cause] :
         {std::tuple("start: twice.cu", "start: twice_reference.cu", "MISTAKE start"),
          {"start: twice.cu", "start: absent.cu", "There is no file"},
          {"i < n - 1", "n > i", "MISTAKE wrong"},
          {"wrong: i < n", "wrong: j < n", "has no 'j < n'"},
          {"<<<1, 128>>>", "1, 128", "Write the grid, the block"},
          {" n=100", "", "must give a value"},
          {"compare: out", "compare: in", "an empty kernel would pass"},
          {"global_sectors", "sectors", "There are: lane_efficiency"},
          {"reference: twice_reference.cu", "reference: twice.cu", "The exercise itself is faulty"}}) {
        scratch.write("set/week3.exercises", replaced(kernel_only, part, mistake));
        const Ran ran = run_warpglass({"exercises", file(), "--check"});
        EXPECT_EQ(ran.status, 2);
        EXPECT_THAT(ran.out + ran.err, HasSubstr(cause));
    }
    // No student is marked against a faulty reference.
    const Ran ran = run_warpglass({"exercises", file(), "--submissions", scratch.path("in")});
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(ran.out, "");
}

}  // namespace
}  // namespace wg
