#include "scene/import.h"

#include <assimp/scene.h>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "core/files.h"
#include "core/text.h"
#include "support/support.h"

namespace wg {
namespace {

constexpr std::string_view clean_obj = "v 0 0 0\nv 4.5 0 0\nv 0 3 0\nv 0 0 2\nf 1 2 3\nf 1 2 4\n";
const std::vector<float> clean_corners{0, 0, 0, 4.5, 0, 0, 0, 3, 0, 0, 0, 0, 4.5, 0, 0, 0, 0, 2};

std::vector<float> corners_of(const std::string& file) {
    const MeshPtr mesh = import_model(file);
    std::vector<float> corners;
    for (const Triangle& triangle : mesh->triangles) {
        for (const uint32_t index : triangle) {
            const glm::vec3& at = mesh->vertices[index].position;
            corners.insert(corners.end(), {at.x, at.y, at.z});
        }
    }
    return corners;
}

std::string replaced(std::string_view text, char letter, std::string_view with) {
    return join(split(text, letter), with);
}

std::string exported(const Scratch& scratch, const char* format, const std::string& name) {
    Assimp::Importer importer;
    EXPECT_EQ(Assimp::Exporter().Export(importer.ReadFile(scratch.write("source.obj", clean_obj), 0), format,
                                        scratch.path(name)),
              AI_SUCCESS);
    return scratch.path(name);
}

TEST(Import, EveryFormatGivesTheSameTriangles) {
    const Scratch scratch;
    for (const auto& [format, name] : {std::pair("obj", "a.obj"),
                                       {"gltf2", "a.gltf"},
                                       {"glb2", "a.glb"},
                                       {"ply", "a.ply"},
                                       {"plyb", "b.ply"},
                                       {"stl", "a.stl"},
                                       {"stlb", "b.STL"},
                                       {"fbx", "a.fbx"},
                                       {"fbxa", "b.fbx"}}) {
        EXPECT_EQ(corners_of(exported(scratch, format, name)), clean_corners) << format;
    }
}

TEST(Import, AFileCutShortIsRefusedInEveryFormat) {
    const Scratch scratch;
    for (const auto& [format, name] : {std::pair("gltf2", "a.gltf"),
                                       {"glb2", "a.glb"},
                                       {"ply", "a.ply"},
                                       {"plyb", "b.ply"},
                                       {"stl", "a.stl"},
                                       {"stlb", "b.stl"},
                                       {"fbx", "a.fbx"}}) {
        const std::string whole = read_file(exported(scratch, format, name), "model");
        const std::string cut = scratch.write(
            name, whole.substr(0, whole.size() * (name == std::string("a.fbx") ? 50 : 92) / 100 - 12));
        EXPECT_THAT(error_of([&] { import_model(cut); }), HasSubstr("Cannot read the model")) << format;
    }
}

TEST(Import, AnObjAsPeopleSaveItGivesTheCleanResult) {
    const Scratch scratch;
    std::string utf16 = "\xFF\xFE";
    for (const char letter : clean_obj) utf16.append({letter, '\0'});
    const std::vector<std::string> variants{"\xEF\xBB\xBF" + std::string(clean_obj),
                                            utf16,
                                            replaced(clean_obj, '\n', "\r\n"),
                                            replaced(clean_obj, '\n', "\r"),
                                            replaced(clean_obj, '\n', "  # note\n\n  "),
                                            replaced(clean_obj, ' ', "\t"),
                                            replaced(clean_obj, ' ', "\xC2\xA0"),
                                            replaced(clean_obj, '.', ","),
                                            replaced(clean_obj, 'f', "f \\\n"),
                                            std::string(trim(clean_obj)),
                                            "mtllib missing.mtl\n" + std::string(clean_obj)};
    for (const std::string& variant : variants)
        EXPECT_EQ(corners_of(scratch.write("modèle 1.obj", variant)), clean_corners) << variant;
}

TEST(Import, MaterialsDoNotChangeTheOrder) {
    const Scratch scratch;
    const auto corners = corners_of(scratch.write("a.obj",
                                                  "v 1 0 0\nv 2 0 0\nv 3 0 0\nv 0 1 0\nv 0 0 1\nusemtl a\nf "
                                                  "1 4 5\nusemtl b\nf 2 4 5\nusemtl a\nf 3 4 5\n"));
    EXPECT_THAT((std::array{corners.at(0), corners.at(9), corners.at(18)}), ElementsAre(1, 2, 3));
}

TEST(Import, ErrorsNameTheFileAndTheCause) {
    const Scratch scratch;
    const std::vector<std::array<std::string, 3>> cases{
        {"a.obj", "", "is empty"},
        {"a.obj", "<html>Not found</html>", "no vertices"},
        {"a.obj", "v 0 0 0\nv 1 O 0\n", "line 2 has 'O'"},
        {"a.obj", "v 0 0 0\nv 1 nan 0\n", "line 2 has 'nan'"},
        {"a.obj", "v 0 0 0\nv 1 0\n", "line 2 has 2 values"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "line 4 refers to vertex '9'"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n", "no triangles"},
        {"a.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"a.gltf", R"({"asset": )", "JSON is broken"},
        {"a.gltf", R"({"extensionsRequired": ["KHR_mesh_quantization"]})", "KHR_mesh_quantization"},
        {"a.gltf", R"({"extensionsRequired": ["KHR_draco_mesh_compression"]})", "KHR_draco_mesh_compression"},
    };
    for (const auto& [name, contents, cause] : cases) {
        const std::string file = scratch.write(name, contents);
        EXPECT_THAT(error_of([&] { import_model(file); }), AllOf(HasSubstr(file), HasSubstr(cause)));
    }
    EXPECT_THAT(error_of([&] { import_model(scratch.path("gone.obj")); }), HasSubstr("No such file"));
}

TEST(Import, ARealModelIsTracedAlikeByVulkanAndTheModel) {
    const std::string engine =
        "/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb";
    if (!std::filesystem::exists(engine)) GTEST_SKIP() << "needs the assimp-testmodels package";
    const double modelled = figure(main_view("ids", "model", {{"scene", engine}}), "fragments");
    EXPECT_GT(modelled, 20'000);
    EXPECT_NEAR(figure(main_view("ids", "vulkan", {{"scene", engine}}), "fragments"), modelled,
                modelled * 0.005);
}

}  // namespace
}  // namespace wg
