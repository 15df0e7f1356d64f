// Every lesson's kernels on the model GPU, with its checks for races and bounds.
#include <set>

#include "core/text.h"
#include "devices/model/model_machine.h"
#include "instrument/launch_file.h"
#include "instrument/lesson_fills.h"
#include "lessons/shared/cuda_requests.h"
#include "lessons/shared/matmul_kernels.h"
#include "lessons/shared/memory_kernels.h"
#include "lessons/shared/throughput_kernels.h"
#include "requests/shipped_sources.h"
#include "support/apis.h"
#include "support/support.h"

namespace wg {
namespace {

// Remembers the kernels that it was asked to run.
class WatchedModel : public LocalGpu {
public:
    WatchedModel() : LocalGpu("model", "model") {}

    std::set<std::string> kernels;

protected:
    KernelAnswer answer_kernel(const ComputeRequest& request, const KernelOptions& options) override {
        if (const auto* kernel = std::get_if<KernelRequest>(&request)) {
            for (const Launch& launch : kernel->all_launches()) kernels.insert(launch.kernel);
        }
        return LocalGpu::answer_kernel(request, options);
    }
};

std::vector<const Lesson*> lessons_with_kernels() {
    std::vector<const Lesson*> all;
    for (const Lesson& lesson : lessons()) {
        if (lesson.has_panel && lesson.source_extensions.empty()) all.push_back(&lesson);
    }
    return all;
}

// The defaults, the presets, and each listed value of each control alone.
std::vector<Assignments> states_to_model(const Lesson& lesson) {
    std::vector<Assignments> states{{}};
    for (const Preset& preset : lesson.presets) states.push_back(preset.settings);
    for (const SettingSpec& spec : lesson.defaults.specs()) {
        const bool is_control = spec.placement == Placement::main || spec.placement == Placement::panel;
        if (!is_control || spec.type.opens_files || !lesson.defaults.matters(spec)) continue;
        for (const std::string& value : spec.type.listed_values()) states.push_back({{spec.key, value}});
    }
    if (lesson.name == "banks")
        append(states, combinations({{"bytes", {"1", "2", "4", "8", "16"}}, {"op", {"load", "store"}}},
                                    {{"pattern", "custom"}}));
    return states;
}

// Some settings are there to show a mistake, one has no kernel, and the model refuses wgmma.
bool is_meant_to_be_right(const std::string& lesson, const Assignments& changes) {
    const auto has = [&](const char* key, const char* value) {
        return changes.contains(key) && changes.at(key) == value;
    };
    return !has("barrier", "off") && !has("bounds_check", "off") && !has("grid", "3") &&
           !has("grid", "4x4") && !has("method", "hopper") && !has("method", "racy") &&
           !(lesson == "coalescing" && has("pattern", "custom"));
}

void expect_only_counts(const View& view) {
    for (const Metric& each : view.metrics) {
        EXPECT_THAT(each.unit, Not(testing::AnyOf("ms", "GB/s", "TFLOP/s", "cycles"))) << each.name;
        EXPECT_THAT(each.name, Not(testing::AnyOf(HasSubstr("speedup"), HasSubstr("sms_seen")))) << each.name;
        EXPECT_NE(each.provenance.source, Source::recorded) << each.name;
    }
    for (const Unavailable& each : view.unavailable) EXPECT_NE(each.reason, "") << each.name;
}

TEST(ModelCompute, EveryKernelIsRightAndHasNoFinding) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    WatchedModel gpu;
    for (const Lesson* lesson : lessons_with_kernels()) {
        for (const Assignments& changes : states_to_model(*lesson)) {
            if (!is_meant_to_be_right(lesson->name, changes)) continue;
            SCOPED_TRACE(lesson->name + " " + describe(changes));
            const Settings settings = settings_of(lesson->name, changes);
            const View panel = lesson->panel_view(settings, gpu);
            EXPECT_EQ(metric(panel, "wrong_elements"), 0);
            EXPECT_EQ(metric(panel, "findings"), 0) << words_of(panel);
            EXPECT_GT(metric(panel, "global_sectors"), 0);
            EXPECT_THAT(panel.notes, Contains(HasSubstr("small size")));
            EXPECT_EQ(std::ranges::count(panel.unavailable, "kernel_ms", &Unavailable::name), 1);
            expect_only_counts(panel);
            if (!lesson->needs_cuda) continue;
            const View main = lesson->main_view(settings, gpu);
            EXPECT_THAT(main.body, Not(IsEmpty()));
            expect_only_counts(main);
        }
    }
    // Only charts of times ask for these.
    const DeviceInfo model = model_compute_info();
    for (const KernelRequest& request :
         {fma_peak_kernel(model), tensor_peak_kernel(model), chase_kernel(Space::registers, 16 << 10),
          chase_kernel(Space::shared, 16 << 10), resident_kernel(8, true, model)}) {
        const KernelAnswer answer = gpu.run(request);
        ASSERT_TRUE(answer.result) << answer.miss.reason;
        EXPECT_EQ(answer.result->wrong_elements, 0U) << request.workload.name;
        EXPECT_EQ(answer.result->model->findings.size() + answer.result->model->setup_findings.size(), 0U)
            << request.workload.name;
    }
    gpu.kernels.insert("histogram_racy");  // it is meant to race, which atomics_test.cpp checks
    for (const auto& [name, path] : shipped_source_paths()) {
        const bool is_a_lessons = path.extension() == ".cu" && path.parent_path().filename() != "probes";
        EXPECT_TRUE(!is_a_lessons || gpu.kernels.contains(path.stem().string())) << name << " did not run";
    }
}

TEST(ModelCompute, CountsFollowFromTheTransposesAddresses) {
    // A warp stores a row, which is 1 pass, and loads a column: 32 passes, or 1 with padding.
    constexpr int requests = 256 * 256 / 32;
    const View plain = panel_view("banks", "model");
    EXPECT_EQ(metric(plain, "shared_wavefronts"), requests * (1 + 32));
    EXPECT_EQ(metric(panel_view("banks", "model", {{"padding", "1"}}), "shared_wavefronts"), requests * 2);
    EXPECT_EQ(metric(plain, "global_sectors"), 2 * 256 * 256 * 4 / 32);
    EXPECT_EQ(metric(plain, "kernel_lane_efficiency"), 1);
}

TEST(ModelCompute, EveryStrideMakesTheSameReads) {
    // 4,096 words are read, and 256 written.
    for (const int stride : {1, 2, 8, 32})
        EXPECT_EQ(
            metric(panel_view("coalescing", "model", {{"stride", std::to_string(stride)}}), "global_sectors"),
            4096 * std::min(stride, 8) / 8 + 256 / 8);
}

TEST(ModelCompute, ShowsTheMistakesThatLessonsOffer) {
    const View race = panel_view("banks", "model", {{"barrier", "off"}});
    EXPECT_EQ(metric(race, "findings"), 1);
    EXPECT_THAT(words_of(race), AllOf(HasSubstr("tile"), HasSubstr("__syncthreads()")));
    EXPECT_THAT(words_of(panel_view("grid", "model", {{"bounds_check", "off"}})), HasSubstr("element 1,000"));
    EXPECT_EQ(metric(panel_view("grid", "model", {{"grid", "3"}}), "wrong_elements"), 1000 - 3 * 256);
}

TEST(ModelCompute, RoundsAsTheRecordedGpuDid) {
    for (const char* name : {"multiply_then_add", "fma"})
        EXPECT_EQ(metric(main_of("stalls", {{"view", "rounding"}}, "model"), name),
                  metric(main_of("stalls", {{"view", "rounding"}}), name));
}

TEST(ModelCompute, ActiveLanesEqualTheRecordedGpus) {
    for (const char* pattern : {"stripes_x", "stripes_y", "noise", "loop"})
        EXPECT_EQ(metric(panel_view("divergence", "model", {{"pattern", pattern}}), "kernel_active_lanes"),
                  metric(panel_view("divergence", "recorded", {{"pattern", pattern}}), "kernel_active_lanes"))
            << pattern;
}

TEST(ModelCompute, SaysWhatItCannotRun) {
    EXPECT_THAT(words_of(panel_view("roofline", "model:rtx2060", {{"kernel", "tensor"}})),
                HasSubstr("sm_75"));
    EXPECT_THAT(words_of(panel_view("grid", "model", {{"elements", "16000000"}})),
                HasSubstr("Choose a smaller size"));
    EXPECT_THAT(LocalGpu("model", "model").run(cublas_matmul_kernel(false, 128)).miss.reason,
                HasSubstr("cublasSgemm"));
    CachingGpu bare(std::make_shared<Backends>(), {parse_graphics("model"), parse_compute("model")});
    EXPECT_THAT(bare.run(transpose_kernel({}, true, 256)).miss.reason, HasSubstr("no CUDA compiler"));
    EXPECT_THAT(error_of([] { parse_compute("model:voodoo"); }), HasSubstr("rtx2060"));
}

TEST(ModelCompute, EveryChipRunsTheTranspose) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    for (const Chip& chip : chips()) {
        const View panel = panel_view("banks", "model:" + chip.key);
        EXPECT_EQ(metric(panel, "wrong_elements"), 0) << chip.key;
        EXPECT_EQ(panel.provenance, (Provenance{Source::modelled, chip.name}));
    }
}

