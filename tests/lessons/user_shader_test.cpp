#include "backends/vulkan/glsl_compiler.h"
#include "core/text.h"
#include "instrument/spirv/probes.h"
#include "requests/shipped_sources.h"
#include "support/driver.h"

namespace wg {
namespace {

// A comment in a test shader states the efficiency expected for its line.
class UserShader : public testing::Test {
protected:
    View view_of(const std::string& text, Assignments settings = {}) {
        settings.insert({{"source", scratch.write("mine.glsl", text)}, {"size", "64x32"}});
        return main_view("shader", "vulkan", settings);
    }

    void expect_marked_efficiencies(const std::string& text) {
        const View view = view_of(text);
        ASSERT_EQ(view.problem, "");
        EXPECT_EQ(metric(view, "changed_pixels"), 0);
        const SourceFile& file = first_block<Listing>(view.side).shown;
        const std::vector<std::string> lines = split(text, '\n');
        for (int number = 0; number < std::ssize(lines); ++number) {
            const size_t mark = lines[number].find("// ");
            if (mark == std::string::npos) continue;
            ASSERT_TRUE(file.notes.contains(number)) << lines[number];
            EXPECT_EQ(file.notes.find(number)->second.text, lines[number].substr(mark + 3)) << lines[number];
        }
    }

    Scratch scratch;
};

// Whatever its shape, a warp has equally many pixels for each value of x % 4.
constexpr const char* start =
    "void mainImage(out vec4 c, vec2 p) {\nint x = int(p.x), y = int(p.y); c = vec4(p / 64.0, 0, 1);\n";

// A software driver ends every loop by itself. On a real GPU the loop is long but finite, in case the guard
// fails.
std::string endless_loop() {
    return fmt::format("for (int i = 0; {}; ++i) c.g = sin(c.g) + 1.0;",
                       vulkan_info().provenance.on_cpu ? "" : "i < 20000000");
}

TEST(ShaderProbes, EveryLoopCanBeLeftByItsGuard) {
    constexpr uint32_t op_loop_merge = 246;
    constexpr uint32_t op_branch_conditional = 250;
    constexpr uint32_t op_demote = 5380;
    Sources sources = load_sources({"toy.frag", "probes.frag"});
    sources[user_shader_file] =
        "float f() { for (;;) if (iTime > 1.0) return 1.0; } void mainImage(out vec4 c, vec2 p) { while "
        "(true) { do { if (f() > 0.0) "
        "discard; } while (true); } }";
    const Spirv code =
        with_probes(linked_with(vk::compile_glsl(sources, "toy.frag", {}, true),
                                vk::compile_glsl(sources, "probes.frag", {{"PROBES", "32"}}, true)));
    std::set<uint32_t> ends;
    int loops = 0;
    for (size_t at = 5; at < code.size(); at += code[at] >> 16) {
        const uint32_t op = code[at] & 0xFFFF;
        EXPECT_NE(op, op_demote);
        loops += op == op_loop_merge ? 1 : 0;
        if (op == op_loop_merge) ends.insert(code[at + 1]);
        if (op == op_branch_conditional) ends.erase(code[at + 2]);
    }
    EXPECT_EQ(loops, 5);
    EXPECT_EQ(ends.size(), 2U) << "only wg_end's own loops have no guard";
}

TEST_F(UserShader, Stripes) {
    expect_marked_efficiencies(std::string(start) + R"(
        if (x % 2 == 0)  // 50%
            c.b = sin(p.x);  // 50%
        else
            c.b = cos(p.y);  // 50%
        if (x / 32 == 0)  // 100%
            c.r *= 0.5;  // 100%
        if (x > 1000)  // none
            c.g = 1.0;
        c.g *= 0.5;  // 100%
    })");
}

TEST_F(UserShader, NestedBranches) {
    expect_marked_efficiencies(std::string(start) + R"(
        if (x % 2 == 0) {  // 50%
            if (y % 2 == 0)  // 25%
                c.b = sin(p.x);  // 25%
            c.r *= 0.5;  // 50%
        }
        switch (x % 2) {  // 50%
            case 0: c.g = 0.1; break;  // 50%
            default: c.g = 0.3;  // 50%
        }
    })");
}

TEST_F(UserShader, EarlyReturnAndDiscard) {
    for (const char* leave : {"return", "discard"})
        expect_marked_efficiencies(
            fmt::format("{}if (x % 4 == 0)  // 25%\n{};\nc.b = sin(p.x);  // 75%\n}}", start, leave));
}

TEST_F(UserShader, ALoopWithABreak) {
    // Lanes enter the body 1, 2, 3 and 4 times: 10 of 16 lane slots. After the break, it is 6 of 12.
    expect_marked_efficiencies(std::string(start) + R"(
        for (int i = 0; i < 100; ++i) {  // 62%
            if (i == x % 4) break;  // 25%
            c.b += 0.2;  // 50%
        }
        c.r *= 0.5;  // 100%
    })");
}

TEST_F(UserShader, AFunctionCalledFromBothSides) {
    expect_marked_efficiencies(std::string(R"(
        float wave(float t) {
            return sin(t) * 0.5;  // 50%
        }
    )") + start + "if (x % 4 == 0) c.r = wave(p.x); else c.b = wave(p.y);\n}");
}

