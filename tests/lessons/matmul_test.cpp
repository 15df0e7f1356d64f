// The matrix multiplications, against plain loops and counts made by hand.
#include "backends/cuda/compiler.h"
#include "backends/cuda/tensor_map.h"
#include "lessons/matmul/mma_diagram.h"
#include "lessons/matmul/product_steps.h"
#include "lessons/matmul/small_product.h"
#include "support/apis.h"
#include "support/support.h"

namespace wg {
namespace {

// An element of the product of the digits, summed over the first `terms` values of k.
int plain_product(int n, int row, int column, int terms) {
    int sum = 0;
    for (int k = 0; k < terms; ++k) sum += digit_at(0, row * n + k) * digit_at(1, k * n + column);
    return sum;
}

void expect_right_product(Gpu& gpu, Matmul method, int n, const MatmulShape& shape) {
    SCOPED_TRACE(fmt::format("{} at {}, tile {}", name_of(method), n, shape.tile));
    const KernelAnswer answer = gpu.run(digits_product(method, n, shape));
    ASSERT_TRUE(answer.result) << answer.miss.reason;
    EXPECT_THAT(answer.result->model->findings, IsEmpty());
    const auto c = elements_of<float>(answer.result->outputs.at(0));
    int wrong = 0;
    for (int i = 0; i < n * n; ++i)
        wrong += c[i] == static_cast<float>(plain_product(n, i / n, i % n, n)) ? 0 : 1;
    EXPECT_EQ(wrong, 0);
}

TEST(Matmul, KernelsAreRightAtSizesThatAreNoMultipleOfTheirTiles) {
    LocalGpu gpu("model", "model");
    for (const Matmul method : {Matmul::naive, Matmul::coalesced, Matmul::tiled}) {
        for (const int tile : {8, 16, 32}) {
            for (const int n : {1, 37}) expect_right_product(gpu, method, n, {.tile = tile});
        }
    }
    for (const int n : {4, 260}) {
        expect_right_product(gpu, Matmul::registers, n, {});
        expect_right_product(gpu, Matmul::pipelined, n, {});
    }
    for (const int n : {8, 136}) expect_right_product(gpu, Matmul::tensor, n, {});
}

TEST(Matmul, SectorsFollowFromTheAddresses) {
    const auto sectors = [](const char* method, const char* tile) {
        return metric(main_of("matmul", {{"method", method}, {"tile", tile}}, "none"), "global_sectors");
    };
    constexpr int n = 128;
    constexpr int warps = n * n / 32;
    constexpr int matrix = n * n * 4 / 32;
    // A warp reads 32 rows of a and one element of b, and stores to 32 rows.
    EXPECT_EQ(sectors("naive", "32"), warps * (n * (32 + 1) + 32));
    // One element of a, and 128 bytes of b.
    EXPECT_EQ(sectors("coalesced", "32"), warps * n * (1 + 4) + matrix);
    for (const int tile : {8, 16, 32})
        EXPECT_EQ(sectors("tiled", std::to_string(tile).c_str()), 2 * matrix * n / tile + matrix);
    // One block reads each 16-bit input once.
    EXPECT_EQ(sectors("tensor", "16"), 2 * matrix / 2 + matrix);
}

TEST(Matmul, ATileMultipliesTheIntensityByItsSide) {
    const auto intensity = [](const char* method, const char* tile) {
        return metric(main_of("matmul", {{"method", method}, {"tile", tile}}, "none"), "flop_per_byte");
    };
    EXPECT_NEAR(intensity("coalesced", "16"), 0.25, 0.001);
    EXPECT_NEAR(intensity("tiled", "16"), 4, 0.05);
    EXPECT_NEAR(intensity("tiled", "32"), 8, 0.05);
}

TEST(Matmul, ThePictureShowsEveryPartialSum) {
    LocalGpu gpu("model", "none");
    constexpr int n = 8;
    for (const Matmul method :
         {Matmul::naive, Matmul::coalesced, Matmul::tiled, Matmul::registers, Matmul::pipelined}) {
        for (const int tile : {8, 16, 32}) {
            SCOPED_TRACE(fmt::format("{}, tile {}", name_of(method), tile));
            const MatmulShape shape = small_shape(tile);
            const SmallCasePtr run = *run_small_case(gpu, digits_product(method, n, shape));
            EXPECT_THAT(run->result->model->findings, IsEmpty());
            int terms = 0;
            std::vector<ProductStep> steps = product_steps(*run, method, n, shape);
            for (ProductStep& step : steps) {
                terms += step.kind == ProductStep::Kind::multiply ? 1 : 0;
                for (int row = 0; row < step.sums.size.height; ++row) {
                    for (int column = 0; column < step.sums.size.width; ++column)
                        ASSERT_EQ(step.sums.at(row, column).value, plain_product(n, row, column, terms));
                }
            }
            EXPECT_EQ(terms, n);
            EXPECT_EQ(steps.back().c.at(1, 1).value, plain_product(n, 1, 1, n));
            EXPECT_EQ(steps.back().inputs[0].global.at(1, 1).reads, method < Matmul::tiled ? tile / 4 : 1);
        }
    }
}

TEST(Matmul, TheCaptionsCountSectorsAndReuse) {
    const auto words = [](const Assignments& changes) {
        return words_of(main_of("matmul", changes, "none"));
    };
    EXPECT_THAT(words({}), HasSubstr("4 sectors of A and 1 of B"));
    EXPECT_THAT(words({{"method", "coalesced"}}), HasSubstr("1 sector of A and 1 of B"));
    EXPECT_THAT(words({{"method", "registers"}, {"picture", "reuse"}}),
                AllOf(HasSubstr("once from global"), HasSubstr("2 times from shared"),
                      HasSubstr("4 times from a register")));
}

TEST(Matmul, TheTensorPictureHasTheKernelsSumsAndLanes) {
    LocalGpu gpu("model", "none");
    constexpr int n = 32;
    const SmallCasePtr run = *run_small_case(gpu, digits_product(Matmul::tensor, n, small_shape(16)));
    const std::vector<MmaStep> steps = mma_steps(*run);
    ASSERT_EQ(steps.size(), 4U);
    for (const MmaStep& step : steps) {
        for (int i = 0; i < 16 * 8; ++i)
            ASSERT_EQ(step.sums.at(i), plain_product(n, i / 8, step.column + i % 8, step.k + 16));
    }
    const std::vector<CellAccess> stores = run->phases.back().writes("c");
    EXPECT_EQ(stores.size(), 16U * 16);
    for (const CellAccess& store : stores)
        EXPECT_EQ(lane_of_a_or_sum(static_cast<int>(store.cell / n), static_cast<int>(store.cell % n)),
                  store.thread);
}

TEST(Matmul, TheModelRefusesHopperByName) {
    const View panel = panel_view("matmul", "model", {{"method", "hopper"}});
    EXPECT_THAT(words_of(panel), HasSubstr("wgmma"));
    EXPECT_FALSE(first_block<Listing>(panel.body).copy);
    EXPECT_THAT(main_of("matmul", {{"method", "hopper"}}, "model").notes,
                Contains(HasSubstr("illustration")));
}

TEST(Matmul, TheModelOfAnOlderChipOffersOnlyWhatItCanRun) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    EXPECT_EQ(first_block<Bars>(panel_view("matmul", "model:rtx2060").body).bars.size(), 4U);
    EXPECT_THAT(words_of(panel_view("matmul", "model:rtx2060", {{"method", "tensor"}})),
                HasSubstr("came with sm_80"));
}

TEST(Matmul, OnlyTheHopperKernelIsCompiledForSm90a) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    const auto compiled = [](Matmul method) {
        const KernelRequest request = matmul_kernel(method, 128);
        return cuda::Compiler().compile(request.sources, request.launch().kernel + ".cu",
                                        request.launch().defines, 90);
    };
    const cuda::Compiled hopper = compiled(Matmul::hopper);
    EXPECT_THAT(hopper.ptx, AllOf(HasSubstr(".target sm_90a"), HasSubstr("wgmma.mma_async")));
    EXPECT_THAT(hopper.log, AllOf(HasSubstr(" 0 bytes spill stores"), Not(HasSubstr("serialized"))));
    EXPECT_THAT(compiled(Matmul::tiled).ptx, Not(HasSubstr("sm_90a")));
}

