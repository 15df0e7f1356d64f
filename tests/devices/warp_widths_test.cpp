// Warps of 4, 8 and 16 lanes, and draws that mix widths as Intel's GPUs do.
#include "devices/warp_widths.h"

#include "core/text.h"
#include "devices/routing.h"
#include "platform/system.h"
#include "requests/wire/encoding.h"
#include "support/draws.h"
#include "support/with_variable.h"

namespace wg {
namespace {

QuadRecord quad_in(uint32_t warp, uint8_t lane, uint16_t reported_width) {
    return {.first = {.warp = warp, .lane = lane}, .live = 0xF, .reported_width = reported_width};
}

// One quad in a warp of 8, three in a warp of 16, and five in a warp of 32.
Trace mixed_trace(std::array<uint16_t, 3> reported) {
    Trace trace{.size = {2, 2}, .warps = {.count = 3, .width = 32}};
    for (uint32_t warp = 0; warp < 3; ++warp) {
        for (uint32_t quad = 0; quad <= 2 * warp; ++quad)
            trace.quads.push_back(quad_in(warp, 4 * quad, reported.at(warp)));
    }
    return trace;
}

TEST(WarpWidths, EmptyLanesAreCountedWarpByWarpAndSurviveARecording) {
    Trace trace = mixed_trace({8, 16, 32});
    find_warp_widths(trace, ReportedWidth::exact);
    const auto stored = decode<DrawResult>(encode(DrawResult{.trace = {trace}}));
    EXPECT_THAT(stored.trace->warps.widths, ElementsAre(8, 16, 32));
    EXPECT_EQ(count_lanes(*stored.trace).empty, 4 + 4 + 12);
    EXPECT_FALSE(stored.trace->warps.widths_are_inferred);
}

TEST(WarpWidths, AreInferredWhereTheDriverReportsOnlyItsWidest) {
    Trace trace = mixed_trace({32, 32, 32});
    find_warp_widths(trace, ReportedWidth::upper_bound);
    EXPECT_THAT(trace.warps.widths, ElementsAre(8, 16, 32));
    EXPECT_TRUE(trace.warps.widths_are_inferred);
}

TEST(WarpWidths, ALaneBeyondTheReportedWidthWidensItsWarp) {
    Trace trace = mixed_trace({8, 8, 8});
    find_warp_widths(trace, ReportedWidth::exact);
    EXPECT_THAT(trace.warps.widths, ElementsAre(8, 16, 32));
}

// The real driver and shaders, except that a warp with work only in its lower half reports half the width.
class MixedWidths : public LocalGpu {
public:
    MixedWidths() : LocalGpu("vulkan") {}

