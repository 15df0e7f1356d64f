// The stepper, as a user sees it in the `kernel` lesson.
#include "core/text.h"
#include "support/apis.h"
#include "support/driver.h"

namespace wg {
namespace {

constexpr const char* tree_sum = R"(__global__ void sum(const int* in, int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * 64 + t];
    __syncthreads();
    for (int d = 1; d < 64; d *= 2) {
        if (t % (2 * d) == 0)
            s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = s[0];
})";

class Stepping : public testing::Test {
protected:
    void open(const std::string& text) {
        scratch.write("k.cu.launch",
                      "Warpglass launch 1\ngrid: 4\nblock: 64\nargs: in=256:index out=4:zero\n");
        driver.session().set({{"source", scratch.write("k.cu", text)}});
        driver.settle();
        ASSERT_EQ(driver.view().problem, "");
    }

    void set(const Assignments& changes) {
        driver.session().set(changes);
        driver.settle();
    }

    int line() { return first_block<Listing>(driver.view().body).shown.current_line.value() + 1; }
    const Diagram& picture() { return first_block<Diagram>(driver.view().side); }
    std::string heading() { return first_block<Heading>(driver.view().side).text; }

    // What pointing at each part of the picture would show.
    std::string tooltips() {
        std::string all;
        for (const Shape& shape : picture().shapes) all += shape.tooltip + "\n";
        return all;
    }

    Scratch scratch;
    WorkingFolder folder{scratch};
    Driver driver{"kernel"};
};

TEST_F(Stepping, BackAndThenForwardGivesTheSamePicture) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    open(tree_sum);
    std::vector<std::string> seen;
    for (int step = 0; step < 24; ++step) {
        seen.push_back(heading() + tooltips());
        driver.press(ImGuiKey_L);
    }
    EXPECT_NE(seen.front(), seen.back());
    for (const std::string& expected : seen | std::views::reverse) {
        driver.press(ImGuiKey_J);
        EXPECT_EQ(heading() + tooltips(), expected);
    }
}

TEST_F(Stepping, AReductionDrawsItsTreeWithTheRightSums) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    open(tree_sum);
    set({{"at_block", "2"}});
    do {
        driver.click("code/8");
    } while (!heading().starts_with("Warp 0 at line 8, with d = 2") && !HasFailure() &&
             std::stoi(driver.setting("step")) < 60);
    EXPECT_THAT(heading(), HasSubstr("8 of 32 lanes"));
    // Block 2 starts with the numbers from 128.
    EXPECT_THAT(tooltips(), AllOf(HasSubstr("s[1] is 129. Thread 1 wrote it last, on line 4."),
                                  HasSubstr("s[2] is 261. Thread 2 wrote it last, on line 8."),
                                  HasSubstr("s[0] is 518. Thread 0 wrote it last, on line 8."),
                                  HasSubstr("Lane 1 is thread 1. It waits at line 9 for the others.")));
    driver.expect_tidy();
    driver.click("To the end");
    EXPECT_EQ(std::stoi(driver.setting("step")), driver.view().timeline_steps);
}

TEST_F(Stepping, AnEarlierLineShowsItsOwnSumsAndNotThoseOfOtherWarpsSince) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    open(R"(__global__ void k(const int* in, int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncthreads();
    if (t < 32)
        s[t] += s[t + 32];
    __syncthreads();
    if (t >= 32)
        s[t - 32] = -7;
    __syncthreads();
    int last = t + 1;
    out[0] = last;
})");
    driver.click("code/12");
    ASSERT_THAT(heading(), HasSubstr("Warp 0 at line 12"));
    EXPECT_THAT(tooltips(), AllOf(HasSubstr("s[1] is 34."), Not(HasSubstr("is -7."))));
}

TEST_F(Stepping, TheTimelineAndTheBarrierLinkMoveTheStep) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    open(tree_sum);
    driver.click("To barrier");
    EXPECT_EQ(line(), 5);
    driver.drag(driver.in("timeline/1"), driver.in("timeline/3"));
    EXPECT_EQ(driver.setting("step"), "3");
}

