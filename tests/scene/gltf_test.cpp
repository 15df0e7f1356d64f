#include <cmath>

#include "core/text.h"
#include "support/gltf_document.h"

// The expected positions are worked out from the glTF 2.0 specification's formulas.
namespace wg {
namespace {

TEST_F(Gltf, CopiesArePlacedAndMirroredOnesStillFaceTheFront) {
    set("nodes",
        R"([{"children": [1, 2], "translation": [0, 0, 5]}, {"mesh": 0}, {"mesh": 0, "scale": [-2, 1, 1]}])");
    expect_corners({0, 0, 5, 1, 0, 5, 0, 1, 5, 0, 0, 5, 0, 1, 5, -2, 0, 5});
}

TEST_F(Gltf, ANodeScalesThenRotatesThenMoves) {
    const std::vector<float> expected{1, 2, 3, 1, 4, 3, 0, 2, 3};
    set("nodes",
        R"([{"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 0.7071068, 0.7071068], "translation": [1, 2, 3]}])");
    expect_corners(expected);
    set("nodes", R"([{"mesh": 0, "matrix": [0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]}])");
    expect_corners(expected);
}

TEST_F(Gltf, JointsMoveASkinnedMeshAndItsOwnNodeDoesNot) {
    set("nodes", R"([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"children": [2], "translation": [0, 0, 1]},
                     {"translation": [0, 0, 5]}])");
    set("skins", R"([{"joints": [1, 2]}])");
    primitive()["attributes"]["JOINTS_0"] = small_numbers("VEC4", 3, {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
    const size_t weights = small_numbers("VEC4", 3, {255, 0, 0, 0, 255, 0, 0, 0, 204, 51, 0, 0});
    document["accessors"][weights]["normalized"] = true;
    primitive()["attributes"]["WEIGHTS_0"] = weights;
    // With no inverseBindMatrices, each is the identity.
    expect_corners({0, 0, 1, 1, 0, 6, 0, 1, 2});
    document["skins"][0]["inverseBindMatrices"] = floats(
        "MAT4", 2,
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -6, 1});
    expect_corners({0, 0, 0, 1, 0, 0, 0, 1, 0});
    set("skins", R"([{"joints": [1]}])");
    EXPECT_THAT(error_of([&] { import_model(file()); }), HasSubstr("joint 1 of a skin that has only 1"));
}

TEST_F(Gltf, MorphWeightsComeFromTheNodeOrElseTheMesh) {
    primitive()["targets"][0]["POSITION"] = floats("VEC3", 3, {0, 0, 2, 0, 0, 2, 0, 0, 2});
    // This morph target is zero except at the last vertex.
    const GltfDocument sparse{
        {"count", 1},
        {"indices", {{"bufferView", small_numbers("SCALAR", 1, {2})}, {"componentType", 5121}}},
        {"values", {{"bufferView", floats("VEC3", 1, {0, 4, 0})}}}};
    primitive()["targets"][1]["POSITION"] = document["accessors"].size();
    document["accessors"].push_back(
        {{"componentType", 5126}, {"type", "VEC3"}, {"count", 3}, {"sparse", sparse}});
    expect_corners({0, 0, 0, 1, 0, 0, 0, 1, 0});
    document["meshes"][0]["weights"] = {0.5, 0.25};
    expect_corners({0, 0, 1, 1, 0, 1, 0, 2, 1});
    document["nodes"][0]["weights"] = {0, 1};
    expect_corners({0, 0, 0, 1, 0, 0, 0, 5, 0});
}