    DrawAnswer answer_draw(const GraphicsRequest& request, const DrawOptions& options) override {
        const std::string width =
            "(subgroupBallotFindMSB(subgroupBallot(!gl_HelperInvocation)) < gl_SubgroupSize / 2 ? "
            "gl_SubgroupSize / 2 : gl_SubgroupSize)";
        GraphicsRequest changed = request;
        for (auto& [name, text] : *std::visit([](auto& each) { return &each.sources; }, changed)) {
            if (name == "trace.frag") text = replaced(text, "WARP_SIZE", width);
            if (name == "toy_probes.glsl") text = replaced(text, "gl_SubgroupSize", width);
        }
        return LocalGpu::answer_draw(changed, options);
    }
};

TEST(WarpWidths, AMixedDrawHasFewerEmptyLanesAndSaysSo) {
    const Assignments scene{{"size", "128x96"}};
    const View uniform = main_view("quads", "vulkan", scene);
    const double width = metric(main_view("ids", "vulkan", scene), "warp_size");
    if (width < 8) GTEST_SKIP() << "half of this device's warp is less than a quad";
    MixedWidths mixed;
    const View view = find_lesson("quads")->main_view(settings_of("quads", scene), mixed);
    const Trace trace = *mixed.draw(traced_draw(scene)).results.at(0)->trace;
    std::vector<int> highest_lane(trace.warps.count);
    for (const QuadRecord& quad : trace.quads)
        highest_lane[quad.first.warp] = std::max<int>(highest_lane[quad.first.warp], quad.first.lane);
    const auto halved = std::ranges::count_if(highest_lane, [&](int lane) { return lane < width / 2; });
    ASSERT_GT(halved, 0);
    EXPECT_EQ(metric(view, "empty_lanes"), metric(uniform, "empty_lanes") - halved * width / 2);
    EXPECT_THAT(view.notes,
                Contains(HasSubstr(fmt::format("{} with {} lanes", with_commas(halved), width / 2))));
}

void expect_sound(const std::string& name, double value) {
    EXPECT_GE(value, 0) << name;
    EXPECT_LT(value, 1e12) << name;
    if (name == "lane_use" || name.ends_with("efficiency") || name == "divergent_share") {
        EXPECT_LE(value, 1) << name;
    }
}

class OnOtherWidths : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Of, OnOtherWidths,
                         testing::Values("ids", "quads", "earlyz", "divergence", "pipeline", "shader"),
                         [](const auto& each) { return each.param; });

TEST_P(OnOtherWidths, EveryPresetIsSoundOnMixedWidths) {
    if (!vulkan_info().provenance.on_cpu) GTEST_SKIP() << "the stand-in needs a software driver";
    const Lesson& lesson = *find_lesson(GetParam());
    MixedWidths mixed;
    std::vector<Preset> presets = lesson.presets;
    presets.push_back({"defaults"});
    for (const Preset& preset : presets) {
        SCOPED_TRACE(preset.name);
        const View view = lesson.main_view(settings_of(lesson.name, preset.settings), mixed);
        EXPECT_THAT(view.metrics, Not(IsEmpty()));
        for (const Metric& each : view.metrics) expect_sound(each.name, each.value);
    }
}

// Wine does not pass a Windows program's variables on to the Linux driver.
bool can_set_width() {
    return !on_windows && vulkan_info().provenance.on_cpu;
}
constexpr const char* needs_lavapipe = "needs lavapipe on Linux, whose width a variable sets";

void expect_sound_on_lavapipe(int lanes, const std::vector<std::string>& arguments) {
    const WithVariable width("LP_NATIVE_VECTOR_WIDTH", std::to_string(32 * lanes));
    std::vector<std::string> command{warpglass_program().string(), "measure", "--compute", "vulkan",
                                     "--json"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const Ran ran = run_command(command);
    ASSERT_EQ(ran.status, 0) << ran.err;
    const nlohmann::json report = nlohmann::json::parse(ran.out);
    std::map<std::string, double> values;
    for (const auto& each : report["figures"]) values.emplace(each["name"], each["value"]);
    ASSERT_THAT(values, Not(IsEmpty()));
    for (const auto& [name, value] : values) expect_sound(name, value);
    if (values.contains("warp_size")) {
        EXPECT_EQ(values["warp_size"], lanes);
    }
    if (values.contains("empty_lanes")) {
        EXPECT_EQ(values["fragments"] + values["helper_lanes"] + values["empty_lanes"],
                  values["warps"] * lanes);
    }
}

TEST_P(OnOtherWidths, TheLessonIsSoundOnFourLanes) {
    if (!can_set_width()) GTEST_SKIP() << needs_lavapipe;
    expect_sound_on_lavapipe(4, {GetParam(), "--graphics", "vulkan"});
}

// Runs users' shaders with the real probes on lavapipe with this many lanes. With 16, lavapipe crashes when
// it blends a colour into the image, so the shader's output becomes a plain variable. No count depends on it.
class ShadersWithoutColour : public LocalGpu {
public:
    explicit ShadersWithoutColour(int lanes) : LocalGpu("vulkan") {
        graphics();  // this process's own driver keeps its width
        width_.emplace("LP_NATIVE_VECTOR_WIDTH", std::to_string(32 * lanes));
    }

    DrawAnswer answer_draw(const GraphicsRequest& request, const DrawOptions& options) override {
        UserShaderRequest changed = std::get<UserShaderRequest>(request);
        std::string& text = changed.sources.at("toy.frag");
        text = replaced(text, "layout(location = 0) out vec4", "vec4");
        return LocalGpu::answer_draw(changed, options);
    }

private:
    std::optional<WithVariable> width_;  // inherited by the worker that runs the shaders
};

// lavapipe's warps are 2x2, 4x2 or 4x4 pixels. In each 4x4 block, this loop's body runs so often:
//      1  2  3  4
//      5  6  7  8
//      9 10 11 12
//     13 14 15 16     which is 136 in all, and a warp issues it for as long as its slowest lane needs.
constexpr const char* counted_by_hand = R"(void mainImage(out vec4 c, vec2 p) {
    int x = int(p.x) % 4, y = int(p.y) % 4; c = vec4(0);
    if (y < 2)
        c.r = sin(p.x);
    for (int i = 0; i <= x + 4 * y; ++i)
        c.g += 0.05;
})";

