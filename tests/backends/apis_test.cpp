#include "support/apis.h"

#include "core/files.h"
#include "core/hash.h"
#include "core/text.h"
#include "platform/system.h"
#include "requests/shipped_sources.h"
#include "support/draws.h"
#include "support/driver.h"

namespace wg {
namespace {

// Whether the device opens. If not, the test is skipped.
bool has(const char* device) {
    const std::string error =
        error_of<DeviceError>([&] { local_backends()->open_draws(parse_graphics(device), {}); });
    if (error != "(no error)") skip_for_lack_of(device, error);
    return error == "(no error)";
}

TEST(Dxbc, IsInStepWithTheHlsl) {
    const std::string hashes = read_file(data_path("shaders/dxbc/hashes.txt"), "list");
    Sources files = load_sources({"transform.hlsl", "scene.hlsl", "prepass.hlsl", "trace.hlsl"});
    for (const auto& entry : std::filesystem::directory_iterator(data_path("shaders/dxbc"))) {
        if (entry.path().extension() == ".dxbc")
            files[entry.path().filename().string()] = read_file(entry.path(), "shader");
    }
    EXPECT_EQ(files.size(), split(trim(hashes), '\n').size());
    for (const auto& [name, bytes] : files)
        EXPECT_THAT(hashes, HasSubstr(fmt::format("XXH3_{:016x}  {}\n", hash_text(bytes), name)))
            << "run shaders/dxbc/generate";
}

TEST(Dxbc, IsNotPassedOffAsEditedHlsl) {
    if (!has("d3d12")) return;
    DrawRequest request = traced_draw({});
    request.sources["lighting.glsl"] += "// edited\n";
    EXPECT_THAT(error_of<DeviceError>(
                    [&] { local_backends()->open_draws(parse_graphics("d3d12"), {})->draw(request, {}); }),
                HasSubstr("lighting.glsl has changed since the DXBC was generated"));
}

TEST(OpenGl, AMistakeInAnIncludedFileIsNamed) {
    if (!has("opengl")) return;
    DrawRequest request = traced_draw({});
    request.sources["lighting.glsl"] += "flaot wrong;\n";
    const auto device = local_backends()->open_draws(parse_graphics("opengl"), {});
    EXPECT_THAT(error_of([&] { device->draw(request, {}); }),
                AllOf(HasSubstr("trace.frag does not compile"), HasSubstr("lighting.glsl")));
    EXPECT_TRUE(device->draw(traced_draw({}), {}).trace);
}

TEST(Apis, TheWindowComparesTwoAndShowsEachOnesSpelling) {
    if ((!on_windows && !has("opengl")) || !has("d3d12")) return;
    Driver driver("ids", "vulkan", "recorded", {1280, 720});
    driver.click("color=order");
    driver.click("tab=shader");
    driver.click("pin");
    const auto source = [&] {
        return find_block<Listing>(driver.session().results().panel.get())->shown.text;
    };
    EXPECT_THAT(source(), HasSubstr("gl_SubgroupInvocationID"));
    for (const auto& [device, heading, spelling] :
         {std::tuple("opengl", "After: OpenGL on", "gl_ThreadInWarpNV"),
          {"d3d12", "After: Direct3D 12 on", "InterlockedAdd"}}) {
        if (on_windows && device == std::string("opengl")) continue;
        driver.click("graphics");
        driver.click(fmt::format("graphics={}", device));
        EXPECT_THAT(driver.text(), AllOf(HasSubstr("Before: Vulkan on"), HasSubstr(heading)));
        EXPECT_THAT(source(), HasSubstr(spelling));
        driver.expect_tidy();
    }
    for (const Lesson& lesson : lessons()) {
        driver.open_lesson(lesson.name);
        SCOPED_TRACE(lesson.name);
        driver.expect_tidy();
    }
}

TEST(Apis, ResultsNameTheirApiAndAreRecorded) {
    if (!has("d3d12")) return;
    const Scratch scratch;
    ASSERT_EQ(run_warpglass({"record", "quads", "--preset", "three_pixels", "--graphics", "d3d12",
                             "--compute", "none", "-o", "a.wgr"},
                            scratch.path())
                  .status,
              0);
    const std::string line =
        run_warpglass({"measure", "a.wgr", "--json", "--compute", "none"}, scratch.path()).out;
    EXPECT_THAT(line, AllOf(HasSubstr(R"("name":"quads","value":3,"unit":"","source":"recorded")"),
                            HasSubstr(on_windows ? ", Direct3D 12" : ", Direct3D 12 through vkd3d\""),
                            HasSubstr("shader model 6")));
}

}  // namespace
}  // namespace wg
