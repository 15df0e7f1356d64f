// The `kernel` lesson with launches that come from a program's main.
#include <nlohmann/json.hpp>
#include <thread>

#include "core/task.h"
#include "core/text.h"
#include "instrument/cuda_tools.h"
#include "platform/system.h"
#include "support/driver.h"

namespace wg {
namespace {

// Launch n has n blocks. Each run adds a letter to the file "runs".
constexpr const char* counting_program = R"(#include <cstdio>
__global__ void fill(float* a) {
    a[blockIdx.x * 32 + threadIdx.x] = 1;
}
int main(int argc, char** argv) {
    FILE* runs = fopen("runs", "a");
    fputc('x', runs);
    fclose(runs);
    float* a;
    cudaMalloc(&a, 4096);
    for (int blocks = 1; blocks <= 10; ++blocks) fill<<<blocks, 32>>>(a);
    printf("input %d,\nargument %s\n", getchar(), argc > 1 ? argv[1] : "none");
})";

class UserProgram : public testing::Test {
protected:
    void SetUp() override {
        if (on_windows) GTEST_SKIP() << "A whole CUDA program needs a host compiler, and runs only on Linux.";
        if (!std::filesystem::exists(
                data_path("../../lib/warpglass/libwarpglass-cuda.so").lexically_normal()))
            GTEST_SKIP() << "A sanitized build has no CUDA runtime.";
    }

    size_t runs() const {
        std::error_code missing;
        const size_t bytes = std::filesystem::file_size(scratch.path("runs"), missing);
        return missing ? 0 : bytes;
    }

    View allowed_view(const std::string& text, Assignments settings = {}) {
        settings["source"] = scratch.write("mine.cu", text);
        LocalGpu gpu("model");
        gpu.cuda_tools()->allow(settings["source"]);
        return find_lesson("kernel")->main_view(settings_of("kernel", settings), gpu);
    }

