// The `kernel` lesson with a launch that comes from the form.
#include "backends/cuda/compiler.h"
#include "core/text.h"
#include "instrument/arguments.h"
#include "instrument/compiled_source.h"
#include "runtime/saved_launches.h"
#include "runtime/snapshot.h"
#include "support/apis.h"
#include "support/driver.h"

namespace wg {
namespace {

class UserKernel : public testing::Test {
protected:
    void SetUp() override {
        if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    }

    Assignments with_file(const std::string& text, Assignments settings = {}) {
        settings["source"] = scratch.write("mine.cu", text);
        return settings;
    }
    View main_of_file(const std::string& text, const Assignments& settings = {}) {
        return main_of("kernel", with_file(text, settings), "none");
    }
    View panel_of_file(const std::string& text, const Assignments& settings = {}) {
        return panel_view("kernel", "none", with_file(text, settings));
    }

    Scratch scratch;
};

// A guess has a question mark.
std::string form_of(const View& panel) {
    std::vector<std::string> rows;
    for (const FormRow& row : first_block<Form>(panel.body).rows)
        rows.push_back(row.label + "=" + row.value + (row.is_guess ? "?" : ""));
    return join(rows, " ");
}

constexpr const char* strided_copy = R"(__global__ void copy(const float* in, float* out, int stride) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i * stride];
})";

TEST_F(UserKernel, IsCountedAndSteppedWithNoGpu) {
    const Assignments launch{{"grid", "2"}, {"block", "64"}, {"args", "in=256:index out=128:zero stride=2"}};
    const View main = main_of_file(strided_copy, launch);
    ASSERT_EQ(main.problem, "");
    EXPECT_EQ(metric(main, "global_sectors"), 4 * (8 + 4)) << "4 warps read 256 bytes and write 128";
    EXPECT_EQ(metric(main, "findings"), 0);
    EXPECT_EQ(main.provenance.value().source, Source::modelled);
    EXPECT_THAT(main.notes, testing::IsEmpty());
    EXPECT_GE(main.timeline_steps, 4) << "2 warps run 2 lines";
    EXPECT_EQ(std::prev(first_block<Listing>(main.body).shown.notes.upper_bound(2))->second.text, "6");
    EXPECT_THAT(words_of(panel_of_file(strided_copy, launch)), HasSubstr("--remote"));
}

TEST_F(UserKernel, AGuessIsMarkedAndBlamedForABadAccess) {
    EXPECT_EQ(form_of(panel_of_file(strided_copy, {{"block", "64"}, {"args", "stride=1"}})),
              "Kernel=copy Grid=256? Block=64 in=1048576:random? out=1048576:random? stride=1");
    const View main = main_of_file(strided_copy);
    EXPECT_GE(metric(main, "findings"), 1);
    EXPECT_THAT(join(main.notes, "\n"),
                AllOf(HasSubstr("mine.cu:3: out_of_bounds: "), HasSubstr("stride=65536"),
                      HasSubstr("guess may be the cause")));
}

TEST_F(UserKernel, ALaunchThatWouldTakeHoursIsRefused) {
    EXPECT_THAT(main_of_file("__global__ void k(int* a) { if (threadIdx.x == 9999) *a = 1; }",
                             {{"grid", "32768x32768"}, {"block", "1024"}})
                    .problem,
                HasSubstr("10 billion"));
}

TEST_F(UserKernel, AGuessedGridIsSmallEnoughToWaitFor) {
    const View panel = panel_of_file(R"(__global__ void pairs(const float* x, float* out, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        float sum = 0;
        for (int k = 0; k < n; ++k) sum += x[i] * x[k];
        out[i] = sum;
    })");
    const int grid = std::stoi(first_block<Form>(panel.body).rows.at(1).value);
    EXPECT_LT(grid, 256) << "the usual guess would take 134 million iterations";
    EXPECT_THAT(form_of(panel), HasSubstr(fmt::format("n={}?", 256 * grid)));
}

