#include "core/command_line.h"
#include "lessons/shader/shader_files.h"
#include "platform/system.h"

namespace wg {
namespace {

using ShaderForms = ShaderFiles;

// Odd columns of the left half turn red, so half of the warps diverge, whatever their shape.
constexpr const char* paint =
    "vec4 paint(vec2 at) {\n"
    "    vec4 c = vec4(0, 0, 1, 1);\n"
    "    if (at.x < 32.0 && int(at.x) % 2 == 1) c = vec4(min(at.x, 1.0), 0, 0, 1);\n"
    "    return c;\n"
    "}\n";

TEST_F(ShaderForms, EachGivesTheSameCountsAndPicture) {
    const std::string glsl = paint;
    const std::string hlsl = replaced(replaced(glsl, "vec4", "float4"), "vec2", "float2");
    scratch.write("paint.glsl", "#pragma once\n" + glsl);
    const std::map<std::string, std::string> files{
        {"macro.glsl", glsl + "#define mainImage(c, p) c = paint(p)\n"},
        {"include.glsl",
         "#include \"paint.glsl\"\n # include <paint.glsl>\n#if 0\n#include \"gone.glsl\"\n#endif\n" +
             toy("c = paint(p);")},
        {"dropped.glsl",
         "#ifdef ENGINE\nuniform float gain;\n#endif\nuniform vec2 unused;\n" + glsl + toy("c = paint(p);")},
        {"book.frag", "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform vec2 u_resolution;\n" + glsl +
                          "void main() { gl_FragColor = paint(gl_FragCoord.xy * 64.0 / u_resolution.x); }"},
        {"sandbox.frag", "uniform vec2 resolution; varying vec2 surfacePosition;\n" + glsl +
                             "void main(void) { gl_FragData[0] = paint(surfacePosition * resolution.y + "
                             "resolution / 2.0); }"},
        {"opengl.fs", "#version 330 core\nin Block { vec2 uv; } from; out vec4 result;\n" + glsl +
                          "void main() { result = paint(from.uv * 64.0); }"},
        {"both.glsl", "uniform vec2 iResolution; out vec4 result;\n" + glsl +
                          toy("c = paint(p * 64.0 / iResolution);") +
                          "void main() { mainImage(result, gl_FragCoord.xy); }"},
        {"pixel.hlsl", hlsl + "float4 main(float4 at : SV_Position) : SV_Target { return paint(at.xy); }"},
        {"named.hlsl", hlsl + "float4 shade(float2 uv : TEXCOORD0) : SV_Target0 { return paint(uv * 64); }"},
        {"threads.hlsl", hlsl + "RWTexture2D<float4> image;\n[numthreads(8, 8, 1)]\nvoid fill(uint3 id : "
                                "SV_DispatchThreadID) { image[id.xy] = paint(id.xy); }"},
        {"image.comp",
         "#version 450\nlayout(local_size_x = 8, local_size_y = 8) in;\nlayout(set = 2, binding = 7, rgba8) "
         "uniform writeonly image2D image;\n" +
             glsl +
             "void main() { ivec2 at = ivec2(gl_GlobalInvocationID.xy); imageStore(image, at, paint(at)); "
             "}"}};
    for (const auto& [name, text] : files) {
        SCOPED_TRACE(name);
        const View view = run_text(name, text, {{"size", "64x32"}});
        ASSERT_EQ(view.problem, "");
        EXPECT_EQ(metric(view, "divergent_share"), 0.5);
        EXPECT_EQ(metric(view, "changed_pixels"), 0);
        EXPECT_EQ(pixel(view, {3, 5}), red);
        EXPECT_EQ(pixel(view, {4, 5}), blue);
        EXPECT_EQ(pixel(view, {33, 5}), blue);
    }
}

TEST_F(ShaderForms, GlslCountsRowsFromTheBottomAndHlslFromTheTop) {
    EXPECT_EQ(
        pixel(run_text("a.frag", "in vec2 uv; out vec4 c; void main() { c = vec4(uv.y > 0.5, 0, 0, 1); }")),
        red);
    EXPECT_EQ(pixel(run_text(
                  "a.hlsl",
                  "float4 main(float2 uv : TEXCOORD) : SV_Target { return float4(uv.y < 0.5, 0, 0, 1); }")),
              red);
}

TEST_F(ShaderForms, TheEntryCanBeChosen) {
    scratch.write("a.hlsl",
                  "float4 one() : SV_Target { return float4(1, 0, 0, 1); }\nfloat4 two() : SV_Target { "
                  "return float4(0, 1, 0, 1); }");
    EXPECT_THAT(notes(run("a.hlsl")), HasSubstr("The function one was run"));
    EXPECT_EQ(pixel(run("a.hlsl", {{"entry", "two"}})), green);
    EXPECT_THAT(run("a.hlsl", {{"entry", "three"}}).problem, HasSubstr("no function three"));
    EXPECT_EQ(pixel(run_text("a.glsl", "void other(out vec4 c, vec2 p) { c = vec4(0, 0, 1, 1); }",
                             {{"entry", "other"}})),
              blue);
    EXPECT_THAT(run("a.glsl").problem, HasSubstr("no function mainImage"));
}

TEST_F(ShaderForms, NamesThatWebGlLeavesFreeCanBeUsed) {
    EXPECT_EQ(
        pixel(run_text(
            "a.glsl",
            "#pragma optimize(off);\n#define sample 0.25\nfloat fma(float a, float b, float c) { return a; "
            "}\n"
            "uint findMSB(uint x) { return 2u; }\nvec4 texture2D(sampler2D sampler, vec2 at) { return "
            "vec4(2); }\n" +
                toy("float shared = sample, buffer = fma(1.0, 9.0, 9.0);\n"
                    "c = vec4(0, shared * buffer * float(findMSB(1u)) * texture2D(iChannel0, p).x, 0, 1);"))),
        green);
    EXPECT_THAT(run_text("b.glsl", toy("float buffer = 1.0;\nfloat buffer = 2.0;")).problem,
                HasSubstr("b.glsl:3: 'buffer' : redefinition"));
}

TEST_F(ShaderForms, AVariableInALoopIsZeroInEachIteration) {
    const View view = run_text("a.glsl", "#define REPEAT(v, n) for (float v; v++ < n;)\n" +
                                             toy("REPEAT(i, 3.0) REPEAT(j, 5.0) { vec2 a = vec2(1, 2), sum; "
                                                 "sum += a; c.rg += sum / 255.0; }"));
    EXPECT_EQ(pixel(view), (Color{15, 30, 0}));
}

TEST_F(ShaderForms, UniformsComeFromTheSettingTheirNamesOrTheSource) {
    scratch.write("a.frag",
                  "struct Light { vec3 tint; int steps; }; uniform Light lights[2]; uniform bool on; uniform "
                  "mat2 turn;\n"
                  "uniform float u_time; uniform float gain = 0.2; uniform float unread; out vec4 c;\n"
                  "void main() { c = vec4(lights[1].tint.y + gain, float(lights[1].steps) / 255.0 + "
                  "turn[1][0], on ? u_time : 0.0, 1); }");
    const View unset = run("a.frag");
    EXPECT_EQ(pixel(unset), (Color{51, 0, 0}));
    EXPECT_EQ(notes(unset),
              "The uniforms lights[1].tint, lights[1].steps, on and turn are not set, so they are 0.");
    EXPECT_EQ(
        pixel(run("a.frag", {{"time", "0.6"},
                             {"uniforms",
                              "lights[1].tint=9, 0.4, 9 lights[1].steps=7 on=true turn=9,9,0.2,9 gain=0"}})),
        (Color{102, 58, 153}));
    EXPECT_THAT(run("a.frag", {{"uniforms", "turn=1"}}).problem, HasSubstr("turn takes 4 numbers"));
    EXPECT_THAT(notes(run("a.frag", {{"uniforms", "gian=1"}})), HasSubstr("gian is given a value"));
    EXPECT_THAT(error_of([&] { run("a.frag", {{"uniforms", "gain=high"}}); }), HasSubstr("Bad value"));

    scratch.write("a.hlsl",
                  "cbuffer Frame { float Time; float3 tint; };\nfloat4 main() : SV_Target { return "
                  "float4(tint * Time, 1); }");
    EXPECT_EQ(pixel(run("a.hlsl", {{"time", "2"}, {"uniforms", "tint=0,0.5,0"}})), green);
    scratch.write("b.frag",
                  "layout(push_constant) uniform Pushed { vec3 tint; } pushed; out vec4 c; void main() { c = "
                  "vec4(pushed.tint, 1); }");
    EXPECT_EQ(pixel(run("b.frag", {{"uniforms", "tint=0,0,1"}})), blue);
}

TEST_F(ShaderForms, AnIncludedFileHasItsOwnLinesAndErrors) {
    std::filesystem::create_directory(scratch.path("lib"));
    scratch.write("lib/paint.glsl", paint);
    scratch.write("lib/all.glsl", "#include \"paint.glsl\"\n");
    scratch.write("a.glsl", "#include \"lib/all.glsl\"\n" + toy("c = paint(p);"));
    const View view = run("a.glsl", {{"file", "lib/paint.glsl"}, {"line", "3"}, {"size", "64x32"}});
    EXPECT_EQ(first_block<Listing>(view.side).shown.name, "lib/paint.glsl");
    EXPECT_LT(metric(view, "line_efficiency"), 0.9);
    EXPECT_EQ(std::ranges::count(view.watched, std::filesystem::path(scratch.path("lib/paint.glsl")),
                                 &WatchedFile::path),
              1);

    scratch.write("lib/paint.glsl", "\nvec4 paint(vec2 at) { return gone; }\n");
    const View broken = run("a.glsl");
    EXPECT_THAT(broken.problem, testing::StartsWith(scratch.path("lib/paint.glsl") + ":2: 'gone'"));
    EXPECT_TRUE(first_block<Listing>(broken.side).shown.errors.contains(1));
    EXPECT_THAT(run_text("b.glsl", "\n#include \"gone.glsl\"\n").problem,
                AllOf(HasSubstr("b.glsl:2: "), HasSubstr("gone.glsl")));
    EXPECT_THAT(run_text("c.glsl", "#include \"c.glsl\"\n#include \"c.glsl\"\n").problem,
                HasSubstr("without end"));
}

TEST_F(ShaderForms, OnlyTheUsersOwnMistakeIsReported) {
    const View view = run_text(
        "a.frag",
        "uniform vec2 iResolution;\nvoid main() {\ngl_FragColor = texture(iChannel1, vec3(1));\ngone();\n}");
    EXPECT_EQ(view.problem, scratch.path("a.frag") + ":4: 'gone' : no matching overloaded function found");
}

TEST_F(ShaderForms, AComputeShaderWithBuffersHasAThreadForEachPixel) {
    const View view = run_text("a.comp",
                               "layout(local_size_x = 64) in; buffer Data { float values[]; };\n"
                               "void main() { uint i = gl_GlobalInvocationID.x; if (i < 128u && i % 2u == "
                               "0u) values[i] = sin(values[i]); }");
    ASSERT_EQ(view.problem, "");
    EXPECT_EQ(metric(view, "divergent_share"), 0.25);
    EXPECT_THAT(notes(view),
                AllOf(HasSubstr("8 work groups of 64 threads"), HasSubstr("Buffers start as zeros: Data")));
    const Grid<float>& percent = first_block<Picture>(view.body).heat->values;
    EXPECT_LT((percent[{0, 3}]), 100);
    EXPECT_EQ((percent[{0, 4}]), 100);
}

TEST_F(ShaderForms, SpecialisationConstantsHaveTheirDefaults) {
    const View view =
        run_text("a.comp",
                 "layout(local_size_x = 4, local_size_x_id = 0, local_size_y = 8) in; layout(constant_id = "
                 "1) const int levels = 4;\n"
                 "buffer Data { float values[levels + 1]; }; layout(rgba8) uniform image2D image;\n"
                 "void main() { imageStore(image, ivec2(gl_GlobalInvocationID.xy), vec4(values[0], "
                 "values.length(), gl_WorkGroupSize.x, 0) / 255.0); }");
    EXPECT_EQ(pixel(view, {31, 15}), (Color{0, 5, 4}));
    EXPECT_THAT(notes(view), HasSubstr("8×2 work groups of 4×8 threads"));
}

TEST_F(ShaderForms, AServerGetsTheIncludedFilesAndTheImages) {
    scratch.write("paint.glsl", "void paint(inout vec4 c) { if (c.r > 0.5) c.g = sin(c.b); }\n");
    const Ran ran = run_warpglass(
        {"measure",
         scratch.write("a.glsl",
                       "#include \"paint.glsl\"\n" + toy("c = texture(iChannel0, p / 7.0); paint(c);")),
         "--set", "size=32x16", "--set", "channel0=" + write_png("red.png", {1, 1}, {red}), "--graphics",
         "vulkan", "--compute", "none", "--json", "--remote", command_line({warpglass_program().string()})});
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.out, HasSubstr(R"("name":"divergent_warps","value":0,)"));
}

TEST_F(ShaderForms, AnIndexOutOfRangeIsClamped) {
    if (!vulkan_info().provenance.on_cpu) GTEST_SKIP() << why_no_faults;
    EXPECT_EQ(pixel(run_text(
                  "a.glsl",
                  toy("float all[3] = float[](0.0, 0.0, 1.0); c = vec4(all[int(p.x) + 1000], 0, 0, 1);"))),
              red);
    EXPECT_EQ(pixel(run_text("a.comp",
                             "layout(local_size_x = 8, local_size_y = 8) in; buffer Data { float values[]; "
                             "}; layout(rgba8) uniform image2D image;\n"
                             "void main() { values[gl_GlobalInvocationID.x + 100000000u] = 1.0;\n"
                             "imageStore(image, ivec2(gl_GlobalInvocationID.xy), vec4(0, "
                             "values[values.length() - 1], 0, 1)); }")),
              green);
}

TEST_F(ShaderForms, AnEndlessLoopIsStoppedInEveryForm) {
    if (!vulkan_info().provenance.on_cpu) GTEST_SKIP() << why_no_faults;
    const std::string loop = "float x = 0.0;\nwhile (x < 2.0) x = sin(x);\n";
    scratch.write("Image.glsl", toy("c = texture(iChannel0, p);"));
    for (const auto& [name, text] : std::map<std::string, std::string>{
             {"a.frag", "void main() { " + loop + "gl_FragColor = vec4(x); }"},
             {"line.frag", "#line 0\nvoid main() {\n\n" + loop + "gl_FragColor = vec4(x); }"},
             {"a.hlsl", "float4 main(float4 p : SV_Position) : SV_Target { " +
                            replaced(loop, "0.0", "sin(p.x)") + "return x; }"},
             {"a.comp",
              "layout(local_size_x = 8) in; buffer B { float y; }; void main() { " + loop + "y = x; }"},
             {"Buffer A.glsl", "void mainImage(out vec4 c, vec2 p) { " + loop + "c = vec4(x); }"}})
        EXPECT_THAT(run_text(name, text, {{"loop_budget", "50"}}).problem,
                    HasSubstr(name + ":2: This loop was still going"));
    EXPECT_THAT(
        run_text("b.glsl", "float wg_f() { " + loop + "return x; }\n" + toy("c = vec4(wg_f());")).problem,
        HasSubstr("wg_"));
}

TEST_F(ShaderForms, ThreadsThatCouldWaitForEachOtherAreNotTimed) {
    const View view = run_text("a.comp",
                               "layout(local_size_x = 32) in; buffer B { uint count; };\nvoid main() { for "
                               "(int i = 0; i < 2; ++i) atomicAdd(count, 1u); }");
    EXPECT_EQ(metric(view, "lane_efficiency"), 1);
    EXPECT_THAT(view.unavailable.at(0).reason, HasSubstr("only with its loops guarded"));
}

TEST_F(ShaderForms, WhatCannotBeBoundIsRefusedByCause) {
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"uniform sampler2DShadow s; out vec4 c; void main() { c = vec4(texture(s, vec3(1))); }",
              "s is a shadow map"},
             {"uniform double d; out vec4 c; void main() { c = vec4(d); }", "doubles"},
             {"out vec4 c; void main() { float big[1000000]; c = vec4(big[int(gl_FragCoord.x)]); }",
              "The variable big takes"},
             {"layout(local_size_x = 8) in; shared float big[1000000]; void main() { "
              "big[gl_LocalInvocationIndex] = 1.0; }",
              "shared memory"}})
        EXPECT_THAT(run_text("a.glsl", text).problem, HasSubstr(cause));
}

}  // namespace
}  // namespace wg
