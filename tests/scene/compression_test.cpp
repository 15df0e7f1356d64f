#include <meshoptimizer.h>

#include "core/files.h"
#include "support/gltf_document.h"
#include "support/model_files.h"

// The data comes from each library's own encoder.
namespace wg {
namespace {

const std::vector<float> packed_corners{0, 0, 0, 2, 0, 0, 0, 3, 1};

class CompressedGltf : public Gltf {
public:
    void use_draco(const std::string& file = "triangle.drc") {
        set("accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 3},
                             {"componentType": 5121, "type": "VEC2", "count": 3, "normalized": true},
                             {"componentType": 5123, "type": "SCALAR", "count": 3}])");
        primitive() = {{"attributes", {{"POSITION", 0}, {"TEXCOORD_0", 1}}}, {"indices", 2}};
        primitive()["extensions"]["KHR_draco_mesh_compression"] = {
            {"bufferView", view(read_file(test_file("models/" + file), "model"))},
            {"attributes", {{"POSITION", 0}, {"TEXCOORD_0", 1}}}};
    }

    // Replaces the first buffer view, which holds the positions, and adds one for indices.
    void use_meshopt(const char* extension) {
        std::vector<uint32_t> filtered(packed_corners.size());
        meshopt_encodeFilterExp(filtered.data(), 3, 12, 15, packed_corners.data(), meshopt_EncodeExpSeparate);
        std::vector<uint8_t> bytes(meshopt_encodeVertexBufferBound(3, 12));
        bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), filtered.data(), 3, 12));
        const auto pack = [&](size_t number, const char* mode, int stride) -> GltfDocument& {
            GltfDocument packed = document["bufferViews"][view(bytes_of(bytes))];
            packed.update({{"mode", mode}, {"byteStride", stride}, {"count", 3}});
            document["bufferViews"][number] = {{"buffer", 1}, {"byteLength", 3 * stride}};
            return document["bufferViews"][number]["extensions"][extension] = packed;
        };
        pack(0, "ATTRIBUTES", 12)["filter"] = "EXPONENTIAL";
        const std::array<unsigned, 3> indices{0, 1, 2};
        bytes.resize(meshopt_encodeIndexBufferBound(3, 3));
        bytes.resize(meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices.data(), 3));
        primitive()["indices"] = accessor("SCALAR", 5123, 3, "");
        pack(document["bufferViews"].size() - 1, "TRIANGLES", 2);
        document["buffers"][1] = {{"byteLength", 36}};
        document["extensionsRequired"] = {extension};
    }

    void expect_refusals(const std::vector<std::array<std::string, 3>>& cases) {
        const GltfDocument sound = document;
        for (const auto& [place, value, cause] : cases) {
            document = sound;
            document[GltfDocument::json_pointer(place)] = GltfDocument::parse(value);
            EXPECT_THAT(error_of([&] { import_model(file()); }), HasSubstr(cause)) << place;
        }
    }
};

TEST_F(CompressedGltf, DracoGivesPositionsAndNormalizedAttributes) {
    use_draco();
    expect_corners(packed_corners);
    const ImportedModel model = import_model(file());
    EXPECT_EQ(model.mesh->vertices[0].surface, glm::vec3(0.2F, 0, 0));
    EXPECT_THAT(model.notes, IsEmpty());
}

TEST_F(CompressedGltf, DracosUsualMethodMayReorderTheCorners) {
    use_draco("triangle_edgebreaker.drc");
    EXPECT_THAT(corners_of(file()), testing::UnorderedElementsAreArray(packed_corners));
}

TEST_F(CompressedGltf, DamagedDracoIsRefused) {
    use_draco();
    const std::string ids = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes/";
    expect_refusals({{"/bufferViews/1/byteLength", "30", "Draco data is damaged"},
                     {ids + "POSITION", "7", "Draco data lacks the attribute POSITION"},
                     {ids + "POSITION", "1", "Draco data does not have the type"},
                     {"/accessors/2/count", "300000000", "100,000,000 triangles"}});
}

TEST_F(CompressedGltf, MeshoptIsReadUnderBothNames) {
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        use_meshopt(name);
        expect_corners(packed_corners);
        EXPECT_THAT(import_model(file()).notes, IsEmpty());
    }
}

TEST_F(CompressedGltf, DamagedMeshoptIsRefused) {
    use_meshopt("EXT_meshopt_compression");
    const std::string packed = "/bufferViews/0/extensions/EXT_meshopt_compression/";
    expect_refusals({{packed + "byteLength", "9", "meshopt data is damaged"},
                     {packed + "byteStride", "6", "meshopt has no mode 'ATTRIBUTES'"},
                     {packed + "filter", R"("QUATERNION")", "meshopt has no filter 'QUATERNION'"},
                     {packed + "count", "4000000000", "over 2,000 MB"}});
}

}  // namespace
}  // namespace wg