TEST(ModelCompute, ALaunchFilesFillsEqualWhatTheLessonsKernelsWrite) {
    LocalGpu gpu("model", "model");
    const DeviceInfo model = model_compute_info();
    for (const KernelRequest& request : {transpose_kernel({}, true, 256), matmul_kernel(Matmul::tensor, 128),
                                         vector_add_kernel(model), reread_kernel(16 << 10, model)}) {
        ModelMachine machine(default_compute_chip(), gpu.pool().backends(), request.sources, {});
        std::vector<ptx::Finding> findings;
        for (const BufferSpec& buffer : request.buffers) machine.add_buffer(buffer);
        for (const Launch& launch : request.prepare) machine.run(launch, findings);
        std::vector<int> inputs = request.launch().buffers;
        inputs.pop_back();
        for (const int buffer : inputs) {
            const std::string fill = fill_name_of(request, buffer);
            EXPECT_TRUE(lesson_fill(fill, request.buffers[buffer].bytes) == machine.read(buffer)) << fill;
        }
    }
    EXPECT_EQ(lesson_fill("random", 4), std::nullopt);
    EXPECT_THAT(error_of([] { lesson_fill("noise+much", 4); }), HasSubstr("whole number"));
}

TEST(ModelCompute, ThePanelStepsThroughEveryKernelWithAnyDevice) {
    LocalGpu gpu("model", "none");
    for (const Lesson* lesson : lessons_with_kernels()) {
        std::vector<Preset> presets = lesson->presets;
        presets.emplace_back();
        for (Preset& preset : presets) {
            SCOPED_TRACE(lesson->name + " " + preset.name);
            preset.settings["tab"] = "step";
            preset.settings["kernel_step"] = "2";
            const View panel = lesson->panel_view(settings_of(lesson->name, preset.settings), gpu);
            EXPECT_GT(panel.timeline_steps, 2) << words_of(panel);
            EXPECT_EQ(panel.provenance, model_compute_info().provenance);
            EXPECT_TRUE(first_block<Listing>(panel.body).shown.current_line);
        }
    }
}

