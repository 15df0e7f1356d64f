#include "scene/import.h"

#include <assimp/scene.h>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include <numeric>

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
        {"a.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", "not a finite number"},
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

TEST(Import, ObjQuadsNegativeIndicesAndLinesGiveTheirTriangles) {
    const Scratch scratch;
    EXPECT_EQ(
        corners_of(scratch.write(
            "三角 形.OBJ",
            "v 0 0 0\nv 4.5 0 0\nv 0 3 0\nf -3 -2 -1\nl 1 2\nv 0 0 2\np 1\nvt 0 0\nf -4/1 -3/1 -1/1\n")),
        clean_corners);
    // A square of 16 pixels a side, and a line that would spoil the count.
    const View view = main_view(
        "quads", "model",
        {{"camera", "pixels"},
         {"size", "32x32"},
         {"scene",
          scratch.write("a.obj",
                        "v 0 0 .5\nv 16 0 .5\nv 16 16 .5\nv 0 16 .5\nv 30 30 .5\nf 1 2 3 4\nl 3 5\n")}});
    EXPECT_EQ(figure(view, "triangles"), 2);
    EXPECT_EQ(figure(view, "fragments"), 256);
}

TEST(Import, HugeAndTinyCoordinatesGiveTheOrdinaryPicture) {
    const Scratch scratch;
    const auto picture_at = [&](int exponent) {
        const double unit = std::ldexp(1.0, exponent);
        const std::string obj =
            fmt::format("v 0 0 0\nv {0} 0 0\nv 0 {0} 0\nv 0 0 {0}\nf 1 2 3\nf 1 4 2\nf 1 3 4\n",
                        fmt::format("{:.12e}", unit));
        return *first_block<Picture>(
                    main_view("quads", "model",
                              {{"scene", scratch.write(fmt::format("{}.obj", exponent), obj)}})
                        .body)
                    .image;
    };
    const Image ordinary = picture_at(0);
    for (const int exponent : {-100, -30, 30, 100}) {
        const Image image = picture_at(exponent);
        // assimp may round a number's last digit otherwise.
        EXPECT_LT(std::inner_product(image.values.begin(), image.values.end(), ordinary.values.begin(), 0,
                                     std::plus(), std::not_equal_to()),
                  20)
            << exponent;
    }
}

TEST(Import, NanAndDegenerateTrianglesAreCountedAndReported) {
    const Scratch scratch;
    const std::string file = scratch.write(
        "a.obj",
        std::string(clean_obj) + "v NaN 0 0\nv 1 -1.#INF 0\nv 9 0 0\nf 1 2 5\nf 1 2 3 6\nf 1 1 2\nf 1 2 7\n");
    for (const char* lesson : {"ids", "quads", "earlyz", "divergence", "pipeline"}) {
        const View view = main_view(lesson, "model", {{"scene", file}});
        EXPECT_EQ(figure(view, "nan_triangles"), 3);
        EXPECT_EQ(figure(view, "degenerate_triangles"), 2);
        EXPECT_THAT(words_of(view), HasSubstr("3 triangles with a NaN or infinite corner, left out"));
    }
    EXPECT_EQ(import_model(file)->triangles.size(), 4U);
}

std::string gltf_with(const Scratch& scratch, const std::string& nodes, int component_type = 5126) {
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    scratch.write("网 格.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    return scratch.write(
        "a.gltf",
        fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "网 格.bin", "byteLength": 36}}],
            "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
            "accessors": [{{"bufferView": 0, "componentType": {}, "type": "VEC3", "count": 3}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
            "nodes": [{}], "scenes": [{{"nodes": [0]}}], "scene": 0}})",
            component_type, nodes));
}

TEST(Import, GltfCopiesArePlacedAndMirroredOnesStillFaceTheFront) {
    const Scratch scratch;
    EXPECT_THAT(
        corners_of(gltf_with(
            scratch,
            R"({"children": [1, 2], "translation": [0, 0, 5]}, {"mesh": 0}, {"mesh": 0, "scale": [-2, 1, 1]})")),
        ElementsAre(0, 0, 5, 1, 0, 5, 0, 1, 5, 0, 0, 5, 0, 1, 5, -2, 0, 5));
}

TEST(Import, GltfThatWouldBeMisreadIsRefusedByName) {
    const Scratch scratch;
    constexpr int shorts = 5122;
    EXPECT_THAT(error_of([&] { import_model(gltf_with(scratch, R"({"mesh": 0})", shorts)); }),
                HasSubstr("KHR_mesh_quantization"));
    EXPECT_THAT(
        error_of([&] {
            import_model(gltf_with(scratch, R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {}}})"));
        }),
        HasSubstr("EXT_mesh_gpu_instancing"));
    EXPECT_THAT(
        error_of([&] {
            import_model(scratch.write("a.gltf", R"({"extensionsRequired": ["EXT_meshopt_compression"]})"));
        }),
        HasSubstr("EXT_meshopt_compression"));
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