TEST_F(Stepping, LanesInTheOtherBranchAreShownWaiting) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    open(R"(__global__ void k(const int* in, int* out) {
    if (threadIdx.x % 4 == 0)
        atomicAdd(out, 1);
    else
        atomicMax(out + 1, in[threadIdx.x]);
})");
    std::string all;
    for (int step = 1; step <= driver.view().timeline_steps; ++step) {
        set({{"step", std::to_string(step)}});
        all += driver.text();
    }
    EXPECT_THAT(all, testing::AnyOf(HasSubstr("24 lanes wait to run the other branch, at line 5"),
                                    HasSubstr("8 lanes wait to run the other branch, at line 3")));
}

TEST_F(Stepping, ALoopOnOneLineTakesAStepForEachIteration) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    open(
        "__global__ void k(const int* in, int* out) {\n for (int j = 0; j < 3; ++j) if (threadIdx.x == 0 && "
        "blockIdx.x == 0) out[j] = in[j + 7];\n}");
    for (int j = 0; j < 3; ++j) {
        driver.click("code/2");
        EXPECT_THAT(heading(), HasSubstr(fmt::format("j = {}", j)));
        EXPECT_THAT(tooltips(), AllOf(HasSubstr(fmt::format("out[{}] is {}.", j, j + 7)),
                                      HasSubstr(fmt::format("out[{}] is 0.", j + 1))));
    }
}

TEST_F(Stepping, AStructsCellsAreNamedByMemberOrElseAsWords) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    const std::string kernel =
        "__global__ void k(const int* in, Item* out) { if (threadIdx.x + blockIdx.x == 0) out[1].count = -3; "
        "}";
    for (const auto& [item, cell] :
         {std::pair("struct Item { float x; int count; };\n", "out[1].count is -3."),
          {"struct Item { double x; int count; };\n", "word 6 of out is -3."}}) {
        open(item + kernel);
        driver.click("Next warp");
        driver.press(ImGuiKey_J);
        EXPECT_THAT(tooltips(), HasSubstr(cell));
        set({{"step", "0"}});
    }
}

TEST_F(Stepping, OneClickShowsEachKindOfMistake) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    struct Case {
        const char* from;
        const char* to;
        const char* link;
        int line;
        const char* words;
    };
    for (const Case& each :
         {Case{"s[t + d];\n        __syncthreads();", "s[t + d];", "Go to the read", 8,
               "may come before or after"},
          {"64 + t]", "64 + t + 1]", "Show where", 4, "Thread 63 reads in[256] here, which is outside"},
          {"s[t] = in", "if (t < 63) s[t] = in", "Show where", 8,
           "Thread 62 reads s[63] here, but nothing"}}) {
        SCOPED_TRACE(each.to);
        open(replaced(tree_sum, each.from, each.to));
        driver.click(each.link);
        EXPECT_EQ(line(), each.line);
        EXPECT_THAT(words_of(driver.view()), HasSubstr(each.words));
        driver.expect_tidy();
        set({{"at_block", "0"}, {"step", "0"}, {"mistake", "0"}});
    }
}

TEST_F(Stepping, AStepCanBeAFigureAnAnimationAndAToursStep) {
    const auto shot = [&](std::vector<std::string> words) {
        words.insert(words.begin(), "shot");
        words.insert(words.end(), {"--compute", "none"});
        const Ran ran = run_warpglass(words, scratch.path());
        EXPECT_EQ(ran.status, 0) << ran.err;
    };
    shot({"kernel", "--set", "step=3", "--panel", "side", "-o", "step.svg"});
    shot({"kernel", "--sweep", "step=1,2,3", "--panel", "side", "-o", "steps.png"});
    EXPECT_THAT(read_file(scratch.path("steps.png"), ""), HasSubstr("acTL"));
    scratch.write("steps.tour",
                  "Warpglass tour 1\ntitle: Steps\n\nstep: load\nlesson: kernel\nset: step=3\n");
    shot({"steps.tour", "--step", "load", "--panel", "side", "-o", "tour.svg"});
    for (const char* figure : {"step.svg", "tour.svg"})
        EXPECT_THAT(read_file(scratch.path(figure), ""), HasSubstr("Warp 0 at line 10"));
}

}  // namespace
}  // namespace wg