TEST_F(UserKernel, EveryKernelOfACoursesFileRunsWithoutItsMain) {
    const WorkingFolder folder(scratch);
    const auto run = [](Assignments settings) {
        settings["source"] = test_file("kernels/course.cu");
        const View main = main_of("kernel", settings, "none");
        EXPECT_EQ(main.problem, "") << describe(settings);
        EXPECT_EQ(metric(main, "findings"), 0) << join(main.notes, "\n");
        return main;
    };
    // Each of the 32 columns of a tile is read in 32 passes, and each row is written in one.
    EXPECT_EQ(metric(run({{"kernel", "transpose"}, {"grid", "2x2"}, {"block", "32x8"}, {"args", "n=64"}}),
                     "shared_wavefronts"),
              4 * 32 * (32 + 1));
    run({{"kernel", "reduce_strided"}});
    run({{"kernel", "reduce_halving"}});
    run({{"kernel", "reduce_halving"}, {"template", "double, 64"}});
    run({{"kernel", "product_tiled"}, {"grid", "4x4"}});
    run({{"kernel", "physics::stencil"}});
    run({{"kernel", "physics::update"}});
    EXPECT_FALSE(std::filesystem::exists(scratch.path("main_ran")));
}

TEST_F(UserKernel, EachKernelGetsItsOwnReport) {
    const std::string text = R"(
        __global__ void tiled(float* a) {
            __shared__ float tile[512];
            tile[threadIdx.x] = a[threadIdx.x];
            __syncthreads();
            float sum = tile[255 - threadIdx.x];
            a[threadIdx.x] = sum;
        }
        #define KERNEL(name) __global__ void name(float* a) { a[threadIdx.x] = 1; }
        KERNEL(sum))";
    const auto words_for = [&](const char* kernel) {
        return words_of(panel_of_file(text, {{"kernel", kernel}, {"grid", "1"}}));
    };
    EXPECT_THAT(words_for("tiled"), HasSubstr("2 KiB of shared"));
    EXPECT_THAT(words_for("sum"), HasSubstr("0 B of shared"));
    EXPECT_THAT(panel_of_file(text, {{"grid", "1"}}).notes, ElementsAre(HasSubstr("the first: tiled")));
}

TEST_F(UserKernel, ErrorsKeepTheirFilesAndLines) {
    std::filesystem::create_directory(scratch.path("lib"));
    scratch.write("lib/a.h", "#pragma once\n__device__ int twice(int x) {\n  return 2 * x;\n}\n");
    const std::string text =
        "#include <vector>\n#include \"lib/a.h\"\n__global__ void k(int* a) {\n  a[0] = twice(b);\n}\n";
    const View main = main_of_file(text);
    EXPECT_EQ(main.problem, scratch.path("mine.cu") + ":4: identifier \"b\" is undefined");
    EXPECT_TRUE(first_block<Listing>(main.body).shown.errors.contains(3));
    scratch.write("lib/a.h", "__device__ int b;\n__device__ int twice(int x) { return y; }\n");
    EXPECT_EQ(main_of_file(text).problem, scratch.path("lib/a.h") + ":2: identifier \"y\" is undefined");
    // Only NVRTC accepts this helper, so only its errors help.
    EXPECT_EQ(main_of_file("int one() { return 1; }\n__global__ void k(int* a) { *a = one(); }\n"
                           "__global__ void l(int* a) { *a = two; }")
                  .problem,
              scratch.path("mine.cu") + ":3: identifier \"two\" is undefined");
}

