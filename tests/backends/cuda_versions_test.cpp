// How Warpglass handles different versions of the CUDA driver and libraries. No test here needs a GPU.
#include "backends/cuda/compiler.h"
#include "backends/cuda/counters.h"
#include "backends/cuda/driver.h"
#include "backends/cuda/offline_compiler.h"
#include "backends/cuda/versions.h"
#include "requests/ids_kernel.h"
#include "support/apis.h"

namespace wg::cuda {
namespace {

// The lists that nvrtcGetSupportedArchs returns in conda-forge's builds, without the embedded chips.
const NvrtcFacts nvrtc_12_0{{12, 0}, {50, 52, 60, 61, 70, 75, 80, 86, 89, 90}};
const NvrtcFacts nvrtc_12_4{{12, 4}, {50, 52, 60, 61, 70, 75, 80, 86, 89, 90}};
const NvrtcFacts nvrtc_13{{13, 2}, {75, 80, 86, 89, 90, 100, 103, 120}};

std::pair<size_t, int> chosen(const std::vector<NvrtcFacts>& found, int architecture) {
    const NvrtcChoice choice = choose_nvrtc(found, architecture, 13);
    return {choice.index, choice.architecture};
}

std::string refusal(const std::vector<NvrtcFacts>& found, int architecture, int driver_major) {
    return error_of<DeviceError>([&] { choose_nvrtc(found, architecture, driver_major); });
}

TEST(CudaVersions, TheFirstNvrtcThatKnowsTheGpuAndOurKernelsIsTaken) {
    EXPECT_THAT(chosen({nvrtc_12_0, nvrtc_12_4, nvrtc_13}, 86), testing::Pair(1, 86));
    EXPECT_THAT(chosen({nvrtc_12_4, nvrtc_13}, 120), testing::Pair(1, 120));
    EXPECT_THAT(chosen({nvrtc_13, nvrtc_12_4}, 61), testing::Pair(1, 61));
    EXPECT_THAT(chosen({nvrtc_12_0, nvrtc_13}, 0), testing::Pair(1, 0));
}

TEST(CudaVersions, ANewerGpuGetsPtxForTheNearestArchitecture) {
    EXPECT_THAT(chosen({nvrtc_12_4}, 120), testing::Pair(0, 90));
    EXPECT_THAT(chosen({nvrtc_12_4, nvrtc_13}, 130), testing::Pair(1, 120));
}

TEST(CudaVersions, ARefusalNamesTheVersionToInstall) {
    EXPECT_THAT(refusal({nvrtc_12_0}, 86, 13),
                AllOf(HasSubstr("only in version 12.0"), HasSubstr("12.4 or newer")));
    EXPECT_THAT(refusal({nvrtc_13}, 61, 13),
                AllOf(HasSubstr("only in version 13.2"), HasSubstr("12.4 to 12.9")));
    EXPECT_THAT(refusal({}, 86, 12), AllOf(HasSubstr("was not found"), HasSubstr("12.4 to 12.9")));
    EXPECT_THAT(refusal({nvrtc_12_4}, 35, 12), HasSubstr("needs sm_50 or newer"));
    EXPECT_THAT(error_of<DeviceError>([] { require_recent_driver(11040); }),
                HasSubstr("driver is too old: it runs CUDA 11.4"));
    EXPECT_NO_THROW(require_recent_driver(12000));
}

TEST(CudaVersions, BlackwellTriesTheNewestToolkitThatTheDriverRuns) {
    EXPECT_THAT(toolkit_majors(13, 120), ElementsAre(13, 12));
    EXPECT_THAT(toolkit_majors(12, 120), ElementsAre(12));
    EXPECT_THAT(toolkit_majors(13, 61), ElementsAre(12, 13));
}

TEST(CudaVersions, AnotherArchitecturesRegistersAreNotReportedAsTheGpus) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    constexpr int future = 990;
    const Compiler compiler(0, future);
    EXPECT_GE(compiler.nearest_architecture(), 90);
    EXPECT_THAT(compiler.compile(ids_sources(), "ids.cu", {}, compiler.nearest_architecture()).ptx,
                HasSubstr(".entry ids"));
    EXPECT_THAT(
        OfflineCompiler().report({CompileRequest{.sources = ids_sources(), .kernel = "ids"}, future}).reason,
        HasSubstr("does not know sm_990"));
}

TEST(CudaVersions, AChipThatCuptiDoesNotKnowIsNamed) {
    constexpr int invalid_parameter = 1;  // what CUPTI 12.9 returns for the RTX 5050
    EXPECT_THAT(counters_advice(invalid_parameter, "cuptiProfilerHostInitialize", "GB207"),
                AllOf(HasSubstr("GB207"), HasSubstr("newest CUDA Toolkit")));
}

bool loses_the_device(int code) {
    try {
        throw_cuda_error(static_cast<CUresult>(code), "testing", "text");
    } catch (const DeviceError& error) {
        return dynamic_cast<const DeviceLost*>(&error) != nullptr;
    }
}

TEST(CudaErrors, ThoseThatLastUntilTheProcessEndsLoseTheDevice) {
    // The errors that cuda.h says need a process restart, and the one seen after waking from sleep.
    for (const int code : {226, 700, 702, 714, 715, 716, 717, 718, 719, 721, 810, 911, 999})
        EXPECT_TRUE(loses_the_device(code)) << code;
    // A bad value, no memory, and a block that does not fit.
    for (const int code : {1, 2, 701}) EXPECT_FALSE(loses_the_device(code)) << code;
    EXPECT_THAT(error_of<DeviceLost>([] { throw_cuda_error(CUDA_ERROR_UNKNOWN, "testing", "text"); }),
                HasSubstr(on_windows ? "restart the computer" : "nvidia_uvm"));
    EXPECT_FALSE(is_kernel_fault(CUDA_ERROR_UNKNOWN)) << "sleep is not the fault of a user's kernel";
}

}  // namespace
}  // namespace wg::cuda