TEST(Matmul, ABadTensorMapIsRefusedBeforeItReachesTheGpu) {
    const auto error = [](const TensorMap& map) {
        return error_of([&] { cuda::check_tensor_map(map, 1 << 20); });
    };
    EXPECT_NO_THROW(cuda::check_tensor_map({0, 2, {1024, 512}, {64, 64}}, 1 << 20));
    EXPECT_THAT(error({0, 2, {1024, 513}, {64, 64}}), HasSubstr("does not fit"));
    EXPECT_THAT(error({0, 2, {100, 100}, {64, 64}}), HasSubstr("multiple of 16 bytes"));
    EXPECT_THAT(error({0, 4, {64, 64}, {64, 64}}), HasSubstr("128 bytes"));
    EXPECT_THAT(error({0, 0, {64, 64}, {64, 64}}), HasSubstr("2 or 4"));
}

TEST(Matmul, ACopyOfTheTensorKernelGetsItsSharedMemory) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    const SourceCopy copy =
        first_block<Listing>(panel_view("matmul", "model", {{"method", "tensor"}}).body).copy.value();
    const Scratch scratch;
    scratch.write(copy.name + launch_extension, copy.launch);
    const View view = main_of("kernel", {{"source", scratch.write(copy.name, copy.text)}}, "none");
    EXPECT_EQ(view.problem, "");
    EXPECT_EQ(metric(view, "findings"), 0);
}

// Plays the recording, but reports a GPU that is newer than Hopper.
class Blackwell : public LocalGpu {
public:
    Blackwell() : LocalGpu("model", "recorded") {}

    std::optional<DeviceInfo> compute_device() override {
        DeviceInfo info = LocalGpu::compute_device().value();
        info.architecture = 120;
        return info;
    }
};

TEST(MatmulRecording, ACardWithoutWgmmaShowsTheRecording) {
    Blackwell card;
    const Settings settings = settings_of("matmul", {{"method", "hopper"}, {"picture", "roofline"}});
    const Lesson& lesson = *find_lesson("matmul");
    for (const View& view : {lesson.main_view(settings, card), lesson.panel_view(settings, card)})
        EXPECT_THAT(view.notes, Contains(AllOf(HasSubstr("only sm_90"), HasSubstr("recording"))));
}

TEST(MatmulRecording, EachMethodGainsAndTheBestAreNearCublas) {
    for (const char* method : {"coalesced", "tiled", "registers", "pipelined", "tensor", "hopper"})
        EXPECT_GT(metric(panel_view("matmul", "recorded", {{"method", method}}), "step_speedup"), 1.1)
            << method;
    for (const char* method : {"pipelined", "hopper"})
        EXPECT_GE(metric(panel_view("matmul", "recorded", {{"method", method}}), "library_share"), 0.9)
            << method;
}

}  // namespace
}  // namespace wg