TEST_F(UserKernel, AMissingHeaderIsAnErrorUntilItIsThere) {
    const std::string text =
        "#include \"config.h\"\n#ifndef STEP\n#define STEP 1\n#endif\n"
        "__global__ void k(float* a) { a[threadIdx.x * STEP] = 0; }";
    Assignments launch{{"grid", "1"}, {"block", "32"}};
    const View missing = main_of_file(text, launch);
    EXPECT_THAT(missing.problem, HasSubstr("mine.cu:1: config.h: No such file"));
    EXPECT_EQ(std::ranges::count(missing.watched, std::filesystem::canonical(scratch.path()) / "config.h",
                                 &WatchedFile::path),
              1);
    std::filesystem::create_directory(scratch.path("other"));
    scratch.write("other/config.h", "#define STEP 8\n");
    launch["include"] = "other";
    EXPECT_EQ(metric(main_of_file(text, launch), "global_sectors"), 32);
    scratch.write("other/config.h", "#define STEP 2\n");
    EXPECT_EQ(metric(main_of_file(text, launch), "global_sectors"), 8);
}

TEST_F(UserKernel, ALaunchFileMustNameAKernelThatExists) {
    scratch.write("mine.cu.launch", "Warpglass launch 1\nkernel: cpoy\nblock: 1024\n");
    EXPECT_THAT(main_of_file(strided_copy).problem,
                AllOf(HasSubstr("out of date"), HasSubstr("no kernel 'cpoy'"), HasSubstr("are: copy")));
}

TEST_F(UserKernel, WhatCannotBeHandledIsRefusedByName) {
    for (const auto& [text, named] :
         {std::pair("__device__ int nothing;", "no __global__ function"),
          {"template <int N> __global__ void k() {}", "set both kernel and template"},
          {"struct M { float p[4]; }; __global__ void k(M m) {}", "'m.p': It is passed by value"},
          {"__global__ void k(float** rows) {}", "'rows': It points to pointers"}})
        EXPECT_THAT(main_of_file(text).problem, HasSubstr(named));
    for (const auto& [args, named] : {std::pair("m=1", "Its parameters are: a, n"),
                                      {"n=1.5", "'1.5' is not a whole number"},
                                      {"n=3000000000", "fits in 4 bytes"},
                                      {"a=0:zero", "ELEMENTS:FILL"},
                                      {"a=4:purple", "'purple'"}})
        EXPECT_THAT(main_of_file("__global__ void k(float* a, int n) {}", {{"args", args}}).problem,
                    HasSubstr(named));
    EXPECT_THAT(main_of_file("__global__ void __launch_bounds__(64) k() {}", {{"block", "128"}}).problem,
                HasSubstr("allows at most 64"));
}

TEST_F(UserKernel, ArgumentsGetTheCompilersTypes) {
    const View main =
        main_of_file(R"(
        typedef const double* Values;
        struct Matrix { short rows; unsigned char* data; };
        __global__ void k(Values a, Matrix m, float c, float3* d) {
            printf("%g %d %d %g %g", a[5], m.rows, m.data[3], c, d[9].z);
        })",
                     {{"grid", "1"}, {"block", "1"}, {"args", "2*3:index m.rows=-2 4B:7/9 1.5f 10:one"}});
    ASSERT_EQ(main.problem, "");
    EXPECT_EQ(std::get<Text>(main.side.back()).text, "5 -2 9 1.5 1");
}

TEST(KernelArguments, MayBeHexadecimalOrHalves) {
    const auto bytes_of = [](const char* text, const Parameter& type) {
        return arguments_of({.values = {text}}, {type}).at(0).bytes;
    };
    const auto word_of = [&](const char* text) {
        return elements_of<uint32_t>(bytes_of(text, {Parameter::Kind::signed_integer, 4})).at(0);
    };
    EXPECT_THAT((std::array{word_of("0x10"), word_of("0xFFu"), word_of("0x80000000"), word_of("2x10")}),
                ElementsAre(16, 255, 1U << 31, 20));
    EXPECT_THAT(error_of([&] { word_of("0x100000000"); }), HasSubstr("fits in 4 bytes"));
    EXPECT_THAT(bytes_of("1", {Parameter::Kind::real, 2}), ElementsAre(0x00, 0x3C));
    EXPECT_THAT(bytes_of("1", {Parameter::Kind::bfloat, 2}), ElementsAre(0x80, 0x3F));
}