TEST(WarpWidths, AShadersLaneFiguresAreThoseWorkedByHand) {
    if (!can_set_width()) GTEST_SKIP() << needs_lavapipe;
    struct Case {
        int lanes;
        double in_branch;
        int issued_in_loop;
    };
    const Scratch scratch;
    const std::string file = scratch.write("mine.glsl", counted_by_hand);
    for (const Case& each : {Case{4, 1, 4 * (6 + 8 + 14 + 16)}, {8, 1, 8 * (8 + 16)}, {16, 0.5, 16 * 16}}) {
        SCOPED_TRACE(each.lanes);
        ShadersWithoutColour device(each.lanes);
        const auto view_of = [&](const char* line) {
            return find_lesson("shader")->main_view(
                settings_of("shader",
                            {{"source", file}, {"size", "64x32"}, {"line", line}, {"view", "efficiency"}}),
                device);
        };
        const View branch = view_of("4");
        EXPECT_EQ(metric(branch, "warps"), 64 * 32 / each.lanes);
        EXPECT_EQ(std::ranges::find(branch.metrics, "warps", &Metric::name)->label,
                  fmt::format("warps of {} lanes", each.lanes));
        EXPECT_EQ(metric(branch, "divergent_share"), 1);
        EXPECT_DOUBLE_EQ(metric(branch, "line_efficiency"), each.in_branch);
        const View loop = view_of("6");
        EXPECT_DOUBLE_EQ(metric(loop, "line_efficiency"), 136.0 / each.issued_in_loop);
        if (each.lanes == 16) {
            EXPECT_THAT(first_block<Picture>(branch.body).heat->values.values, testing::Each(50));
            EXPECT_THAT(first_block<Picture>(loop.body).heat->values.values, testing::Each(53));
        }
    }
}

// With 16 lanes, lavapipe also crashes in its depth test. Draws that need one go to a model of that width.
class SixteenLanes : public LocalGpu {
public:
    SixteenLanes() : LocalGpu("model") {}

    DrawAnswer answer_draw(const GraphicsRequest& request, const DrawOptions& /*options*/) override {
        Chip chip = chips().front();
        chip.warp_size = 16;
        return {{std::make_shared<const DrawResult>(draw_on_model(chip, request, {}))}};
    }
};

TEST_P(OnOtherWidths, TheLessonIsSoundOnSixteenLanes) {
    if (!can_set_width()) GTEST_SKIP() << needs_lavapipe;
    if (GetParam() == "ids")
        expect_sound_on_lavapipe(
            16, {"ids", "--graphics=vulkan", "--set=depth_test=off", "--set=depth_write=off"});
    const Lesson& lesson = *find_lesson(GetParam());
    const bool is_shader = GetParam() == "shader";
    std::unique_ptr<LocalGpu> device = std::make_unique<SixteenLanes>();
    if (is_shader) device = std::make_unique<ShadersWithoutColour>(16);
    std::vector<Preset> presets = lesson.presets;
    presets.push_back({"defaults"});
    for (const Preset& preset : presets) {
        SCOPED_TRACE(preset.name);
        const View view = lesson.main_view(settings_of(lesson.name, preset.settings), *device);
        EXPECT_THAT(view.metrics, Not(IsEmpty()));
        for (const Metric& each : view.metrics) expect_sound(each.name, each.value);
        if (is_shader) {
            EXPECT_EQ(metric(view, "warps"), 120 * 68) << "480x270 pixels, in blocks of 4x4";
        }
    }
}

// Simulates AMD's RDNA, on which reading the primitive ID disables vertex reuse.
class InflatedVertexTrace : public LocalGpu {
public:
    InflatedVertexTrace() : LocalGpu("model") {}

    DrawAnswer answer_draw(const GraphicsRequest& request, const DrawOptions& options) override {
        DrawAnswer answer = LocalGpu::answer_draw(request, options);
        if (!answer.results.at(0)->vertices) return answer;
        DrawResult result = *answer.results.at(0);
        VertexTrace& trace = *result.vertices.value;
        trace.untraced_runs = trace.records.size();
        trace.records.push_back(trace.records.back());
        answer.results[0] = std::make_shared<const DrawResult>(std::move(result));
        return answer;
    }
};

TEST(VertexRuns, AreCountedWithoutTheTrace) {
    InflatedVertexTrace device;
    const View view =
        find_lesson("pipeline")
            ->main_view(settings_of("pipeline", {{"scene", "triangle"}, {"step", "2"}}), device);
    EXPECT_EQ(metric(view, "vertices_shaded"), 3);
    EXPECT_THAT(words_of(view), HasSubstr("3 times in the normal draw, and 4 times while it was traced"));
}

}  // namespace
}  // namespace wg
