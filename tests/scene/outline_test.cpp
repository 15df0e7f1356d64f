#include "core/text.h"
#include "documents/state.h"
#include "scene/catalogue.h"
#include "scene/model_outline.h"
#include "support/gltf_document.h"

namespace wg {
namespace {

// Each part as "NAME=TRIANGLES", after a dot per level.
std::vector<std::string> part_lines(const std::string& file) {
    const ImportedModel model = import_model(file);
    std::vector<std::string> lines;
    for (const ModelPart& part : model.outline->parts)
        lines.push_back(fmt::format("{}{}={}", std::string(part.depth, '.'), part.name, part.triangles));
    return lines;
}

// The z of each leaf's triangle is its node's number.
class GltfParts : public Gltf {
public:
    GltfParts() {
        set("nodes", R"([{"children": [1, 4, 5]}, {"name": "Tree", "children": [2, 3]},
            {"name": "Leaf", "mesh": 0, "translation": [0, 0, 2]}, {"name": "Leaf", "mesh": 0, "translation": [0, 0, 3]},
            {"name": " a,\"b\" #\n", "mesh": 0, "translation": [0, 0, 4]}, {"name": "Lamp"}])");
    }

    Scene with_parts(const std::string& parts) {
        return load_scene({.scene = file(), .parts = PartChoice::parse(parts).value_or(PartChoice())});
    }
    std::vector<float> nodes_drawn(const std::string& parts) {
        const MeshPtr mesh = with_parts(parts).mesh;
        EXPECT_EQ(mesh->vertices.size(), 3 * mesh->triangles.size());
        std::vector<float> nodes;
        for (const Triangle& triangle : mesh->triangles)
            nodes.push_back(mesh->vertices[triangle[0]].position.z);
        return nodes;
    }
};

TEST_F(GltfParts, PartsWithTrianglesAreListedUnderUniqueNames) {
    EXPECT_THAT(part_lines(file()), ElementsAre("Tree=2", ".Leaf=1", ".Leaf (2)=1", "a__b_ _=1"));
}

TEST_F(GltfParts, TheSettingChoosesPartsAndTheCameraStaysStill) {
    EXPECT_THAT(nodes_drawn("without Leaf"), ElementsAre(3, 4));
    EXPECT_THAT(nodes_drawn("without Tree"), ElementsAre(4));
    EXPECT_THAT(nodes_drawn("only Leaf*"), ElementsAre(2, 3));
    EXPECT_THAT(nodes_drawn("Only a__b_ _,Leaf (2)"), ElementsAre(3, 4));
    EXPECT_EQ(with_parts("only Leaf").camera.to_clip, with_parts("all").camera.to_clip);
    EXPECT_THAT(error_of([&] { with_parts("only Roof"); }),
                HasSubstr("no part named 'Roof'. Its parts are: Tree, Leaf,"));
    EXPECT_THAT(error_of([&] { with_parts("without *"); }), HasSubstr("hides the whole model"));
    EXPECT_FALSE(PartChoice::parse("Leaf"));
}

TEST_F(GltfParts, LongNamesThatAreAlikeCanBeToldApart) {
    for (const int node : {2, 3}) document["nodes"][node]["name"] = std::string(300, 'x');
    const std::vector<ModelPart> parts = import_model(file()).outline->parts;
    EXPECT_THAT(nodes_drawn("only " + parts.at(2).name), ElementsAre(3));
}

TEST_F(GltfParts, FlagsBecomeTheShortestSetting) {
    const std::vector<ModelPart> parts = import_model(file()).outline->parts;
    EXPECT_EQ(choice_showing(parts, {true, true, true, true}).text(), "all");
    EXPECT_EQ(choice_showing(parts, {true, false, false, true}).text(), "without Tree");
    EXPECT_EQ(choice_showing(parts, {true, false, true, false}).text(), "only Leaf (2)");
}

TEST(ObjParts, ObjectsGroupsAndMaterialsAreParts) {
    const Scratch scratch;
    const auto parts = [&](const std::string& lines) {
        return part_lines(
            scratch.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + wg::replaced(lines, "F", "f 1 2 3\n")));
    };
    EXPECT_THAT(parts("o Car\ng Wheel\nFg Door\nFg Wheel\nFg Empty\no Road\nF"),
                ElementsAre("Car=3", ".Wheel=2", ".Door=1", "Road=1"));
    EXPECT_THAT(parts("o Tree\nusemtl Bark\nFusemtl Leaf\nFF"),
                ElementsAre("Tree=3", ".Tree: Bark=1", ".Tree: Leaf=2"));
    EXPECT_THAT(parts("g a\nFg a (2)\nFo b\ng a\nF"), ElementsAre("a=1", "a (2)=1", "b=1", ".a (3)=1"));
}

TEST(ModelSettings, AnotherSceneForgetsThePartsAndTheFilesCamera) {
    const Lesson& lesson = *find_lesson("quads");
    const Settings chosen =
        settings_of("quads", {{"scene", "a.glb"}, {"camera", "FILE:2"}, {"parts", "only a,b"}});
    EXPECT_EQ(chosen.get("camera") + " " + chosen.get("parts"), "file:2 only a, b");
    EXPECT_EQ(with_changes(lesson, chosen, {{"scene", "a.glb"}}), chosen);
    EXPECT_EQ(with_changes(lesson, chosen, {{"scene", "b.glb"}}), settings_of("quads", {{"scene", "b.glb"}}));
}

// The expected values follow from the projection matrices in the glTF 2.0 specification.
TEST_F(Gltf, TheFilesCamerasGiveTheirOwnViews) {
    const auto seen = [&](int camera, const glm::vec3& point) {
        const glm::vec4 clip =
            load_scene({.scene = file(), .size = {200, 100}, .camera = {CameraKind::file, camera}})
                .camera.to_clip *
            glm::vec4(point, 1);
        return std::vector{clip.x / clip.w, clip.y / clip.w, clip.z / clip.w};
    };
    const auto near = [](const std::vector<float>& expected) {
        return testing::Pointwise(testing::FloatNear(1e-5F), expected);
    };
    EXPECT_THAT(error_of([&] { seen(0, {}); }), HasSubstr("no camera of its own"));
    set("cameras", R"([{"type": "perspective", "perspective": {"yfov": 1.5707963, "znear": 1, "zfar": 3}},
                       {"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 2, "znear": 0, "zfar": 8}},
                       {"type": "perspective", "perspective": {"yfov": 0, "znear": 1}}])");
    // The perspective camera is at x = 2, and looks along -x.
    set("nodes", R"([{"mesh": 0, "children": [1, 2, 3]}, {"camera": 1, "translation": [0, 0, 4]},
        {"camera": 0, "translation": [2, 0, 0], "rotation": [0, 0.7071068, 0, 0.7071068], "scale": [5, 5, 5]}, {"camera": 2}])");
    EXPECT_THAT(seen(0, {0, 1, -2}), near({0.5, -0.5, 0.75}));
    EXPECT_THAT(seen(1, {1, 1, 0}), near({0.25, -0.5, 0.5}));
    EXPECT_THAT(error_of([&] { seen(2, {}); }), HasSubstr("It has 2 cameras"));
    EXPECT_THAT(import_model(file()).notes, ElementsAre(HasSubstr("cameras that give no view")));
}

}  // namespace
}  // namespace wg
