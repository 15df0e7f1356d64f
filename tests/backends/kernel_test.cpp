#include "backends/cuda/compiler.h"
#include "backends/cuda/counters.h"
#include "backends/cuda/disassembler.h"
#include "backends/worker/worker_device.h"
#include "cli/benchmark/shipped_launches.h"
#include "core/text.h"
#include "lessons/shared/lane_offsets.h"
#include "lessons/shared/memory_kernels.h"
#include "lessons/shared/tile_text.h"
#include "platform/system.h"
#include "requests/ids_kernel.h"
#include "support/apis.h"
#include "support/patterns.h"

namespace wg {
namespace {

KernelRequest small_ids_kernel() {
    KernelRequest request = ids_kernel(ids_sources(), {50, 30}, {16, 16});
    request.timing = {.batches = 3};
    return request;
}

void replace(std::string& text, const std::string& old, const std::string& with) {
    text.replace(text.find(old), old.size(), with);
}

// Runs on each compute API that is available.
class Kernels : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        try {
            device = local_backends()->open_kernels(
                parse_compute(GetParam()), [&](const std::string& text) { reports.push_back(text); }, {});
        } catch (const DeviceError& error) {
            if (GetParam() != std::string("cuda")) throw;
            GTEST_SKIP() << error.what();
        }
    }

    std::unique_ptr<KernelDevice> device;
    std::vector<std::string> reports;
};

INSTANTIATE_TEST_SUITE_P(On, Kernels, testing::Values("vulkan", "cuda"),
                         [](const auto& test) { return test.param; });

TEST_P(Kernels, EveryThreadOfAWarpHasItsOwnLane) {
    const KernelResult result = device->run(small_ids_kernel(), {});
    EXPECT_EQ(result.wrong_elements, 0U);
    EXPECT_THAT(*result.milliseconds, AllOf(testing::SizeIs(3), testing::Each(testing::Gt(0))));
    const ThreadTrace trace = thread_trace_of(result);
    std::set<std::pair<uint32_t, int>> threads;
    for (const ThreadId& thread : trace.threads.values) {
        ASSERT_LT(thread.warp, trace.warps.count);
        ASSERT_LT(thread.lane, trace.warps.width);
        threads.emplace(thread.warp, thread.lane);
    }
    EXPECT_EQ(threads.size(), 50U * 30);
}

TEST_P(Kernels, AWrongKernelGetsNoTime) {
    KernelRequest request = small_ids_kernel();
    replace(request.sources["ids.comp"], "at.y >= height", "at.y >= height - 1");
    replace(request.sources["ids.cu"], "y < height", "y < height - 1");
    const KernelResult result = device->run(request, {});
    EXPECT_EQ(result.wrong_elements, 50U);
    EXPECT_FALSE(result.milliseconds);
    EXPECT_THAT(result.milliseconds.reason, HasSubstr("50 elements came out wrong"));
}

TEST_P(Kernels, ACompileErrorNamesItsLineAndTheWorkerLivesOn) {
    KernelRequest request = small_ids_kernel();
    for (const char* file : {"ids.comp", "ids.cu"}) replace(request.sources[file], "return;", "retrun;");
    EXPECT_THAT(error_of([&] { device->run(request, {}); }),
                AllOf(HasSubstr("retrun"), HasPattern("ids\\.[a-z]+[:(][0-9]+")));
    EXPECT_EQ(device->run(small_ids_kernel(), {}).wrong_elements, 0U);
    EXPECT_THAT(reports, IsEmpty());
}

TEST_P(Kernels, AKilledWorkerIsRestartedAndReported) {
    const std::vector<int> workers = child_processes();
    ASSERT_EQ(workers.size(), 1U);
    kill_process(workers[0]);
    EXPECT_EQ(device->run(small_ids_kernel(), {}).wrong_elements, 0U);
    EXPECT_THAT(reports, ElementsAre(AllOf(HasSubstr(on_windows ? "exited with status" : "signal 9"),
                                           HasSubstr("restarted"))));
}

TEST_P(Kernels, EveryTransposeIsRight) {
    for (const int bytes : {4, 8, 16}) {
        for (const TileLayout& layout : std::vector<TileLayout>{{bytes},
                                                                {bytes, 1},
                                                                {bytes, 2},
                                                                {bytes, 4},
                                                                {bytes, 32},
                                                                {bytes, 0, 5},
                                                                {bytes, 1, 5},
                                                                {bytes, 0, 3, 2, 3},
                                                                {bytes, 3, 5, 4, 8},
                                                                {bytes, 0, 3, 0, 3, 8},
                                                                {bytes, 1, 0, 0, 5, 16},
                                                                {4, 1, 0, 0, 5, 64}}) {
            EXPECT_EQ(device->run(transpose_kernel(layout, true, 256), {}).wrong_elements, 0U)
                << describe(tile_defines(layout));
        }
    }
    EXPECT_EQ(device->run(baseline_transpose_kernel(TransposeBaseline::copy, 256), {}).wrong_elements, 0U);
    if (device->info().language == Language::cuda) {
        EXPECT_EQ(device->run(baseline_transpose_kernel(TransposeBaseline::tuned, 256), {}).wrong_elements,
                  0U);
    }
}