TEST_F(UserKernel, LaunchFormatVersion1OpensWholeAndTheFormSavesIt) {
    const std::string sample = read_file(test_file("formats/launch_v1.cu.launch"), "");
    const std::string launch = scratch.write("mine.cu.launch", sample);
    Driver driver("ids");
    driver.session().open_file(scratch.write(
        "mine.cu", "template <class T, int N> __global__ void fill(T* out, T value) { *out = value; }"));
    driver.settle();
    EXPECT_EQ(form_of(driver.panel()),
              "Kernel=fill Template=float, 64 Grid=4x2 Block=64 Shared bytes=256 out=512:zero value=1.5");
    driver.click("fold_panel");
    driver.type("form/args/value", "2");
    driver.type("form/args/out", "32 * 32:one");
    EXPECT_EQ(read_file(launch, ""), sample);
    driver.click("form/save");
    EXPECT_EQ(read_file(launch, ""), replaced(sample, "512:zero value=1.5", "32*32:one value=2"));
}

TEST(KernelExamples, EditACopyWritesANewFileAndOpensIt) {
    const Scratch scratch;
    const WorkingFolder folder(scratch);
    scratch.write("my_transpose.cu", "mine");
    Driver driver("banks", "model", "recorded");
    driver.click("edit/copy");
    EXPECT_EQ(driver.setting("source"), "my_transpose-2.cu");
    EXPECT_EQ(read_file(scratch.path("my_transpose.cu"), ""), "mine");
    EXPECT_TRUE(driver.log().items.contains("editor"));
}

TEST(KernelExamples, AClickOpensTheWorstAccessInItsLesson) {
    Driver driver("kernel", "model", "recorded");
    driver.click("line/16/1");
    EXPECT_EQ(driver.session().state().lesson->name, "banks");
    EXPECT_EQ(metric(driver.view(), "wavefronts"), 8) << "32 lanes, 8 words apart";
    driver.press(ImGuiMod_Ctrl | ImGuiKey_Z);
    driver.click("try/particles");
    driver.click("line/12/2");
    EXPECT_EQ(driver.session().state().lesson->name, "coalescing");
    EXPECT_EQ(metric(driver.view(), "sectors"), 32);
}

TEST(KernelExamples, AnotherKernelOfTheMenuKeepsTheLaunchAndItsRecordedTime) {
    const Assignments mended = find_lesson("kernel")->preset("mended").settings;
    const Assignments from_menu{{"kernel", "sum_halving"}};
    EXPECT_EQ(metric(main_of("kernel", from_menu), "shared_wavefronts"),
              metric(main_of("kernel", mended), "shared_wavefronts"));
    const View panel = panel_view("kernel", "recorded", from_menu);
    EXPECT_THAT(form_of(panel), HasSubstr("Grid=4096 "));
    EXPECT_EQ(metric(panel, "kernel_ms"), metric(panel_view("kernel", "recorded", mended), "kernel_ms"));
    EXPECT_FALSE(panel.provenance.value().older_source);
}

TEST(KernelExamples, WithNoCompilerTheRecordingGivesTheCounts) {
    CachingGpu gpu(std::make_shared<Backends>(), {parse_graphics("model"), parse_compute("recorded")});
    const View recorded =
        find_lesson("kernel")->main_view(settings_of("kernel", {{"source", "particles"}}), gpu);
    EXPECT_EQ(recorded.provenance.value().source, Source::recorded);
    EXPECT_THAT(words_of(recorded), HasSubstr("has no steps"));
    EXPECT_EQ(metric(recorded, "global_sectors"),
              metric(main_of("kernel", {{"source", "particles"}}, "none"), "global_sectors"));
}

