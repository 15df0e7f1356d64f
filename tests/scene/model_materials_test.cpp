#include <assimp/Base64.hpp>

#include "core/files.h"
#include "core/lookup.h"
#include "scene/catalogue.h"
#include "scene/mesh_materials.h"
#include "support/gltf_document.h"
#include "view/png_file.h"

namespace wg {
namespace {

// Red on the left, and green with the given alpha on the right.
Image two_texels(uint8_t alpha = 255) {
    Image image({2, 1}, rgb(0xFF0000));
    image.values[1] = {0, 255, 0, alpha};
    return image;
}

const SurfaceMaterial& material_of(const Mesh& mesh, size_t triangle) {
    return mesh.materials->materials.at(
        static_cast<size_t>(mesh.vertices[mesh.triangles[triangle][0]].surface.z));
}

void expect_texture_place(const Mesh& mesh, int corner, float u, float v) {
    EXPECT_NEAR(mesh.vertices[mesh.triangles[0][corner]].surface.x, u, 1e-6) << corner;
    EXPECT_NEAR(mesh.vertices[mesh.triangles[0][corner]].surface.y, v, 1e-6) << corner;
}

class TexturedGltf : public Gltf {
public:
    TexturedGltf() {
        primitive()["attributes"]["TEXCOORD_0"] = floats("VEC2", 3, {0, 0, 1, 0, 0, 1});
        primitive()["material"] = 0;
        set("materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
        set("textures", R"([{"source": 0}])");
        set("images", R"([{"uri": "my%20leaf.png"}])");
        scratch.write("my leaf.png", encode_png(two_texels(0)));
    }

    GltfDocument& reference() { return document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]; }
};

TEST_F(TexturedGltf, AMaterialAndItsSamplerAreRead) {
    document["materials"][0].update({{"alphaMode", "MASK"}, {"alphaCutoff", 0.25}, {"doubleSided", true}});
    document["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = {0.5, 0.25, 1, 0.75};
    set("samplers", R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])");
    document["textures"][0]["sampler"] = 0;
    const ImportedModel model = import_model(file());
    ASSERT_TRUE(model.mesh->materials);
    const SurfaceMaterial& material = material_of(*model.mesh, 0);
    EXPECT_EQ(material.color, glm::vec4(0.5, 0.25, 1, 0.75));
    EXPECT_EQ(std::tuple(material.alpha_mode, material.alpha_cutoff, material.is_double_sided),
              std::tuple(AlphaMode::mask, 0.25F, true));
    const Texture& texture = model.mesh->materials->textures.at(material.texture);
    EXPECT_EQ(std::tuple(texture.wrap_u, texture.wrap_v, texture.is_nearest),
              std::tuple(Wrap::clamp, Wrap::mirror, true));
    expect_texture_place(*model.mesh, 2, 0, 1);
    EXPECT_THAT(model.notes, IsEmpty());
}

TEST_F(TexturedGltf, AnImageMayBeAFileOrEmbeddedOrNamedByAnExtension) {
    const auto expect_image = [&] {
        const MeshPtr mesh = import_model(file()).mesh;
        ASSERT_TRUE(mesh->materials) << document;
        EXPECT_EQ(mesh->materials->textures.at(0).image, two_texels(0));
        EXPECT_EQ(material_of(*mesh, 0).alpha_mode, AlphaMode::opaque);
    };
    expect_image();
    const std::string png = encode_png(two_texels(0));
    document["images"][0]["uri"] =
        "data:image/png;base64," + Assimp::Base64::Encode(std::vector<uint8_t>(png.begin(), png.end()));
    expect_image();
    document["images"][0] = {{"bufferView", view(png)}};
    expect_image();
    set("textures", R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])");
    expect_image();
    set("materials",
        R"([{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}}])");
    expect_image();
}

// The example in the extension's specification, which shows the image's lower left quarter turned by 90°.
TEST_F(TexturedGltf, TheChosenCoordinatesAreTransformed) {
    primitive()["attributes"]["TEXCOORD_1"] = primitive()["attributes"]["TEXCOORD_0"];
    primitive()["attributes"]["TEXCOORD_0"] = floats("VEC2", 3, std::vector<float>(6));
    reference()["texCoord"] = 1;
    reference()["extensions"]["KHR_texture_transform"] = {
        {"offset", {0, 1}}, {"rotation", 1.57079632679}, {"scale", {0.5, 0.5}}};
    const MeshPtr mesh = import_model(file()).mesh;
    expect_texture_place(*mesh, 0, 0, 1);
    expect_texture_place(*mesh, 1, 0, 0.5);
    expect_texture_place(*mesh, 2, 0.5, 1);
}

TEST_F(TexturedGltf, ATextureThatCannotBeReadGivesANoteThatNamesIt) {
    scratch.write("cut.png", encode_png(two_texels()).substr(0, 45));
    scratch.write("bark.ktx2", "\xABKTX 20\xBB");
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"uri": "gone.png"})", "'gone.png' is not beside the model"},
        {R"({"uri": "cut.png"})", "'cut.png' is damaged"},
        {R"({"uri": "bark.ktx2"})", "'bark.ktx2' is a KTX file"},
        {R"({"uri": "https://example.invalid/a.png"})", "a.png' is an address"},
        {R"({"name": "Bark", "bufferView": 90})", "'Bark' cannot be read"},
        {R"({"uri": "data:image/png;base64,AAAA"})", "'images[0]' is not a PNG"}};
    document["materials"][0]["doubleSided"] = true;
    for (const auto& [image, note] : cases) {
        document["images"][0] = GltfDocument::parse(image);
        const ImportedModel model = import_model(file());
        EXPECT_THAT(model.notes, ElementsAre(HasSubstr(note)));
        EXPECT_EQ(material_of(*model.mesh, 0).texture, -1);
    }
}

