// The CUDA back end on a simulated GPU with a watchdog.
#include <cstring>

#include "backends/cuda/cuda_device.h"
#include "backends/cuda/installation.h"
#include "backends/cuda/relocation.h"
#include "backends/cuda/replay.h"
#include "backends/cuda/watchdog.h"
#include "backends/stand_ins/simulated_gpu.h"
#include "devices/submissions.h"
#include "platform/programs.h"
#include "ptx/addresses.h"
#include "requests/gpu.h"
#include "support/basics.h"
#include "support/with_variable.h"

namespace wg::cuda {
namespace {

constexpr uint64_t model_address = ptx::device_start + (2 << 20);

std::filesystem::path stand_ins() {
    return program_folder() / "stand_ins";
}

// Once these are loaded, they answer to the names of the real ones.
SimulatedGpu& fresh_gpu() {
    SharedLibrary::open({(stand_ins() / "bin/libnvrtc.so.12").string()});
    const SharedLibrary library =
        SharedLibrary::open({(stand_ins() / "bin" / driver_library_name()).string()}).value();
    return *library.function<SimulatedGpu*()>("simulated_gpu")() = {};
}

class DisplayGpu : public testing::Test {
protected:
    static constexpr int blocks = 4096;

    KernelResult run(double launch_ms, const std::string& ptx = "") {
        gpu.block_ms = launch_ms / blocks;
        return open_cuda(0)->run(KernelRequest{.sources = {{"k.cu", ptx}},
                                               .buffers = {{4}},
                                               .operation = Launch{"k", {}, {blocks, 1}, {32, 1}, {0}},
                                               .timing = {.batches = 9}},
                                 {});
    }

    // Times a user's kernel that has one pointer, and whose one thread goes round a loop.
    static double replay(int iterations) {
        ptx::SavedLaunch saved{
            .modules = {fmt::format(
                ".version 8.0\n.target sm_90\n.address_size 64\n"
                ".visible .entry k(.param .u64 out) {{\n.reg .b32 %r<2>;\n.reg .pred %p<2>;\n"
                "mov.u32 %r1, 0;\n$L:\nadd.s32 %r1, %r1, 1;\nsetp.lt.s32 %p1, %r1, {};\n"
                "@%p1 bra $L;\nret;\n}}\n",
                iterations)},
            .symbol = "k",
            .memory = {{.address = model_address, .bytes = 64}}};
        saved.launch.parameters.resize(sizeof model_address);
        std::memcpy(saved.launch.parameters.data(), &model_address, sizeof model_address);
        const TemporaryFolder folder;
        runtime::write_snapshot(saved, {folder.path()}, 1);
        return Replayer(0).time({folder.path()}, 0, false);
    }