TEST_F(UserShader, ALinesHeatmapIsOfItsOwnWarps) {
    const View view =
        view_of(std::string(start) + "if (x < 32 && (y >= 16 || x % 2 == 0))\n  c.b = sin(p.x);\n}",
                {{"line", "4"}, {"view", "efficiency"}});
    const Grid<float>& percent = first_block<Picture>(view.body).heat->values;
    EXPECT_EQ((percent[{5, 3}]), 100) << "y runs up";
    EXPECT_EQ((percent[{5, 28}]), 50);
    EXPECT_TRUE(std::isnan(percent[{40, 3}]));
    EXPECT_DOUBLE_EQ(metric(view, "line_efficiency"), 0.75);
    EXPECT_EQ(metric(view, "divergent_warps"), metric(view, "warps") / 4);
}

TEST_F(UserShader, GetsShadertoysInputsAndZeroedVariables) {
    const View view = view_of(R"(#version 300 es
        precision highp float;
        uniform vec3 iResolution;
        void mainImage(out vec4 c, vec2 p) {
            for (float i; i++ < 3.0;) c.r += 0.2;
            c.g = float(iFrame) / 255.0 + iTime / 255.0;
            c.b = p.x < iResolution.x / 2.0 ? iMouse.y / 255.0 : texture(iChannel3, p / iChannelResolution[3].xy).r;
        })",
                              {{"time", "2"}, {"pick", "1,1"}});
    const Image& image = *first_block<Picture>(view.body).image;
    EXPECT_EQ((image[{0, 0}]), (Color{153, 122, 30}));
    std::set<int> noise;
    for (int y = 0; y < 32; ++y) noise.insert(image[{50, y}].b);
    EXPECT_GT(noise.size(), 24U);
}

TEST_F(UserShader, TheExamplesLookTheSameWithTheirProbes) {
    // With the probes added, NVIDIA's compiler fuses different multiplies and adds, so a few pixels round
    // differently.
    const int allowed = vulkan_info().provenance.on_cpu ? 0 : 128 * 72 / 100;
    for (const char* example : {"spheres", "julia", "tiles"})
        EXPECT_LE(metric(main_view("shader", "vulkan", {{"source", example}, {"size", "128x72"}}),
                         "changed_pixels"),
                  allowed)
            << example;
}

TEST_F(UserShader, WhatCannotRunIsNamedWithItsLine) {
    for (const auto& [body, problem] :
         {std::pair<std::string, const char*>("c = colour;", "mine.glsl:3: 'colour'"),
          {endless_loop(), ":3: This loop was still going after 20,000 iterations"}}) {
        const Ran ran =
            run_warpglass({"measure", scratch.write("mine.glsl", fmt::format("{}{}\n}}", start, body)),
                           "--set", "size=64x32"});
        EXPECT_EQ(ran.status, 2);
        EXPECT_THAT(ran.err, HasSubstr(problem));
    }
    EXPECT_THAT(view_of("void paint() {}").problem, HasSubstr("no function mainImage"));
}

TEST_F(UserShader, ReloadsOnSaveAndKeepsTheLastGoodResult) {
    const auto save = [&](const std::string& body) {
        return scratch.write("mine.glsl", fmt::format("{}{}\n}}", start, body));
    };
    Driver driver("ids", "vulkan");
    driver.session().open_file(save("c.b = 1.0;"));
    driver.settle();
    EXPECT_EQ(metric(driver.view(), "lane_efficiency"), 1);
    for (const std::string& broken : {std::string("c.b = blue;"), endless_loop()}) {
        save(broken);
        driver.settle();
        EXPECT_EQ(metric(driver.view(), "lane_efficiency"), 1);
        EXPECT_TRUE(first_block<Listing>(driver.view().side).shown.errors.contains(2));
        EXPECT_THAT(driver.text(), HasSubstr("last version that ran"));
        driver.expect_tidy();
    }
    save("if (x % 2 == 0) c.b = sin(p.x);");
    driver.settle();
    driver.click("line/3/0");
    EXPECT_EQ(metric(driver.view(), "line_efficiency"), 0.5);
}

TEST_F(UserShader, TypingOnAfterAnotherProgramsSaveStillKeepsThatSave) {
    const WorkingFolder inside(scratch);
    const std::string file = scratch.write("mine.glsl", "// first");
    std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) - std::chrono::minutes(1));
    EditedFile earlier(file);
    earlier.change("// mine");
    scratch.write("mine.glsl", "// theirs");
    earlier.change("// mine, longer");
    EXPECT_EQ(read_file(earlier.save(), ""), "// theirs");
    EXPECT_EQ(read_file(file, ""), "// mine, longer");
}

TEST_F(UserShader, TheEditorNeverLosesOrImposesAnEdit) {
    const WithVariable config(config_variable(), scratch.path("config"));
    const std::string original = "\xEF\xBB\xBF" + replaced(std::string(start) + "}\n", "\n", "\r\n");
    const std::string file = scratch.write("mine.glsl", original);
    {
        Driver driver("ids", "vulkan");
        driver.session().open_file(file);
        driver.settle();
        driver.click("edit/open");
        driver.click("editor");
        driver.enter_text("// mine");
        driver.press(ImGuiKey_Escape);
        EXPECT_EQ(read_file(file, ""), original);
    }
    scratch.write("mine.glsl", original + "// theirs\r\n");
    Driver driver("ids", "vulkan");
    driver.session().open_file(file);
    driver.settle();
    driver.click("draft/open");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_S);  // with the cursor elsewhere
    EXPECT_EQ(read_file(file, ""), original + "// mine");
    EXPECT_EQ(read_file(scratch.path("mine-other.glsl"), ""), original + "// theirs\r\n");
}

}  // namespace
}  // namespace wg