// Returns the metrics and the words of both views of the `kernel` lesson.
View run_copy(const SourceCopy& copy) {
    const Scratch scratch;
    scratch.write(copy.name + launch_extension, copy.launch);
    const Assignments settings{{"source", scratch.write(copy.name, copy.text)}};
    View view = main_of("kernel", settings, "none");
    const View panel = panel_view("kernel", "none", settings);
    view.problem += panel.problem;
    view.metrics.insert(view.metrics.end(), panel.metrics.begin(), panel.metrics.end());
    view.body.insert(view.body.end(), panel.body.begin(), panel.body.end());
    return view;
}

TEST(ModelCompute, ACopyRunsWithNoGpuAndCountsAsInItsLesson) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    for (const Lesson* lesson : lessons_with_kernels()) {
        SCOPED_TRACE(lesson->name);
        const View copied =
            run_copy(first_block<Listing>(panel_view(lesson->name, "recorded").body).copy.value());
        const View own = panel_view(lesson->name, "model");
        EXPECT_EQ(copied.problem, "");
        if (lesson->name == "scan") continue;  // it counts several launches, and a copy has one
        EXPECT_EQ(metric(copied, "global_sectors"), metric(own, "global_sectors"));
        EXPECT_EQ(metric(copied, "lane_efficiency"), metric(own, "kernel_lane_efficiency"));
    }
}

TEST(ModelCompute, WithoutItsBarrierACopyOfTheTransposeRaces) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    SourceCopy copy = first_block<Listing>(panel_view("banks", "recorded").body).copy.value();
    EXPECT_THAT(lower_case(words_of(run_copy(copy))), Not(HasSubstr("race on")));
    copy.text = replaced(copy.text, "__syncthreads();", "");
    EXPECT_THAT(lower_case(words_of(run_copy(copy))), HasSubstr("race on"));
}

}  // namespace
}  // namespace wg
