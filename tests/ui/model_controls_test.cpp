#include "support/driver.h"

namespace wg {
namespace {

TEST(ModelControls, TheChecklistHidesAndFindsParts) {
    const Scratch scratch;
    std::string obj;
    for (int i = 0; i < 300; ++i)
        obj += fmt::format("o {0} {1}\nv {1} 0 0\nv {1} 99 0\nv {1}.9 0 0\nf -3 -2 -1\n",
                           i % 100 == 2 ? "Door" : "Wall, " + std::string(80, 'x'), i);
    Driver driver("quads");
    driver.session().set({{"scene", scratch.write("house.obj", obj)}, {"size", "64x48"}});
    driver.settle();
    driver.click("more");
    driver.click("parts");
    driver.click("parts/2");
    EXPECT_EQ(driver.setting("parts"), "without Door 2");
    EXPECT_EQ(metric(driver.view(), "triangles"), 299);
    EXPECT_THAT(driver.text(), HasSubstr("299 of 300"));
    EXPECT_THAT(driver.log().misfits, IsEmpty());

    driver.type("parts/find", "door");
    driver.click("parts/only");
    EXPECT_EQ(driver.setting("parts"), "only Door 2, Door 102, Door 202");
    driver.point(driver.in("parts/102"));
    driver.click("parts/102/only");
    EXPECT_EQ(metric(driver.view(), "triangles"), 1);
    driver.click("parts/all");
    EXPECT_EQ(driver.setting("parts"), "all");
}

TEST(ModelControls, TheCameraControlNamesTheFilesCameras) {
    const Scratch scratch;
    Driver driver("quads");
    driver.session().set({{"scene", scratch.write("a.gltf", R"({"scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 3]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "cameras": [{"name": "Porch", "type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "data:;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})")}});
    driver.settle();
    driver.click("more");
    EXPECT_THAT(driver.text(), HasSubstr("0: Porch"));
    driver.click("camera=file");
    EXPECT_EQ(driver.setting("camera"), "file");
    EXPECT_GT(metric(driver.view(), "fragments"), 0);
}

}  // namespace
}  // namespace wg