// Normally the device checks its own output. This test reads back both buffers and checks on the host.
TEST_P(Kernels, TheTransposeIsOneOnTheHostToo) {
    KernelRequest request = transpose_kernel({.bytes = 8, .padding = 1}, true, 256);
    request.buffers[0].read_back = request.buffers[1].read_back = true;
    const KernelResult result = device->run(request, {});
    const auto in = elements_of<uint64_t>(result.outputs.at(0));
    const auto out = elements_of<uint64_t>(result.outputs.at(1));
    ASSERT_EQ(std::set(in.begin(), in.end()).size(), 256U * 128);
    for (size_t i = 0; i < in.size(); ++i) ASSERT_EQ(out[i % 256 * 128 + i / 256], in[i]);
}

TEST_P(Kernels, ATransposeThatDoesNotTurnIsWrong) {
    KernelRequest request = transpose_kernel({}, true, 256);
    request.timing = {.batches = 3};
    for (const char* file : {"transpose.cu", "transpose.comp"})
        replace(request.sources[file], "] = $CELL;", "] = tile[x][y];");
    const KernelResult result = device->run(request, {});
    EXPECT_EQ(result.wrong_elements, 256U * 256 / 32 * 31);  // all but the tiles' diagonals
    EXPECT_FALSE(result.milliseconds);
}

TEST_P(Kernels, EveryRepeatedAccessIsRight) {
    for (const int bytes : {4, 8, 16}) {
        for (const MemoryOp op : {MemoryOp::load, MemoryOp::store}) {
            WarpAccess access = typed_access(bytes == 8 ? "lane * 5000" : "lane / 2 * 3", "", bytes, op);
            access.offsets[7].reset();
            EXPECT_EQ(device->run(repeat_kernel(access, device->info()), {}).wrong_elements, 0U) << bytes;
        }
    }
}

TEST_P(Kernels, EveryGatherIsRight) {
    for (const int bytes : {4, 8, 16}) {
        for (const GatherLayout& layout : std::vector<GatherLayout>{
                 {bytes}, {bytes, 0}, {bytes, 3, 1}, {bytes, 64, 64}, {.bytes = bytes, .random = true}}) {
            EXPECT_EQ(device->run(gather_kernel(layout, 8 << 20), {}).wrong_elements, 0U)
                << bytes << " " << layout.stride;
        }
    }
    KernelRequest wrong = gather_kernel({}, 8 << 20);
    std::get<Launch>(wrong.operation).numbers[0] = 0;
    EXPECT_GT(device->run(wrong, {}).wrong_elements, 0U);
}

TEST(Nvrtc, EveryLessonsKernelsCompile) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    std::map<std::string, int> kernels;
    const cuda::Compiler compiler;
    for (const OccupancyRequest& request : shipped_launches()) {
        const Launch& launch = request.launch;
        // The tiles of `banks` have hundreds of variants, so only some of those are compiled.
        if (const int variant = kernels[launch.kernel]++; variant >= 24 && variant % 23 != 0) continue;
        EXPECT_THAT(compiler.compile(request.sources, launch.kernel + ".cu", launch.defines, 75).ptx,
                    HasSubstr(".entry " + launch.kernel))
            << describe(launch.defines);
    }
    for (const auto& file : std::filesystem::recursive_directory_iterator(data_path("cuda")))
        EXPECT_TRUE(file.path().extension() != ".cu" || kernels.contains(file.path().stem().string()))
            << file.path();
}

TEST(Nvrtc, SassShowsTheWidthOfSharedLoads) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    const KernelRequest request = transpose_kernel({.bytes = 16}, true, 256);
    const auto sass = cuda::disassemble(
        cuda::Compiler().compile(request.sources, "transpose.cu", request.launch().defines, 90).cubin);
    ASSERT_TRUE(sass) << sass.reason;
    EXPECT_THAT(*sass, AllOf(HasSubstr("LDS.128"), HasSubstr("\nBAR.SYNC")));
}

TEST(Counters, ADenialSaysHowToAllowThem) {
    constexpr int insufficient_privileges = 35;
    EXPECT_THAT(cuda::counters_advice(insufficient_privileges, "any"),
                HasSubstr(on_windows ? "NVIDIA Control Panel" : "NVreg_RestrictProfilingToAdminUsers=0"));
}

TEST(Worker, OneThatCannotStartSaysHowItEnded) {
    EXPECT_THAT(
        error_of<DeviceError>([] { WorkerDevice({program_path("platform_probe").string(), "exit"}, {}); }),
        HasSubstr("exited with status 7 while starting"));
    EXPECT_THAT(error_of<DeviceError>([] { WorkerDevice({"/no/such/program"}, {}); }),
                HasSubstr("Cannot start"));
}

TEST(Nvrtc, TheIdsKernelCompilesWithoutAGpuAndReadsTheSpecialRegisters) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    const cuda::Compiler compiler;
    for (const int architecture : {75, 90, 120}) {
        const cuda::Compiled code = compiler.compile(ids_sources(), "ids.cu", {}, architecture);
        EXPECT_THAT(code.ptx, AllOf(HasSubstr("%smid"), HasSubstr("%warpid"), HasSubstr("%laneid")));
        EXPECT_TRUE(code.cubin.starts_with("\177ELF"));
        EXPECT_THAT(compiler.compile(ids_sources(), "ids_check.cu", {}, architecture).cubin, Not(IsEmpty()));
    }
}

}  // namespace
}  // namespace wg