TEST_F(TexturedGltf, ALargeImageIsReducedAndTooManyAreLeftOut) {
    scratch.write("my leaf.png", encode_png(Image({8192, 2}, {10, 20, 30, 40})));
    const ImportedModel reduced = import_model(file());
    EXPECT_EQ(reduced.mesh->materials->textures.at(0).image, Image({4096, 1}, {10, 20, 30, 40}));
    EXPECT_THAT(reduced.notes, ElementsAre(HasSubstr("reduced 1 image to at most 4,096 texels")));

    const size_t image = view(encode_png(two_texels()));
    for (size_t i = 0; i < 300; ++i) {
        document["images"][i] = {{"bufferView", image}};
        document["textures"][i] = {{"source", i}};
        document["materials"][i]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = i;
        document["meshes"][0]["primitives"][i] = GltfDocument(primitive());
        document["meshes"][0]["primitives"][i]["material"] = i;
    }
    const ImportedModel many = import_model(file());
    EXPECT_EQ(many.mesh->materials->textures.size(), 256U);
    EXPECT_THAT(many.notes, ElementsAre(HasSubstr("300 textures, and only the first 256")));
}

TEST_F(TexturedGltf, MaterialsThatChangeNothingLeaveAPlainMesh) {
    set("materials", R"([{"name": "White", "pbrMetallicRoughness": {"metallicFactor": 0}}])");
    const MeshPtr mesh = import_model(file()).mesh;
    EXPECT_FALSE(mesh->materials);
    primitive().erase("material");
    EXPECT_EQ(mesh->hash, import_model(file()).mesh->hash);
}

TEST_F(TexturedGltf, AMirroredCopyKeepsEachCornersTexturePlace) {
    set("nodes", R"([{"mesh": 0, "scale": [-1, 1, 1]}])");
    const MeshPtr mesh = import_model(file()).mesh;
    for (const Vertex& vertex : mesh->vertices)
        EXPECT_EQ(glm::vec2(vertex.surface), glm::abs(glm::vec2(vertex.position)));
}

TEST_F(TexturedGltf, PlainDropsTheMaterialsAndASavedImageIsReadAgain) {
    document["meshes"][0]["primitives"][1] = {{"attributes", {{"POSITION", 0}}}};
    SceneSettings settings{.scene = file()};
    EXPECT_EQ(load_scene(settings).mesh->materials->materials.size(), 2U);
    scratch.write("my leaf.png", encode_png(Image({30, 30})));
    EXPECT_EQ(load_scene(settings).mesh->materials->textures.at(0).image.size.width, 30);
    settings.material = MaterialChoice::plain;
    const MeshPtr plain = load_scene(settings).mesh;
    EXPECT_FALSE(plain->materials);
    for (const Vertex& vertex : plain->vertices) EXPECT_EQ(vertex.surface.z, 0);
}

class ObjMaterials : public testing::Test {
public:
    ObjMaterials() { scratch.write("My Leaf.png", encode_png(two_texels())); }

    ImportedModel with_library(const std::string& library,
                               const std::string& faces = "usemtl a\nf 1/1 2/2 3/3\n") const {
        scratch.write("my tree.mtl", library);
        return import_model(scratch.write(
            "tree.obj",
            "mtllib my tree.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv nan 0 0\nvt 0 0\nvt 1 0\nvt 0 1\n" +
                faces));
    }

    Scratch scratch;
};

TEST_F(ObjMaterials, AMapIsFoundHoweverAnExporterNamesIt) {
    for (const char* map :
         {"map_Kd My Leaf.png", "\tMAP_KD \"my leaf.PNG\"\r", "map_Kd .\\My Leaf.png # a comment",
          "map_Kd C:\\Users\\me\\maps\\My Leaf.png", "map_Kd -bm 0.5 -mm 0 1 -s 1 1 1 My Leaf.png"}) {
        const ImportedModel model = with_library(std::string("newmtl a\nKd 0 0 0\n") + map);
        ASSERT_TRUE(model.mesh->materials) << map;
        EXPECT_EQ(model.mesh->materials->textures.at(0).image, two_texels()) << map;
        EXPECT_EQ(material_of(*model.mesh, 0).color, glm::vec4(1));
        expect_texture_place(*model.mesh, 0, 0, 1);  // v = 0 is the bottom of the image
        EXPECT_THAT(model.notes, IsEmpty());
    }
    const MeshPtr moved = with_library("newmtl a\nmap_Kd -clamp on -s 2 3 -o 0.5 My Leaf.png").mesh;
    expect_texture_place(*moved, 1, 2.5, 1);
    expect_texture_place(*moved, 2, 0.5, -2);
    EXPECT_EQ(moved->materials->textures.at(0).wrap_v, Wrap::clamp);
}

