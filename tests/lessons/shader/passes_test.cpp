#include <nlohmann/json.hpp>

#include "lessons/shader/shader_files.h"

namespace wg {
namespace {

using Json = nlohmann::json;

class ShaderPasses : public ShaderFiles {
protected:
    // Buffer A counts the frames in red, beyond what 8 bits hold. Buffer B copies it at once, and A copies B
    // into green.
    void write_counter() const {
        scratch.write("Common.glsl", "#define AT(channel) texelFetch(channel, ivec2(p), 0)\n");
        scratch.write("Buffer A.glsl", toy("c = vec4(AT(iChannel0).r + 1.0, AT(iChannel1).r, iFrame, 1);"));
        scratch.write("buffer_b.glsl", toy("c = AT(iChannel0);"));
        scratch.write("Image.glsl", toy("c = AT(iChannel1) / 255.0;"));
    }

    static Json tab(const std::string& type, const std::string& name, const std::string& code,
                    const std::vector<Json>& inputs = {}) {
        return {{"type", type},
                {"name", name},
                {"code", code},
                {"inputs", inputs},
                {"outputs", Json::array({{{"id", name}}})}};
    }

    static Json input(int channel, const std::string& type, const std::string& source,
                      const Json& sampler = Json::object()) {
        return {{"channel", channel},
                {"type", type},
                {"id", source},
                {"filepath", "/media/a/" + source},
                {"sampler", sampler}};
    }

    View run_export(const std::vector<Json>& tabs, const Assignments& settings = {}) {
        return run_text("export.json", Json{{"renderpass", tabs}}.dump(), settings);
    }
};

TEST_F(ShaderPasses, AFrameIsTheSameHoweverItIsReached) {
    write_counter();
    for (const int frame : {0, 30, 45, 15, 45}) {
        const View view =
            run("Image.glsl", {{"time", fmt::format("{}", frame / 60.0)}, {"loop_budget", "100"}});
        const auto number = static_cast<uint8_t>(frame);
        EXPECT_EQ(pixel(view), (Color{static_cast<uint8_t>(frame + 1), number, number}));
        EXPECT_EQ(notes(view).find("first frame") != std::string::npos, frame == 0);
    }
    // This asks the device for the same frame again.
    EXPECT_EQ(pixel(run("Common.glsl", {{"time", "0.75"}, {"loop_budget", "100"}, {"pass", "image"}})),
              (Color{46, 45, 45}));
}

TEST_F(ShaderPasses, TooManyFramesAreRefused) {
    write_counter();
    if (!vulkan_info().provenance.on_cpu) GTEST_SKIP() << "a GPU may be fast enough";
    EXPECT_THAT(run("Image.glsl", {{"time", "3600"}, {"size", "320x180"}}).problem,
                HasSubstr("must first run 216,000 frames"));
}

TEST_F(ShaderPasses, EachPassHasItsOwnCountsAndTheDefaultCoversAll) {
    scratch.write("Buffer A.glsl", toy("c = vec4(0);\nif (int(p.x) % 2 == 0)\nc.r = min(p.y + 1.0, 1.0);"));
    scratch.write("Image.glsl", toy("c = texture(iChannel0, p / iResolution.xy).grba;"));
    const View all = run("Image.glsl");
    const View buffer = run("Image.glsl", {{"pass", "Buffer A"}, {"line", "4"}});
    const View image = run("Image.glsl", {{"pass", "image"}});
    EXPECT_EQ(metric(all, "divergent_share"), 0.5);
    EXPECT_EQ(metric(buffer, "divergent_share"), 1);
    EXPECT_EQ(metric(buffer, "line_efficiency"), 0.5);
    EXPECT_EQ(metric(image, "divergent_share"), 0);
    EXPECT_EQ(metric(all, "warps"), metric(buffer, "warps") + metric(image, "warps"));
    EXPECT_EQ(pixel(all), green);
    EXPECT_EQ(pixel(buffer), red);
    EXPECT_EQ(first_block<Listing>(buffer.side).shown.name, "Buffer A.glsl");
    EXPECT_EQ(notes(all), "");
    EXPECT_THAT(run("Image.glsl", {{"pass", "c"}}).problem, HasSubstr("no pass Buffer C"));
}

TEST_F(ShaderPasses, CommonIsCompiledOnceIfAPassIncludesIt) {
    scratch.write("Common.glsl", "vec4 tint() { return vec4(0, 1, 0, 1); }\n");
    EXPECT_EQ(pixel(run_text("Image.glsl", "#include \"Common.glsl\"\n" + toy("c = tint();"))), green);
}

TEST_F(ShaderPasses, ADiscardedPixelKeepsItsValue) {
    scratch.write("Buffer A.glsl",
                  toy("if (iFrame > 0) discard;\nc = texture(iChannel0, p) + vec4(0, 1, 0, 0);"));
    EXPECT_EQ(pixel(run_text("Image.glsl", toy("c = texture(iChannel0, p);"), {{"time", "0.05"}})), green);
}

TEST_F(ShaderPasses, TheSandboxsBackbufferIsTheFrameBefore) {
    const View view = run_text("a.frag",
                               "uniform sampler2D backbuffer; void main() { gl_FragColor = "
                               "texture2D(backbuffer, vec2(0.5)) + 2.0 / 255.0; }",
                               {{"time", "0.25"}});
    EXPECT_EQ(pixel(view), (Color{32, 32, 32}));
}

TEST_F(ShaderPasses, AnExportIsWiredByItsIds) {
    const std::vector<Json> tabs{
        tab("image", "Image", toy("c = texture(iChannel2, p) + texture(iChannel0, p);"),
            {input(2, "buffer", "Buffer D")}),
        tab("buffer", "Buffer D", toy("c = texture(iChannel0, p).bgra;"), {input(0, "buffer", "Buffer B")}),
        tab("common", "Common", "const vec4 tint = vec4(1, 0, 0, 1);\r\n"),
        tab("buffer", "Buffer B", toy("c = tint;")),
        tab("sound", "Sound", "vec2 mainSound(int i, float t) { return vec2(0); }")};
    const View view = run_export(tabs);
    EXPECT_EQ(pixel(view), blue);
    EXPECT_EQ(notes(view), "The pass Sound is not run or counted.");
    // The API has other names.
    const std::string answer =
        replaced(replaced(Json{{"Shader", {{"renderpass", tabs}}}}.dump(), "filepath", "src"),
                 "\"type\":\"buffer\"}]", "\"ctype\":\"buffer\"}]");
    EXPECT_EQ(pixel(run_text("api.json", answer)), blue);
    EXPECT_THAT(run_export({tab("image", "Image", toy("")), tab("buffer", "Buffer A", toy("gone;"))}).problem,
                HasSubstr("export.json (Buffer A):2: 'gone'"));
}

TEST_F(ShaderPasses, WhatIsNotAnExportIsRefusedByCause) {
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"{\"renderpass\": [", "not valid JSON"},
             {"[1]", "no Image pass"},
             {R"({"Error": "Shader not found"})", "Shader not found"},
             {R"({"renderpass": [{"type": "image"}]})", "no code"},
             {R"({"renderpass": [{"type": "image", "code": "", "inputs": [{"channel": 9}]}]})",
              "no channel from 0 to 3"}})
        EXPECT_THAT(run_text("a.json", text).problem, AllOf(HasSubstr("a.json"), HasSubstr(cause)));
}

