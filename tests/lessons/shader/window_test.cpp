#include "lessons/shader/shader_files.h"

namespace wg {
namespace {

class ShaderWindow : public ShaderFiles {
protected:
    void open(const std::string& file) {
        driver.session().open_file(scratch.path(file));
        driver.session().set({{"size", "32x16"}});
        driver.settle();
    }

    Driver driver{"ids", "vulkan"};
};

TEST_F(ShaderWindow, UniformsAndChannelsHaveControls) {
    scratch.write("a.frag",
                  "uniform vec2 tint; uniform bool on; uniform sampler2D image;\n"
                  "void main() { gl_FragColor = on ? texture2D(image, tint) : vec4(tint, 0, 1); }");
    const std::string image = write_png("blue.png", {1, 1}, {blue});
    open("a.frag");
    driver.expect_tidy();
    const ImVec2 from = driver.in("form/uniforms/tint/1");
    driver.drag(from, from + ImVec2(150, 0));
    driver.settle();
    EXPECT_EQ(pixel(driver.view()), green);
    driver.click("form/uniforms/on");
    driver.click("form/uniforms/on=1");
    driver.click("form/channel0");
    driver.click("form/channel0=" + image);
    EXPECT_EQ(pixel(driver.view()), blue);
    EXPECT_THAT(driver.setting("uniforms"), testing::StartsWith("on=1 tint=0,1."));
}

TEST_F(ShaderWindow, AnImageThatIsDroppedGoesIntoAChannel) {
    scratch.write("a.glsl", toy("c = texture(iChannel0, p);"));
    open("a.glsl");
    driver.session().open_file(write_png("red.png", {1, 1}, {red}));
    driver.settle();
    EXPECT_EQ(pixel(driver.view()), red);
    write_png("red.png", {2, 1}, {green, green});
    driver.settle();
    EXPECT_EQ(pixel(driver.view()), green);
}

TEST_F(ShaderWindow, EachTabCanBeReadAndEdited) {
    const WorkingFolder inside(scratch);
    scratch.write("Common.glsl", "#define TINT vec4(1, 0, 0, 1)\n");
    scratch.write("Buffer A.glsl", toy("c = TINT;\nif (int(p.x) % 2 == 1) c.b = sin(p.y);"));
    scratch.write("Image.glsl", toy("c = texture(iChannel0, p / iResolution.xy);"));
    open("Image.glsl");
    driver.click("tab=Buffer A.glsl");
    driver.click("line/3/0");
    EXPECT_EQ(metric(driver.view(), "line_efficiency"), 0.5);
    driver.expect_tidy();
    driver.click("tab=Common.glsl");
    driver.click("edit/open");
    driver.click("editor");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_A);
    driver.enter_text("#define TINT vec4(0, 1, 0, 1)");
    driver.press(ImGuiKey_Escape);
    driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
    driver.settle();
    EXPECT_EQ(pixel(driver.view()), green);
}

TEST_F(ShaderWindow, TimePlaysOnPastTheEndOfItsSlider) {
    scratch.write("a.glsl", toy("c = vec4(iTime > 20.0, 0, 0, 1);"));
    open("a.glsl");
    driver.session().set({{"time", "19.95"}});
    driver.click("time/play");
    for (int i = 0; i < 20; ++i) {
        driver.session().wait();
        driver.frame();
    }
    driver.click("time/play");
    const std::string paused = driver.setting("time");
    driver.settle();
    EXPECT_EQ(driver.setting("time"), paused);
    EXPECT_EQ(pixel(driver.view()), red);
}

}  // namespace
}  // namespace wg
