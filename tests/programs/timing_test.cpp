// Which launches may reach a GPU, and what they take there.
#include "programs/timing.h"

#include <cstring>

#include "core/files.h"
#include "platform/shared_library.h"
#include "programs/run_program.h"
#include "programs/workspace.h"

namespace wg::programs {
namespace {

// Stands for a GPU, and keeps what it was sent.
class RecordingTimer : public LaunchTimer {
public:
    OrReason<Provenance> open() override {
        return {Provenance{.source = Source::measured, .device = "Test GPU"}};
    }

    OrReason<double> time(const runtime::SnapshotFolder& folder, uint64_t launch,
                          bool /*is_device_linked*/) override {
        snapshots.push_back(folder.read(launch));
        contents.push_back(read_file(folder.contents(launch), "snapshot"));
        if (fails) throw DeviceError("The GPU was lost.");
        return {0.25};
    }

    bool fails = false;
    std::vector<runtime::Snapshot> snapshots;
    std::vector<std::string> contents;
};

template <class Value>
Value value_at(const void* bytes, size_t offset) {
    Value value{};
    std::memcpy(&value, static_cast<const char*>(bytes) + offset, sizeof value);
    return value;
}

TEST(CudaTiming, SavesWhatALaunchBeganWithAndSkipsWhatAGpuCannotRepeat) {
    const Workspace workspace;
    workspace.write("main.cu", R"(
#include <cstdio>
__device__ int step = 1;
__global__ void add(int* data) { *data += step; }
__global__ void heap(int* data) { int* own = (int*)malloc(4); *data = own != nullptr; free(own); }
__global__ void timed(int* data) { *data = clock(); }
__global__ void prints(int* data) { if (*data == -1) printf("never"); }
__device__ __noinline__ int tree(int n) { return n < 2 ? n : tree(n - 1) + tree(n - 2); }
__global__ void recursive(int* data, int n) { *data = tree(n); }
__global__ void waits(volatile int* data) {
    if (blockIdx.x == 1) atomicExch((int*)data, -5);
    else while (*data != -5) {}
}
int main() {
    int *data, *inside, *pinned, first = 70, five = 5;
    cudaMalloc(&data, 4);
    cudaMemcpy(data, &first, 4, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(step, &five, 4);
    for (int i = 0; i < 2; ++i) add<<<1, 1>>>(data);
    cudaGetSymbolAddress((void**)&inside, step);
    add<<<1, 1>>>(inside);
    cudaMallocHost(&pinned, 4);
    add<<<1, 1>>>(pinned);
    heap<<<1, 1>>>(data);
    timed<<<1, 1>>>(data);
    recursive<<<1, 1>>>(data, 5);
    prints<<<1, 1>>>(data);
    waits<<<2, 1>>>(data);
    return cudaDeviceSynchronize();
})");
    RecordingTimer timer;
    const ProgramResult result =
        run_program({.files = {workspace.path("main.cu")}, .wants_report = true}, &timer);
    ASSERT_EQ(result.status, 0) << result.summary;
    ASSERT_EQ(timer.snapshots.size(), 1) << result.summary;
    const runtime::Snapshot& snapshot = timer.snapshots[0];
    ASSERT_EQ(snapshot.memory.size(), 2);
    for (const runtime::SavedMemory& saved : snapshot.memory) {
        EXPECT_EQ(value_at<int>(timer.contents[0].data(), saved.offset), saved.variable == "step" ? 5 : 70);
        EXPECT_EQ(saved.address == value_at<uint64_t>(snapshot.parameters.data(), 0), saved.variable.empty());
        EXPECT_FALSE(saved.is_untouched);
    }

    const nlohmann::json launches = nlohmann::json::parse(result.report)["launches"];
    EXPECT_EQ(launches[0]["figures"].back(),
              nlohmann::json::parse(R"({"name": "kernel_ms", "value": 0.25, "unit": "ms",
                                                                      "source": "measured", "device": "Test GPU"})"));
    std::vector<std::string> reasons;
    for (size_t i = 1; i < launches.size(); ++i) reasons.push_back(launches[i]["unavailable"][0]["reason"]);
    EXPECT_THAT(reasons,
                ElementsAre(HasSubstr("first few different"), HasSubstr("variable step"),
                            HasSubstr("host's memory"), HasSubstr("malloc"), HasSubstr("clock"),
                            HasSubstr("recursive"), HasSubstr("printf"), HasSubstr("wait for each other")));
    EXPECT_THAT(result.summary,
                AllOf(HasSubstr("measured on Test GPU"), HasSubstr("launch 1 add<<<1, 1>>>  250 µs"),
                      HasSubstr("timed was not timed. It reads the clock")));
}

class CudaTimingGate : public testing::Test {
protected:
    CudaTimingGate() {
        for (const int launch : {0, 1}) {
            workspace.write(fmt::format("saved/{}.bytes", launch), "");
            workspace.write(fmt::format("saved/{}.json", launch),
                            R"({"symbol": "k", "why_not": "", "module": 0, "modules": 1,
                "grid": [1, 1, 1], "block": [1, 1, 1], "shared_bytes": 0, "is_cooperative": false, "parameters": [],
                "parameter_offsets": [], "memory": [], "counts": {"instructions": 0, "active_lanes": 0,
                "shared_wavefronts": 0, "global_sectors": 0, "shared_atomics": 0, "global_atomics": 0}})");
        }
    }

    // Returns how many launches reached the GPU.
    size_t timed(History history, const Options& options = {}) {
        timer.snapshots.clear();
        add_times(history, options, {}, {workspace.path("saved")}, timer);
        EXPECT_EQ(history.why_no_times.empty(), !timer.snapshots.empty());
        return timer.snapshots.size();
    }

    static History after(const runtime::Message& message) {
        History history;
        history.add(runtime::Launched{.symbol = "k"});
        history.add(message);
        return history;
    }

    Workspace workspace;
    RecordingTimer timer;
};

TEST_F(CudaTimingGate, OpensOnlyAfterACompleteCheckedAndCleanRun) {
    const History clean = after(runtime::Repeated{"k"});
    EXPECT_EQ(timed(clean), 2);
    EXPECT_EQ(timed(clean, {.checks = false}), 0);
    EXPECT_EQ(timed(clean, {.sample = 1}), 0);
    for (const ptx::Outcome& outcome :
         {ptx::Outcome{.findings = {{}}}, ptx::Outcome{.ending = ptx::Ending::trap},
          ptx::Outcome{.ending = ptx::Ending::unsupported}, ptx::Outcome{.lost_checks = true}})
        EXPECT_EQ(timed(after(runtime::Launched{.symbol = "other", .outcome = outcome})), 0);
    EXPECT_EQ(timed(after(runtime::Refused{"something"})), 0);
    EXPECT_EQ(timed(after(runtime::Repeated{"unknown"})), 0);
    History stopped = clean;
    stopped.is_interrupted = true;
    EXPECT_EQ(timed(stopped), 0);
    History crashed = clean;
    crashed.exit = {139, 11};
    EXPECT_EQ(timed(crashed), 0);
}

TEST_F(CudaTimingGate, ClosesWhenTheGpuFails) {
    timer.fails = true;
    EXPECT_EQ(timed(after(runtime::Repeated{"k"})), 1);
}

// The work of each launch is known only from its memory, so the times show that the GPU had the same data.
TEST(CudaTimingOnHopper, RepeatsLaunchesWithTheirData) {
    if (!SharedLibrary::open({"libcuda.so.1"})) GTEST_SKIP() << "This needs an NVIDIA GPU.";
    const Workspace workspace;
    workspace.write("other.cu", "__device__ float next(float x) { return x * 0.5f + 1; }");
    const std::string source = R"(
#include <cooperative_groups.h>
#include <cstdio>
#ifdef ALONE
__device__ float next(float x) { return x * 0.5f + 1; }
#endif
__device__ float next(float x);
struct Job { char tag; int* steps; float* out; };
__constant__ int scale = 1;
__global__ void work(char tag, const Job* job) {
    extern __shared__ float s[];
    s[threadIdx.x] = tag;
    for (int i = 0; i < min(*job->steps * scale, 100000); ++i) s[threadIdx.x] = next(s[threadIdx.x]);
    job->out[threadIdx.x] = s[threadIdx.x];
}
__global__ void together(float* out) { out[blockIdx.x] = cooperative_groups::this_grid().is_valid(); }
int main() {
    Job job{}, *on_gpu;
    cudaMalloc(&job.steps, 4), cudaMalloc(&job.out, 5 << 20), cudaMalloc(&on_gpu, sizeof job);
    cudaMemcpy(on_gpu, &job, sizeof job, cudaMemcpyHostToDevice);
    cudaFuncSetAttribute(work, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000);
    for (int i = 0, steps = 1000, factor = 1; i < 3; ++i, (i == 1 ? steps : factor) *= 10) {
        cudaMemcpy(job.steps, &steps, 4, cudaMemcpyHostToDevice);
        cudaMemcpyToSymbol(scale, &factor, 4);
        work<<<1, 32, 50000>>>(i, on_gpu);
    }
    void* arguments[] = {&job.out};
    cudaLaunchCooperativeKernel((void*)together, 2, 1, arguments);
    printf("once");
    return cudaDeviceSynchronize();
})";
    for (const char* word : {"-DALONE", "other.cu"}) {
        const CudaRun ran = workspace.run_source(source, {word, "--compute", "auto"});
        ASSERT_EQ(ran.status, 0) << ran.err;
        EXPECT_EQ(ran.out, "once");
        const nlohmann::json launches = ran.report["launches"];
        EXPECT_GT(figure(launches[1], "kernel_ms"), 2 * figure(launches[0], "kernel_ms")) << ran.err;
        EXPECT_GT(figure(launches[2], "kernel_ms"), 2 * figure(launches[1], "kernel_ms")) << ran.err;
        EXPECT_GT(figure(launches[3], "kernel_ms"), 0) << ran.err;
    }
}

}  // namespace
}  // namespace wg::programs