TEST_F(Gltf, MissingNormalsAreFlatHoweverSlightTheBend) {
    primitive()["attributes"]["POSITION"] = floats("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, -12, -5});
    primitive()["indices"] = small_numbers("SCALAR", 6, {0, 1, 2, 1, 0, 3});
    const ImportedModel model = import_model(file());
    ASSERT_EQ(model.mesh->vertices.size(), 6U);
    for (size_t i = 0; i < 6; ++i)
        EXPECT_NEAR(model.mesh->vertices[i].normal.z, i < 3 ? 1 : 12.0 / 13, 1e-4) << i;
    EXPECT_THAT(model.notes, ElementsAre(HasSubstr("lacks normals")));
}

TEST_F(Gltf, NormalsStayAtRightAnglesToAStretchedAndMirroredSurface) {
    primitive()["attributes"]["NORMAL"] = floats("VEC3", 3, {0.6F, 0.8F, 0, 0.6F, 0.8F, 0, 0.6F, 0.8F, 0});
    set("nodes", R"([{"mesh": 0, "scale": [-3, 4, 1]}])");
    const glm::vec3 normal = import_model(file()).mesh->vertices[0].normal;
    EXPECT_NEAR(normal.x, -std::sqrt(0.5), 1e-6);
    EXPECT_NEAR(normal.y, std::sqrt(0.5), 1e-6);
}

TEST_F(Gltf, StripsAndFansKeepTheirOrderAndWinding) {
    primitive()["attributes"]["POSITION"] = floats("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    primitive()["mode"] = 5;
    expect_corners({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    primitive()["mode"] = 6;
    expect_corners({1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 0});
}

TEST_F(Gltf, QuantizedPositionsAndInstancesAreRead) {
    set("extensionsRequired", R"(["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"])");
    const size_t positions =
        accessor("VEC3", 5122, 3, bytes_of<int16_t>({0, 0, 0, 7, 32767, 0, 0, 7, 0, -32768, 0, 7}));
    document["accessors"][positions]["normalized"] = true;
    document["bufferViews"][positions]["byteStride"] = 8;
    primitive()["attributes"]["POSITION"] = positions;
    document["nodes"][0]["scale"] = {1, 1, 2};
    document["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        floats("VEC3", 2, {0, 0, 0, 0, 0, 1});
    expect_corners({0, 0, 0, 1, 0, 0, 0, -1, 0, 0, 0, 2, 1, 0, 2, 0, -1, 2});
    EXPECT_THAT(import_model(file()).notes, IsEmpty());
}

TEST_F(Gltf, ABufferMayBeEmbedded) {
    document["buffers"][0]["uri"] =
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgD8AAAAA";
    expect_corners({0, 0, 0, 2, 0, 0, 0, 1, 0});
}

TEST_F(Gltf, WhatIsLeftOutIsNamed) {
    set("animations", "[{}]");
    set("scenes", R"([{"nodes": [0]}, {}])");
    set("materials", R"([{"alphaMode": "MASK"}])");
    primitive()["attributes"]["COLOR_0"] = small_numbers("VEC4", 3, std::vector<uint8_t>(12));
    set("extensionsUsed", R"(["KHR_materials_unlit", "MSFT_lod"])");
    primitive()["material"] = 0;
    document["meshes"][0]["primitives"].push_back(
        GltfDocument::parse(R"({"attributes": {"POSITION": 0}, "mode": 3})"));
    EXPECT_THAT(
        import_model(file()).notes,
        ElementsAre("Left out of this scene: 2 line segments; 1 other scene; its animation; the alpha of its "
                    "vertex colours; the extension 'MSFT_lod'."));
}

TEST_F(Gltf, ABrokenFileIsRefusedByCause) {
    const size_t past_the_end = small_numbers("SCALAR", 3, {0, 1, 3});
    const GltfDocument sound = document;
    const std::vector<std::array<std::string, 3>> cases{
        {"/asset/version", R"("1.0")", "version '1.0'"},
        {"/meshes/0/primitives/0/indices", std::to_string(past_the_end),
         "vertex 3 of a primitive that has only 3"},
        {"/meshes/0/primitives/0/attributes/NORMAL", "9", "accessors[9], which does not exist"},
        {"/accessors/0/count", "6", "past the end of bufferViews[0]"},
        {"/accessors/0/count", "2", "not a multiple of 3"},
        {"/accessors/0/count", "-1", "whole number"},
        {"/bufferViews/0/byteOffset", "4000000000", "cut short"},
        {"/buffers/0/uri", R"("gone.bin")", "'gone.bin' is not a file"},
        {"/buffers/0/uri", R"("//server/share/a.bin")", "is an address"},
        {"/buffers/0/uri", R"("data:;base64,A?AA")", "base64"},
        {"/nodes/0/children", "[0]", "their own ancestors"},
        {"/nodes", R"([{"children": [1, 1]}, {}])", "two parents"},
        {"/nodes/0/scale", R"("big")", "not as glTF requires"},
    };
    for (const auto& [place, value, cause] : cases) {
        document = sound;
        document[GltfDocument::json_pointer(place)] = GltfDocument::parse(value);
        EXPECT_THAT(error_of([&] { import_model(file()); }), HasSubstr(cause));
    }
}

}  // namespace
}  // namespace wg
