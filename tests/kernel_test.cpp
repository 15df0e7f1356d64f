#include <csignal>

#include "core/text.h"
#include "devices/cuda/compiler.h"
#include "support/support.h"
#include "trace/ids_kernel.h"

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

// On each API that this machine has.
class Kernels : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        try {
            device = open_worker(parse_compute(GetParam()),
                                 [&](const std::string& text) { reports.push_back(text); });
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
    EXPECT_THAT(error_of<DeviceError>([&] { device->run(request, {}); }),
                AllOf(HasSubstr("retrun"), testing::ContainsRegex("ids\\.[a-z]+[:(][0-9]+")));
    EXPECT_EQ(device->run(small_ids_kernel(), {}).wrong_elements, 0U);
    EXPECT_THAT(reports, IsEmpty());
}

TEST_P(Kernels, AKilledWorkerIsRestartedAndReported) {
    const std::vector<int> workers = child_processes();
    ASSERT_EQ(workers.size(), 1U);
    kill(workers[0], SIGKILL);
    EXPECT_EQ(device->run(small_ids_kernel(), {}).wrong_elements, 0U);
    EXPECT_THAT(reports, ElementsAre(AllOf(HasSubstr("signal 9"), HasSubstr("restarted"))));
}

TEST(Worker, OneThatCannotStartSaysHowItEnded) {
    EXPECT_THAT(error_of<DeviceError>([] { WorkerDevice({"false"}, {}); }),
                HasSubstr("exited with status 1 while starting"));
    EXPECT_THAT(error_of<DeviceError>([] { WorkerDevice({"/no/such/program"}, {}); }),
                HasSubstr("Cannot start"));
}

TEST(Nvrtc, TheIdsKernelCompilesWithoutAGpuAndReadsTheSpecialRegisters) {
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