// Answers as a server does, up to the point where its GPU would start.
class PretendServer : public KernelDevice {
public:
    explicit PretendServer(std::vector<runtime::Snapshot>& received) : received_(received) {}

    DeviceInfo info() const override {
        return {.provenance = {Source::measured, "Pretend"}, .language = Language::cuda, .architecture = 80};
    }

    KernelResult run(const ComputeRequest& sent, const KernelHints& /*hints*/) override {
        const ComputeRequest request =
            decode<WorkerRequest>(encode(WorkerRequest{.kernel = sent})).kernel.value();
        KernelResult result{.device = info()};
        if (const auto* source = std::get_if<UserSourceRequest>(&request)) {
            result.compiled = cuda::Compiler().compile_user_file(source->sources.at(user_kernel_file), 80);
        } else {
            const Bytes& bytes = *std::get<UserKernelRequest>(request).data.bytes;
            const Scratch folder;
            runtime::write_snapshot(runtime::decode_launch(std::string(bytes.begin(), bytes.end())),
                                    {folder.path()}, 1);
            received_.push_back(runtime::SnapshotFolder{folder.path()}.read(0));
            result.milliseconds.value = {0.25};
        }
        return decode<KernelResult>(encode(result));
    }

private:
    std::vector<runtime::Snapshot>& received_;
};

// A laptop with no compiler of its own.
struct LaptopWithServer : Backends {
    std::unique_ptr<KernelDevice> open_kernels(const DeviceName& /*name*/, const Reporter& /*report*/,
                                               const std::stop_token& /*stop*/) override {
        return std::make_unique<PretendServer>(received);
    }

    std::vector<runtime::Snapshot> received;
};

TEST_F(UserKernel, OnlyACleanLaunchGoesToTheGpuAndOnlyOnce) {
    const auto laptop = std::make_shared<LaptopWithServer>();
    CachingGpu gpu(laptop, {parse_graphics("model"), parse_compute("cuda")});
    const auto panel_for = [&](const char* args, const char* step) {
        const Assignments launch{{"grid", "2"}, {"block", "64"}, {"args", args}, {"step", step}};
        return find_lesson("kernel")->panel_view(settings_of("kernel", with_file(strided_copy, launch)), gpu);
    };
    EXPECT_THAT(words_of(panel_for("in=128:one out=128:zero stride=2", "1")), HasSubstr("not run on a GPU"));
    EXPECT_THAT(laptop->received, testing::IsEmpty());
    for (const char* step : {"1", "2"})
        EXPECT_EQ(metric(panel_for("in=256:one out=128:zero stride=2", step), "kernel_ms"), 0.25);
    ASSERT_EQ(laptop->received.size(), 1U);
    const runtime::Snapshot& launch = laptop->received.front();
    EXPECT_EQ(launch.why_not, "");
    EXPECT_THAT(launch.grid, ElementsAre(2, 1, 1));
    ASSERT_EQ(launch.memory.size(), 2U);
    EXPECT_EQ(launch.memory[0].bytes, 1024U);
}

TEST(UserKernelOnHopper, TheModelAgreesWithTheCounters) {
    if (!is_hopper()) GTEST_SKIP() << "It needs an H100 or H200.";
    LocalGpu gpu("model", "cuda");
    for (const char* example : {"reduce", "particles", "blur"}) {
        const Settings settings = settings_of("kernel", {{"source", example}, {"counters", "on"}});
        const View panel = find_lesson("kernel")->panel_view(settings, gpu);
        const View main = find_lesson("kernel")->main_view(settings, gpu);
        EXPECT_GT(metric(panel, "kernel_ms"), 0) << words_of(panel);
        for (const auto& [modelled, counted] :
             {std::pair("shared_wavefronts", "counted_wavefronts"), {"global_sectors", "counted_sectors"}})
            EXPECT_NEAR(metric(main, modelled), metric(panel, counted), 0.05 * metric(panel, counted))
                << example;
    }
}

}  // namespace
}  // namespace wg