TEST_F(ShaderPasses, AnExportsSamplerIsFollowed) {
    write_png("two.png", {1, 2}, {red, blue});
    const auto sampled = [&](const char* at, const char* filter, const char* wrap, const char* flip) {
        return pixel(run_export(
            {tab("image", "Image", toy(fmt::format("c = textureLod(iChannel1, {});", at)),
                 {input(1, "texture", "two.png", {{"filter", filter}, {"wrap", wrap}, {"vflip", flip}})})}));
    };
    EXPECT_EQ(sampled("vec2(0.4), 0.0", "nearest", "clamp", "true"), blue);
    EXPECT_EQ(sampled("vec2(0.4), 0.0", "nearest", "clamp", "false"), red);
    EXPECT_EQ(sampled("vec2(1.2), 0.0", "nearest", "clamp", "false"), blue);
    EXPECT_EQ(sampled("vec2(1.2), 0.0", "nearest", "repeat", "false"), red);
    EXPECT_NEAR(sampled("vec2(0.5), 0.0", "linear", "clamp", "false").r, 128, 1);
    EXPECT_EQ(sampled("vec2(0.25), 1.0", "linear", "clamp", "false"), red);
    EXPECT_NEAR(sampled("vec2(0.25), 1.0", "mipmap", "clamp", "false").r, 128, 1);
}

TEST_F(ShaderPasses, EachInputThatIsReplacedHasANote) {
    const View view =
        run_export({tab("image", "Image",
                        toy("c = texture(iChannel0, p) + texture(iChannel1, p) + texture(iChannel2, p.xxy);"),
                        {input(0, "keyboard", ""), input(1, "video", "a.ogv"), input(2, "volume", "gone.bin"),
                         input(3, "webcam", "")})});
    EXPECT_THAT(notes(view),
                AllOf(HasSubstr("iChannel0 holds zeros in place of the keyboard"),
                      HasSubstr("iChannel1 holds noise in place of a video"),
                      HasSubstr("iChannel2 holds a volume of noise in place of the missing file gone.bin"),
                      testing::Not(HasSubstr("webcam"))));
}

