#include "backends/vulkan/vulkan_device.h"
#include "core/files.h"
#include "devices/recording/recording_file.h"
#include "platform/system.h"
#include "requests/ids_kernel.h"
#include "support/draws.h"
#include "support/patterns.h"

namespace wg {
namespace {

TEST(Recording, PlaysBackExactlyWhatWasMeasured) {
    const Scratch scratch;
    const DrawRequest request = traced_draw({});
    const DrawResult measured = open_vulkan_draws(0)->draw(request, {});
    Recorder recorder;
    recorder.add(request, measured);
    write_recording(scratch.path("a.wgr"), recorder.recording());

    const DrawResult played = RecordedDevice(open_recording(scratch.path("a.wgr"))).draw(request);
    EXPECT_TRUE(played.trace->quads == measured.trace->quads);
    Provenance expected = measured.device.provenance;
    expected.source = Source::recorded;
    expected.date = played.device.provenance.date;
    EXPECT_EQ(played.device.provenance, expected);
    EXPECT_THAT(expected.date, HasPattern("^2[0-9]{3}-[01][0-9]-[0-3][0-9]$"));
}

TEST(Recording, OneOfAnOlderKernelSaysSo) {
    KernelRequest request = ids_kernel(ids_sources(), {8, 8}, {8, 8});
    Recorder recorder;
    recorder.add(request,
                 {.device = {.provenance = {Source::measured, "A GPU"}, .language = Language::cuda}});
    const RecordedDevice device(recorder.recording());
    request.sources["ids.comp"] += "// CUDA does not compile this file\n";
    EXPECT_FALSE(device.run(request).device.provenance.older_source);
    request.sources["thread_id.cuh"] += "// but it does this one\n";
    EXPECT_EQ(device.run(request).device.provenance.label(), "recorded · A GPU · older source");
}

TEST(Recording, OneOfAnotherLaunchSaysSo) {
    const KernelRequest request = ids_kernel(ids_sources(), {8, 8}, {8, 8});
    Recorder recorder;
    recorder.add(request,
                 {.device = {.provenance = {Source::measured, "A GPU"}, .language = Language::cuda}});
    const RecordedDevice device(recorder.recording());
    std::vector<KernelRequest> changed(3, request);
    std::get<Launch>(changed[0].operation).defines["FAST"] = "1";
    std::get<Launch>(changed[1].operation).grid = {2, 1};
    std::get<Launch>(changed[2].operation).block = {4, 16};
    for (const KernelRequest& each : changed) EXPECT_TRUE(device.run(each).device.provenance.older_source);
}

TEST(Recording, OneOfAMovedVertexSaysSoButRoundingDoesNot) {
    const DrawRequest request = traced_draw({});
    Recorder recorder;
    recorder.add(request, {.device = {.provenance = {Source::measured, "A GPU"}}});
    const auto is_outdated_by = [&](const std::function<void(Mesh&)>& change) {
        Mesh mesh = *request.mesh;
        change(mesh);
        DrawRequest changed = request;
        changed.mesh = share(std::move(mesh));
        return RecordedDevice(recorder.recording()).draw(changed).device.provenance.older_source;
    };
    EXPECT_TRUE(is_outdated_by([](Mesh& mesh) { mesh.vertices[1000].position.x += 0.02F; }));
    EXPECT_FALSE(is_outdated_by([](Mesh& mesh) {
        for (Vertex& vertex : mesh.vertices) vertex.position.x = std::nextafter(vertex.position.x, INFINITY);
    }));
}

TEST(Recording, ACameraThatRoundsTheOtherWayIsTheSameCamera) {
    // The signature holds this coordinate in steps of 1/200.
    DrawRequest request = traced_draw({});
    request.camera.to_clip[3].x = 0.0025F - 1e-8F;
    Recorder recorder;
    recorder.add(request, {.device = {.provenance = {Source::measured, "A GPU"}}});
    const RecordedDevice device(recorder.recording());
    request.camera.to_clip[3].x = 0.0025F + 1e-8F;
    EXPECT_FALSE(device.draw(request).device.provenance.older_source);
    request.camera.to_clip[3].x = 0.005F;
    EXPECT_TRUE(device.draw(request).device.provenance.older_source);
}

TEST(Recording, EveryShippedDrawIsCurrent) {
    LocalGpu gpu("recorded:hopper", "recorded:hopper");
    for (const Lesson& lesson : lessons()) {
        if (lesson.needs_cuda) continue;
        std::vector<Assignments> states = lesson.recorded_main;
        for (const Preset& preset : lesson.presets) states.push_back(preset.settings);
        for (const Assignments& changes : states) {
            for (const Metric& each : lesson.main_view(settings_of(lesson.name, changes), gpu).metrics)
                ASSERT_FALSE(each.provenance.older_source) << lesson.name << " " << describe(changes);
        }
    }
}

TEST(Recording, AMissOffersTheNearestAndInventsNothing) {
    const View view = main_view("ids", "recorded", {{"scene", "grid"}, {"triangle_size", "15"}});
    EXPECT_THAT(view.metrics, IsEmpty());
    EXPECT_EQ(first_block<Text>(view.body).actions.at(0).settings, (Assignments{{"triangle_size", "16"}}));
}

TEST(Recording, HopperHasEveryPresetWithinTheSizeLimit) {
    LocalGpu gpu("recorded:hopper", "recorded:hopper");
    for (const Lesson& lesson : lessons()) {
        std::vector<Preset> presets = lesson.presets;
        presets.push_back({"defaults"});
        for (const Preset& preset : presets) {
            const Settings settings = settings_of(lesson.name, preset.settings);
            const View panel = lesson.panel_view(settings, gpu);
            for (const View& view : {lesson.main_view(settings, gpu), panel}) {
                EXPECT_THAT(words_of(view), Not(HasSubstr("not recorded")))
                    << lesson.name << " " << preset.name;
                // A kernel with a race is never run on a GPU, so it has no time.
                EXPECT_TRUE(!view.metrics.empty() || (view.body.empty() && !lesson.has_panel) ||
                            words_of(view).find("has a mistake") != std::string::npos)
                    << lesson.name << " " << preset.name;
            }
        }
    }
    uintmax_t bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(data_path("assets/recordings/hopper")))
        bytes += file.file_size();
    EXPECT_LE(bytes, 10'000'000U);
}

// Made by release 0.1 on a Hopper GPU. The file never changes, and every later release must open it.
TEST(Recording, FormatVersion1StillOpens) {
    const std::string device = "recorded:" + test_file("formats/recording_v1.wgr");
    const Assignments settings{{"scene", "screen"}, {"size", "256x256"}};
    const View view = main_view("ids", device, settings);
    EXPECT_THAT((std::array{metric(view, "fragments"), metric(view, "quads"), metric(view, "sms_seen")}),
                ElementsAre(65'536, 16'512, 4));
    const View panel = panel_view("ids", device, settings);
    EXPECT_EQ(metric(panel, "kernel_warps"), 65'536 / 32);
    EXPECT_GT(metric(panel, "kernel_ms"), 0);
}

TEST(Recording, ADamagedFileIsRefusedWithItsCause) {
    const Scratch scratch;
    const std::string good = read_file(test_file("formats/recording_v1.wgr"), "recording");
    std::string flipped = good;
    flipped[good.size() / 2] ^= 1;
    const std::string body = good.substr(good.find('\n'));
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "is empty"},
        {"hello\n", "does not begin as"},
        {good.substr(0, good.size() - 9), "cut short"},
        {flipped, "damaged"},
        {"Warpglass recording 1\r" + body, "copied as text"},
        {"Warpglass recording 99" + body, "needs a newer Warpglass"}};
    for (const auto& [bytes, cause] : cases) {
        const std::string file = scratch.write("a.wgr", bytes);
        EXPECT_THAT(error_of([&] { open_recording(file); }), HasSubstr(cause));
    }
}

}  // namespace
}  // namespace wg