TEST_F(ObjMaterials, OpacityBlendsAndAnOpacityMapMasks) {
    const std::vector<std::tuple<std::string, AlphaMode, float>> cases{
        {"d 0,25", AlphaMode::blend, 0.25F},
        {"Tr 0.25", AlphaMode::blend, 0.75F},
        {"d 1\nTr 0.5", AlphaMode::opaque, 1.0F},
        {"Tr 1", AlphaMode::opaque, 1.0F},
        {"map_d My Leaf.png", AlphaMode::mask, 1.0F}};
    for (const auto& [lines, mode, alpha] : cases) {
        const SurfaceMaterial material = material_of(*with_library("newmtl a\nKd 1 0.5 0\n" + lines).mesh, 0);
        EXPECT_EQ(material.alpha_mode, mode) << lines;
        EXPECT_EQ(material.color, glm::vec4(1, 0.5, 0, alpha)) << lines;
    }
    Image grey({2, 1}, rgb(0x404040));
    grey.values[1] = rgb(0xFFFFFF);
    scratch.write("grey.png", encode_png(grey));
    EXPECT_THAT(with_library("newmtl a\nmap_Kd My Leaf.png\nmap_d grey.png")
                    .mesh->materials->textures.at(0)
                    .image.values,
                ElementsAre(Color{255, 0, 0, 64}, rgb(0x00FF00)));
    scratch.write("cut out.png", encode_png(two_texels(0)));
    EXPECT_EQ(
        with_library("newmtl a\nmap_Kd cut out.png\nmap_d cut out.png").mesh->materials->textures.at(0).image,
        two_texels(0));
    const ImportedModel guessed = with_library("newmtl a\nmap_Kd cut out.png");
    EXPECT_EQ(material_of(*guessed.mesh, 0).alpha_mode, AlphaMode::mask);
    EXPECT_THAT(guessed.notes, ElementsAre(HasSubstr("discarded")));
}

TEST_F(ObjMaterials, VerticesAreJoinedOnlyWithinMaterialsThatDrawAlike) {
    const std::string faces = "usemtl Material #1\nf 1 2 5\nf 1 2 3\nusemtl Material #2\nf 2 4 3\n";
    const ImportedModel two =
        with_library("newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 0 1", faces);
    EXPECT_EQ(two.mesh->vertices.size(), 6U);
    EXPECT_EQ(material_of(*two.mesh, 0).color.r, 1);
    EXPECT_EQ(material_of(*two.mesh, 1).color.b, 1);
    EXPECT_THAT(two.notes, IsEmpty());
    EXPECT_EQ(with_library("newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 1 0 0", faces)
                  .mesh->vertices.size(),
              4U);
}

TEST_F(ObjMaterials, AFaultGivesANoteAndTheShapeIsStillDrawn) {
    EXPECT_THAT(with_library("newmtl a\nmap_Kd maps\\gone.png").notes,
                ElementsAre(HasSubstr("'gone.png' is not beside")));
    EXPECT_THAT(with_library("newmtl a\nKd red 0 0").notes,
                ElementsAre(HasSubstr("Line 2 of 'my tree.mtl'")));
    EXPECT_THAT(with_library("newmtl b").notes, ElementsAre(HasSubstr("such as 'a'")));
    EXPECT_THAT(with_library("", "mtllib gone.mtl\nf 1 2 3").notes,
                ElementsAre(HasSubstr("'gone.mtl' is not beside")));
}

TEST_F(ObjMaterials, ANameThatIsNotUtf8IsLookedForAndMayBeMissing) {
    const std::string library = "newmtl a\nmap_Kd caf\xE9s.png";
    EXPECT_THAT(with_library(library).notes, ElementsAre(HasSubstr("is not beside")));
    EXPECT_THAT(with_library("", "mtllib caf\xE9s.mtl\nf 1 2 3").notes,
                ElementsAre(HasSubstr("is not beside")));
    write_file(scratch.path() / path_of_bytes("caf\xE9s.png"), encode_png(two_texels()));
    EXPECT_THAT(with_library(library).notes, IsEmpty());
}

TEST_F(ObjMaterials, AnFbxFileExportedFromItHasTheSameTexture) {
    scratch.write("tree.fbx", read_file(test_file("models/textured.fbx"), "model"));
    const MeshPtr mesh = import_model(scratch.path("tree.fbx")).mesh;
    ASSERT_TRUE(mesh->materials);
    EXPECT_EQ(mesh->materials->textures.at(0).image, two_texels());
    expect_texture_place(*mesh, 2, 0, 0);
}

}  // namespace
}  // namespace wg