using ShaderChannels = ShaderFiles;

TEST_F(ShaderChannels, AnImageReplacesTheNoiseAndItsNote) {
    scratch.write("a.glsl",
                  toy("c = texelFetch(iChannel2, ivec2(0), 0); c.g = iChannelResolution[2].y / 255.0;"));
    EXPECT_THAT(notes(run("a.glsl")), HasSubstr("iChannel2 holds noise"));
    const View view = run("a.glsl", {{"channel2", write_png("two.png", {1, 2}, {red, blue})}});
    EXPECT_EQ(pixel(view), (Color{0, 2, 255}));
    EXPECT_EQ(notes(view), "");
    EXPECT_THAT(notes(run("a.glsl", {{"channel1", "black"}})),
                HasSubstr("channel1 is set, but no pass reads it"));
    EXPECT_THAT(run("a.glsl", {{"channel2", scratch.path("gone.png")}}).problem, HasSubstr("gone.png"));
    EXPECT_THAT(
        run("a.glsl", {{"channel2", scratch.write("cut.png", encode_png(Image({9, 9})).substr(0, 50))}})
            .problem,
        HasSubstr("cut.png"));
}

TEST_F(ShaderChannels, OtherTexturesTakeTheChannelsInOrder) {
    const Assignments channels{{"channel0", write_png("red.png", {1, 1}, {red})},
                               {"channel1", write_png("two.png", {1, 2}, {green, blue})}};
    EXPECT_EQ(pixel(run_text("a.frag",
                             "uniform sampler2D texture; uniform sampler2D second;\n"
                             "void main() { gl_FragColor = texture2D(second, vec2(0.25)) + 0.2 * "
                             "texture2D(texture, vec2(0)); }",
                             channels)),
              (Color{51, 0, 255}));
    EXPECT_EQ(pixel(run_text("a.hlsl",
                             "Texture2D b : register(t1); Texture2D a : register(t0); SamplerState s;\n"
                             "float4 main() : SV_Target { return b.Sample(s, 0.25) + 0.2 * a.Sample(s, 0); }",
                             channels)),
              (Color{51, 255, 0}));
}

TEST_F(ShaderChannels, ACubeMapIsAStripACrossOrSixFiles) {
    scratch.write("a.glsl", toy("c = texture(iChannel0, p.x < 16.0 ? vec3(-1, 0, 0) : vec3(0, 0, -1));"));
    EXPECT_THAT(notes(run("a.glsl")),
                AllOf(HasSubstr("a cube map of noise"), HasSubstr("set channel0 to volume")));
    for (int face = 1; face < 6; ++face)
        write_png(fmt::format("face_{}.png", face), {1, 1}, {face == 1 ? red : face == 5 ? green : black});
    for (const std::string& file :
         {write_png("strip.png", {6, 1}, {black, red, black, black, black, green}),
          write_png("cross.png", {4, 3},
                    {blue, black, blue, blue, red, black, black, green, blue, black, blue, blue}),
          write_png("face.png", {1, 1}, {black})}) {
        const View view = run("a.glsl", {{"channel0", file}});
        EXPECT_EQ(pixel(view, {0, 0}), red) << file;
        EXPECT_EQ(pixel(view, {31, 0}), green) << file;
        EXPECT_EQ(notes(view), "");
    }
}

TEST_F(ShaderChannels, AVolumeIsAStripOrShadertoysOwnFile) {
    scratch.write("a.glsl", toy("c = texture(iChannel3, vec3(0.5, 0.5, 0.75));"));
    EXPECT_EQ(pixel(run("a.glsl", {{"channel3", write_png("slices.png", {1, 2}, {blue, red})}})), red);
    const std::string bytes("BIN\n\1\0\0\0\1\0\0\0\2\0\0\0\1\0\0\0\x10\xFF", 22);
    EXPECT_EQ(pixel(run("a.glsl", {{"channel3", scratch.write("grey.bin", bytes)}})), red);
    EXPECT_THAT(run("a.glsl", {{"channel3", scratch.write("cut.bin", bytes.substr(0, 21))}}).problem,
                HasSubstr("cut.bin"));
    EXPECT_THAT(run("a.glsl", {{"channel3", write_png("odd.png", {3, 2}, std::vector(6, red))}}).problem,
                HasSubstr("odd.png"));
    EXPECT_THAT(notes(run_text("b.glsl", toy("c = texelFetch(iChannel0, ivec3(p, 1), 0);"))),
                HasSubstr("a volume of noise"));
}

}  // namespace
}  // namespace wg
