#pragma once

#include <nlohmann/json.hpp>

#include "support/model_files.h"
#include "support/support.h"

namespace wg {

using GltfDocument = nlohmann::json;

// The document starts as one node with one triangle: (0, 0, 0), (1, 0, 0), (0, 1, 0).
class Gltf : public testing::Test {
public:
    Gltf() { primitive()["attributes"]["POSITION"] = floats("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    GltfDocument& primitive() { return document["meshes"][0]["primitives"][0]; }
    void set(const char* name, const char* json) { document[name] = GltfDocument::parse(json); }

    // These two add an item and return its index.
    size_t view(const std::string& bytes) {
        document["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}});
        data += bytes;
        return document["bufferViews"].size() - 1;
    }
    size_t accessor(const char* type, int component_type, int count, const std::string& bytes) {
        document["accessors"].push_back({{"bufferView", view(bytes)},
                                         {"componentType", component_type},
                                         {"type", type},
                                         {"count", count}});
        return document["accessors"].size() - 1;
    }
    size_t floats(const char* type, int count, const std::vector<float>& values) {
        return accessor(type, 5126, count, bytes_of(values));
    }
    size_t small_numbers(const char* type, int count, const std::vector<uint8_t>& values) {
        return accessor(type, 5121, count, bytes_of(values));
    }

    std::string file() {
        scratch.write("网 格.bin", data);
        document["buffers"][0]["byteLength"] = data.size();
        return scratch.write("a.gltf", document.dump());
    }
    void expect_corners(const std::vector<float>& expected) {
        EXPECT_THAT(corners_of(file()), testing::Pointwise(testing::FloatNear(1e-6F), expected));
    }

    Scratch scratch;
    std::string data;
    GltfDocument document =
        GltfDocument::parse(R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "网%20格.bin"}],
        "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]})");
};

}  // namespace wg
