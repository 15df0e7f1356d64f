// The `kernel` lesson where there is no nvcc, as on Windows.
#include "backends/cuda/compiler.h"
#include "instrument/cuda_tools.h"
#include "platform/system.h"
#include "ptx/parse/narrow_long.h"
#include "ptx/parse/parser.h"
#include "support/apis.h"

namespace wg {
namespace {

class WithoutNvcc : public testing::Test {
protected:
    void SetUp() override {
        if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    }

    CompiledSourcePtr compile(const std::string& text) const {
        return local_backends()->cuda_tools()->compile({scratch.path("mine.cu"), text});
    }

    Scratch scratch;

private:
    WithVariable no_nvcc_{"WARPGLASS_NVCC", scratch.path("absent")};
};

TEST_F(WithoutNvcc, KernelsMayIncludeCommonHeadersAndTheToolkits) {
    const CompiledSourcePtr made = compile(R"(#include <cstdint>
#include <cstdio>
#include <cfloat>
#include <cuda_runtime.h>
#include <cmath>
#include <cuda_fp16.h>
#include <mma.h>
#include <cooperative_groups.h>
static_assert(sizeof(std::int64_t) == 8 && FLT_MAX == 3.402823466e38f && 1 + DBL_EPSILON > 1);
__global__ void k(half* out, int64_t n) { out[cooperative_groups::this_grid().thread_rank()] = std::sqrt(float(n)); })");
    ASSERT_EQ(made->errors, "");
    EXPECT_EQ(made->kernels.at(0).declaration.parameters.at(1).type.bytes, 8U);
}

TEST_F(WithoutNvcc, AChangeToTheUsersOwnHeaderIsNoticed) {
    const std::string text = "#include \"outer.h\"\n__global__ void k(int* out) { *out = N; }";
    scratch.write("outer.h", "#include \"inner.h\"\n");
    for (const std::string number : {"1234", "5678"}) {
        scratch.write("inner.h", "#define N " + number);
        EXPECT_THAT(compile(text)->code.ptx, HasSubstr(number));
    }
}

TEST_F(WithoutNvcc, AMistakeIsReportedButHostCodeAsksForWhatItNeeds) {
    EXPECT_THAT(compile("#include <cstdio>\n__global__ void k() { typo(); }")->errors, HasSubstr("typo"));
    for (const char* text : {"#include <vector>\n", "#include <cstdio>\nint main() { puts(\"\"); }"})
        EXPECT_THAT(error_of<DeviceError>([&] { compile(text); }), HasSubstr(on_windows ? "WSL" : "nvcc"));
}

TEST_F(WithoutNvcc, AServerKeepsAWindowsPath) {
    const CudaSource source{"C:\\Users\\me\\k.cu", "__global__ void k(int* out) { *out = 1; }"};
    const CompilerOutput made = cuda::Compiler().compile_user_file(text_for_nvrtc(source), 90);
    for (const std::string& text : {made.ptx, made.debug_ptx})
        EXPECT_EQ(ptx::parse_module(text).files.at(1), source.path);
}

TEST_F(WithoutNvcc, PrintfReadsFourBytesForALongFromWindows) {
    // An int stands for Windows's long.
    const std::string ptx = cuda::Compiler().compile_ptx(
        {{{"k.cu", R"(extern "C" __global__ void k() { printf("%ld %lu %lld", -1, 2, 3ll << 32); })"}},
         "k.cu",
         90});
    ptx::RestoredLaunch gpu({.modules = {ptx::narrow_long_comment + ptx}, .symbol = "k"}, false);
    EXPECT_EQ(ptx::run_launch(gpu.memory, gpu.launch).output, "-1 2 12884901888");
}

TEST(WithoutNvrtc, ThePrebuiltCodeRunsTheLessonsAndNamesThisInstallationsFiles) {
    if (has_nvrtc() || !std::filesystem::exists(data_path("prebuilt")))
        GTEST_SKIP() << "needs an installation with prebuilt code, and no NVRTC";
    EXPECT_EQ(panel_view("banks", "model").provenance.value().source, Source::modelled);
    const View race = main_of("kernel", {{"source", "race"}}, "none");
    EXPECT_GT(metric(race, "findings"), 0);
    EXPECT_THAT(words_of(race), Not(HasSubstr("/share/warpglass")));
    EXPECT_THAT(words_of(panel_view("banks", "model:rtx2060", {{"padding", "7"}})),
                AllOf(HasSubstr("CUDA Toolkit"), Not(HasSubstr("desktop app"))));
}

}  // namespace
}  // namespace wg