    Scratch scratch;
    WorkingFolder folder{scratch};
};

std::string side_words(const View& view) {
    return words_of(View{.body = view.side});
}

TEST_F(UserProgram, TheWindowAsksOnceAndAStepRunsNothingAgain) {
    Driver driver("ids");
    driver.session().open_file(scratch.write("mine.cu", counting_program));
    driver.settle();
    EXPECT_EQ(runs(), 0U);
    EXPECT_GT(metric(driver.view(), "registers"), 0);
    driver.click("Run it");
    EXPECT_EQ(runs(), 1U);
    EXPECT_EQ(metric(driver.view(), "launches"), 10);
    EXPECT_THAT(side_words(driver.view()), HasSubstr("input -1,\nargument none"));

    driver.click("form/launch");
    driver.click("form/launch=3");
    driver.session().set({{"step", "2"}, {"at_block", "2"}});
    driver.settle();
    EXPECT_EQ(metric(driver.view(), "global_sectors"), 3 * 4);
    EXPECT_EQ(runs(), 1U);
    driver.session().set({{"launch", "10"}});
    driver.settle();
    EXPECT_EQ(metric(driver.view(), "global_sectors"), 10 * 4);
    EXPECT_GT(driver.view().timeline_steps, 0);
    EXPECT_EQ(runs(), 2U) << "only the first eight launches were saved";

    scratch.write("mine.cu", replaced(counting_program, "<= 10", "<= 2 + 10"));
    driver.settle();
    EXPECT_EQ(metric(driver.view(), "launches"), 12);
}

TEST_F(UserProgram, CommandsNeedRunSourceAndCountAsTheCudaCommandDoes) {
    scratch.write("mine.cu", counting_program);
    const Ran unasked = run_warpglass({"measure", "mine.cu", "--compute", "none"}, scratch.path());
    EXPECT_EQ(unasked.status, 0);
    EXPECT_THAT(unasked.out, AllOf(HasSubstr("registers"), HasSubstr("--run-source")));
    EXPECT_EQ(runs(), 0U);

    scratch.write("race.cu", read_file(data_path("assets/examples/race.cu"), ""));
    run_warpglass({"cuda", "race.cu", "--compute", "model", "--report", "report.json"}, scratch.path());
    const auto report = nlohmann::json::parse(read_file(scratch.path("report.json"), ""));
    const Ran asked = run_warpglass(
        {"measure", "race.cu", "--compute", "none", "--run-source", "--set", "launch=2", "--json"},
        scratch.path());
    const auto value_in = [](const nlohmann::json& holder, const char* name) {
        for (const auto& figure : holder.at("figures")) {
            if (figure.at("name") == name) return figure.at("value").get<double>();
        }
        throw std::runtime_error(name);
    };
    for (const char* name : {"lane_efficiency", "shared_wavefronts", "global_sectors"})
        EXPECT_EQ(value_in(nlohmann::json::parse(asked.out), name),
                  value_in(report.at("launches").at(1), name));
}

TEST_F(UserProgram, ALaunchFileReplacesMainUnlessThatIsAskedFor) {
    scratch.write("mine.cu.launch",
                  "Warpglass launch 1\nkernel: fill\ngrid: 5\nblock: 32\nargs: a=160:zero\n");
    EXPECT_EQ(metric(allowed_view(counting_program), "global_sectors"), 5 * 4);
    EXPECT_EQ(runs(), 0U);
    const View own = allowed_view(counting_program, {{"from_main", "on"}, {"argv", "first second"}});
    EXPECT_EQ(metric(own, "global_sectors"), 4);
    EXPECT_THAT(side_words(own), HasSubstr("argument first"));
    EXPECT_THAT(allowed_view(counting_program, {{"launch", "11"}}).problem, HasSubstr("makes only 10"));
}

TEST_F(UserProgram, TheExamplesRaceIsFoundAndGoesWhenItIsMended) {
    Driver driver("kernel");
    driver.click("try/race");
    EXPECT_EQ(metric(driver.view(), "findings"), 1);
    driver.click("Go to the read");
    EXPECT_EQ(first_block<Listing>(driver.view().body).shown.current_line, 11);

    const std::string text = read_file(data_path("assets/examples/race.cu"), "");
    const View mended =
        allowed_view(replaced(text, "s[t + d];\n", "s[t + d];\n__syncthreads();\n"), {{"mistake", "1"}});
    EXPECT_EQ(metric(mended, "findings"), 0);
    int total = 0;
    for (int i = 0; i < 1024; ++i) total += 1 + i * 7 % 9;
    EXPECT_THAT(side_words(mended), HasSubstr(fmt::format("total = {0}, expected {0}", total)));
}

TEST_F(UserProgram, AnExampleTakesNoHeadersFromASetting) {
    scratch.write("cstdio", "#error This must not be compiled into a program that runs without consent.\n");
    EXPECT_EQ(main_of("kernel", {{"source", "race"}, {"include", scratch.path()}}, "none").problem, "");
}

TEST_F(UserProgram, MistakesOfHostCodeAndOfOtherLaunchesAreShown) {
    const View view = allowed_view(R"(__global__ void k(int* a) { a[threadIdx.x] = 0; }
        int main() {
            int* a;
            cudaMalloc(&a, 128);
            k<<<1, 32>>>(a);
            k<<<1, 33>>>(a);
            k<<<1, 2000>>>(a);
            return *a;
        })");
    EXPECT_EQ(metric(view, "findings"), 0);
    EXPECT_THAT(join(view.notes, "\n"),
                AllOf(HasSubstr("Launch 2, of k, has a mistake"), HasSubstr("mine.cu:7: k failed"),
                      HasSubstr("mine.cu:8: the program crashed")));
}

TEST_F(UserProgram, OneThatPrintsForEverCanBeCancelled) {
    std::stop_source stop;
    const std::jthread canceller([&](const std::stop_token& done) {
        while (runs() == 0 && !done.stop_requested())
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        stop.request_stop();
    });
    const TaskScope scope(stop.get_token());
    const std::string endless =
        replaced(counting_program, "float* a;", "while (argc > 0) puts(\"more\");\nfloat* a;");
    EXPECT_THROW(allowed_view(endless), Cancelled);
    EXPECT_EQ(runs(), 1U);
    EXPECT_THAT(child_processes(), testing::IsEmpty());
}

}  // namespace
}  // namespace wg
