#include <numeric>
#include <random>

#include "lessons/scan/scan_network.h"
#include "lessons/shared/ladder/small_case.h"
#include "support/apis.h"
#include "support/support.h"

namespace wg {
namespace {

constexpr std::array every_scan_method{ScanMethod::kogge_stone, ScanMethod::brent_kung, ScanMethod::shuffle,
                                       ScanMethod::coarsened, ScanMethod::lookback};

std::vector<int32_t> running_sums(std::vector<int32_t> input) {
    std::inclusive_scan(input.begin(), input.end(), input.begin());
    return input;
}

void expect_right_scan(Gpu& gpu, ScanMethod method, int count, const ScanShape& shape) {
    std::mt19937 random(count);
    std::vector<int32_t> input(count);
    for (int32_t& each : input) each = static_cast<int32_t>(random() % 201) - 100;
    const KernelRequest request = scan_kernels(method, input, shape);
    SCOPED_TRACE(fmt::format("{} of {}", request.launch().kernel, count));
    const KernelAnswer answer = gpu.run(request);
    ASSERT_TRUE(answer.result) << answer.miss.reason;
    EXPECT_THAT(elements_of<int32_t>(answer.result->outputs.at(0)),
                testing::ElementsAreArray(running_sums(input)));
    EXPECT_EQ(answer.result->wrong_elements, 0U);
    EXPECT_EQ(answer.result->model->findings.size() + answer.result->model->setup_findings.size(), 0U);
}

// The numbers in the cells of the picture, row by row.
std::vector<std::vector<int32_t>> drawn_sums(const Assignments& changes) {
    const View view = main_of("scan", changes, "none");
    std::map<float, std::vector<int32_t>> by_height;
    for (const Shape& shape : first_block<Diagram>(view.body).shapes) {
        if (shape.tooltip.starts_with("in[")) by_height[shape.box.y].push_back(std::stoi(shape.text));
    }
    std::vector<std::vector<int32_t>> rows;
    rows.reserve(by_height.size());
    for (const auto& [height, row] : by_height) rows.push_back(row);
    return rows;
}

TEST(Scan, EveryMethodEqualsTheStandardLibrarys) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    LocalGpu gpu("model", "model");
    for (const ScanMethod method : every_scan_method) {
        for (const int count : {1, 255, 256, 257, 12'001}) expect_right_scan(gpu, method, count, {});
        // These blocks need four levels of totals.
        expect_right_scan(gpu, method, method < ScanMethod::coarsened ? 101 : 1801, {4, 4, 3});
    }
}

// The model runs blocks in order, so the earlier ones are played by what they would have published.
KernelRequest last_block_alone(int earlier_parts, const std::vector<int32_t>& status) {
    const ScanShape shape{.threads = 32, .items = 1};
    KernelRequest request =
        scan_kernels(ScanMethod::lookback, std::vector<int32_t>(32 * (earlier_parts + 1UL), 1), shape);
    Launch last = request.launch();
    last.grid = {1, 1};
    last.defines["PATIENCE"] = "100";
    BufferSpec& published = request.buffers.at(last.buffers.at(2));
    published = {.bytes = published.bytes, .contents = status};
    published.contents.resize(published.bytes / sizeof(int32_t));
    request.buffers.at(last.buffers.at(3)).fill = earlier_parts;
    request.operation = last;
    return request;
}

TEST(Scan, LookBackAddsTotalsUntilItFindsAWholeSum) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    constexpr size_t parts = 70;
    constexpr size_t words_apart = 8;
    LocalGpu gpu("model", "model");
    for (const size_t whole : {69, 38, 37, 2}) {
        // The parts before the whole sum must not be added, so they hold nonsense.
        std::vector<int32_t> status(parts * words_apart);
        for (size_t part = 0; part < parts; ++part) {
            status[part * words_apart] =
                part < whole ? 999 : static_cast<int32_t>(part == whole ? 32 * (whole + 1) : 32);
            status[part * words_apart + 1] = part <= whole ? 2 : 1;
        }
        const KernelAnswer answer = gpu.run(last_block_alone(parts, status));
        ASSERT_TRUE(answer.result) << answer.miss.reason;
        EXPECT_EQ(elements_of<int32_t>(answer.result->outputs.at(0)).back(), 32 * (parts + 1)) << whole;
    }
}

TEST(Scan, ALookBackThatGivesUpEndsWithWrongSums) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    const KernelAnswer answer = LocalGpu("model", "model").run(last_block_alone(1, {}));
    ASSERT_TRUE(answer.result) << answer.miss.reason;
    EXPECT_EQ(elements_of<int32_t>(answer.result->outputs.at(0)).back(), 32);
    EXPECT_THAT(answer.result->model->findings, IsEmpty());
}

TEST(Scan, TheCheckNoticesAMissingLaunch) {
    KernelRequest request = scan_kernels(ScanMethod::shuffle, 1000);
    std::get<LaunchSequence>(request.operation).launches.pop_back();
    // Each of the three later blocks starts from 0.
    EXPECT_EQ(LocalGpu("model", "model").run(request).result->wrong_elements, 3U);
}

TEST(Scan, StepsAndWorkAreTheTextbooks) {
    constexpr int n = 16;
    constexpr int log_n = 4;
    const auto expect = [](const char* method, int steps, int additions, int barriers) {
        const View view = main_of("scan", {{"method", method}}, "none");
        EXPECT_EQ(metric(view, "steps"), steps) << method;
        EXPECT_EQ(metric(view, "additions"), additions) << method;
        EXPECT_EQ(metric(view, "barriers"), barriers) << method;
    };
    expect("kogge_stone", log_n, n * log_n - (n - 1), 2 * log_n);
    expect("brent_kung", 2 * log_n - 1, 2 * n - 2 - log_n, 2 * log_n);
    // Kogge-Stone in two warps of 8, and then the second adds the first's total.
    expect("shuffle", 3 + 1, 2 * (8 * 3 - 7) + 8, 1);
    // Four threads scan 4 elements, then their totals, and three of them mend 3 elements.
    expect("coarsened", 3 + 2 + 3, 4 * 3 + (3 + 2) + 3 * 3, 3);
}

TEST(Scan, ThePictureEndsInTheRunningSumsOfItsInput) {
    for (const Assignments& changes :
         combinations({{"method", {"kogge_stone", "brent_kung", "shuffle", "coarsened", "lookback"}},
                       {"blocks", {"1", "3"}}})) {
        SCOPED_TRACE(describe(changes));
        const std::vector<std::vector<int32_t>> rows = drawn_sums(changes);
        std::vector<int32_t> last = rows.back();
        if (last.size() == 15) {
            // Each block's total follows it, and ends as the sum up to there.
            for (const int total : {14, 9, 4}) {
                EXPECT_EQ(last[total], last[total - 1]);
                last.erase(last.begin() + total);
            }
        }
        EXPECT_EQ(last, running_sums(rows.front()));
    }
}

// The debug information gives `sum` a register before some lanes have written it.
TEST(Scan, ATraceHoldsOnlyValuesThatItsVariablesHad) {
    LocalGpu gpu("model", "none");
    const KernelRequest request =
        scan_kernels(ScanMethod::shuffle, std::vector<int32_t>(4, 1), {.threads = 4, .lanes = 4});
    const SmallCasePtr run = *run_small_case(gpu, request);
    for (int thread = 0; thread < 4; ++thread) {
        const std::vector<VariableWrite> writes = run->writes_to("sum", thread);
        ASSERT_FALSE(writes.empty());
        for (const VariableWrite& write : writes)
            EXPECT_THAT(write.value, AllOf(testing::Ge(1), testing::Le(thread + 1))) << "line " << write.line;
    }
}

TEST(Scan, AStepHidesTheLaterRows) {
    const std::vector<std::vector<int32_t>> rows = drawn_sums({{"step", "1"}});
    ASSERT_EQ(rows.size(), 2U);
    std::vector<int32_t> pairs(rows[0].size());
    std::adjacent_difference(rows[0].begin(), rows[0].end(), pairs.begin(), std::plus());
    EXPECT_EQ(rows[1], pairs);
}

TEST(Scan, OnePassHalvesTheTraffic) {
    constexpr double sectors_per_pass = 2 * 20'003 * 4 / 32.0;
    const auto passes = [](const char* method) {
        return metric(panel_view("scan", "model", {{"method", method}}), "global_sectors") / sectors_per_pass;
    };
    EXPECT_NEAR(passes("lookback"), 1, 0.02);
    EXPECT_NEAR(passes("shuffle"), 2, 0.2);
}

TEST(Scan, TheRecordingAgreesWithTheText) {
    const auto gain = [](const char* method) {
        return metric(panel_view("scan", "recorded", {{"method", method}}), "step_speedup");
    };
    EXPECT_LT(gain("brent_kung"), 1);
    EXPECT_GT(gain("lookback"), 1.5);
}

}  // namespace
}  // namespace wg