    SimulatedGpu& gpu = fresh_gpu();

private:
    WithVariable toolkit_{"CUDA_PATH", stand_ins().string()};
};

TEST_F(DisplayGpu, TimedLaunchesAreSpreadOverSubmissions) {
    for (const double launch_ms : {0.125, 64.0, 256.0, 768.0}) {
        gpu = {};
        EXPECT_THAT(run(launch_ms).milliseconds.value.value(),
                    AllOf(testing::SizeIs(9), testing::Each(launch_ms)));
        EXPECT_LE(gpu.longest_ms, std::max(launch_ms, longest_submission_ms));
    }
}

TEST_F(DisplayGpu, ALaunchThatWouldTakeTooLongIsRefusedBeforeItRuns) {
    EXPECT_THAT(error_of<NoAnswer>([&] { run(2000); }), HasSubstr("about 2000 ms"));
    EXPECT_LE(gpu.longest_ms, longest_submission_ms);
}

TEST_F(DisplayGpu, AKernelThatReadsTheGridsSizeIsNeverRunInPart) {
    run(1, "mov.u32 %r1, %nctaid.x;");
    EXPECT_EQ(gpu.fewest_blocks, blocks);
}

TEST_F(DisplayGpu, OneWithNoWatchdogHasNoTrialsAndNoPauses) {
    gpu.is_under_wddm = false;
    EXPECT_TRUE(run(2048).milliseconds);
    EXPECT_EQ(gpu.fewest_blocks, blocks);
    EXPECT_EQ(gpu.longest_ms, 10 * 2048);
}

TEST_F(DisplayGpu, AUsersKernelGetsTheAddressesThatTheDriverChose) {
    gpu.block_ms = 2;
    EXPECT_EQ(replay(10), 2);
    EXPECT_EQ(gpu.first_argument, gpu.last_allocation);
    EXPECT_FALSE(gpu.was_asked_for_an_address);

    gpu.is_under_wddm = false;
    EXPECT_THROW(replay(10), DeviceError);
    EXPECT_TRUE(gpu.was_asked_for_an_address);
}

TEST_F(DisplayGpu, AUsersKernelThatCouldTakeTooLongIsNotLaunched) {
    EXPECT_THAT(error_of<DeviceError>([] { replay(4'000'000); }), HasSubstr("Give it less work"));
    EXPECT_EQ(gpu.fewest_blocks, UINT64_MAX);
}

TEST(Watchdog, HomeworkRunsOnALaptopButHeavyWorkOfEachKindDoesNot) {
    const auto is_short = [](uint32_t blocks, const ptx::Counts& counts) {
        return slowest_milliseconds({.grid = {blocks, 1, 1}, .block = {256, 1, 1}, .counts = counts}, 14) <=
               longest_launch_ms;
    };
    // A naive product of 1024 × 1024 matrices: 2^25 iterations of a warp, with 6 instructions and 5 sectors.
    constexpr uint64_t iterations = 1 << 25;
    const ptx::Counts product{.instructions = 6 * iterations,
                              .active_lanes = 6 * iterations * 32,
                              .global_sectors = 5 * iterations};
    EXPECT_TRUE(is_short(4096, product));
    EXPECT_FALSE(is_short(1, product));
    // 200 GB would take over 1.5 s at a GTX 1650's 128 GB/s.
    EXPECT_FALSE(is_short(4096, {.global_sectors = 200'000'000'000 / 32}));
    // One address takes about one atomic per cycle.
    EXPECT_FALSE(is_short(4096, {.global_atomics = 2'000'000'000}));
}

runtime::Snapshot snapshot_with(const std::vector<uint64_t>& words, std::vector<uint32_t> offsets) {
    runtime::Snapshot snapshot{.parameters = std::vector<uint8_t>(words.size() * sizeof(uint64_t)),
                               .parameter_offsets = std::move(offsets),
                               .memory = {{model_address, 16}, {model_address + (4 << 20), 16, 16}}};
    std::memcpy(snapshot.parameters.data(), words.data(), snapshot.parameters.size());
    return snapshot;
}

TEST(Relocation, ChangesPointersInStructsButNotNumbersSideBySide) {
    // A struct of a size and a pointer, and then two ints.
    runtime::Snapshot snapshot = snapshot_with({7, model_address + (4 << 20), model_address}, {0, 16, 20});
    relocate(snapshot, std::vector<uint64_t>{0x100, 0x200});
    EXPECT_EQ(snapshot.parameters, snapshot_with({7, 0x200, model_address}, {}).parameters);
    EXPECT_EQ(snapshot.memory[0].address, 0x100U);
}

TEST(Relocation, RefusesPointersThatItCannotBeSureOf) {
    runtime::Snapshot snapshot = snapshot_with({model_address + 4}, {0});
    EXPECT_THROW(relocate(snapshot, std::vector<uint64_t>{0x100, 0x200}), DeviceError);
    std::string contents(32, '\1');
    EXPECT_NO_THROW(require_no_stored_pointers(snapshot, contents));
    std::memcpy(&contents[24], &model_address, sizeof model_address);
    EXPECT_THROW(require_no_stored_pointers(snapshot, contents), DeviceError);
}

}  // namespace
}  // namespace wg::cuda
