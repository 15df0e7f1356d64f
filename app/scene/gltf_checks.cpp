#include "scene/gltf_checks.h"

#include <nlohmann/json.hpp>

#include <optional>
#include <utility>

#include "core/error.h"

namespace wg {
namespace {

constexpr int deepest_nesting = 256;

// assimp refuses the first two without saying why, and reads quantized positions as garbage.
void check_gltf_packing(const nlohmann::json& document) {
    for (const std::string& name : document.value("extensionsRequired", std::vector<std::string>())) {
        if (name == "KHR_draco_mesh_compression" || name.ends_with("_meshopt_compression") ||
            name == "KHR_mesh_quantization")
            throw InputError("its meshes are packed with {}, and Warpglass reads only uncompressed ones",
                             name);
    }
    // Exporters do not always declare it.
    constexpr int floats = 5126;
    for (const auto& mesh : document.value("meshes", nlohmann::json::array())) {
        for (const auto& part : mesh.at("primitives")) {
            if (!part.at("attributes").contains("POSITION")) continue;
            const auto& positions = document.at("accessors").at(part["attributes"]["POSITION"].get<size_t>());
            if (positions.at("componentType") != floats)
                throw InputError(
                    "its positions are integers, as with KHR_mesh_quantization, and Warpglass reads only "
                    "floats");
            if (!positions.contains("bufferView") &&
                part.contains("/extensions/KHR_draco_mesh_compression"_json_pointer))
                throw InputError(
                    "its meshes are packed with KHR_draco_mesh_compression, and Warpglass reads only "
                    "uncompressed ones");
        }
    }
}

// assimp follows children by recursion, and copies a node for each of its parents.
void check_gltf_nodes(const nlohmann::json& nodes) {
    std::vector<std::optional<size_t>> parents(nodes.size());
    for (size_t node = 0; node < nodes.size(); ++node) {
        if (nodes.at(node).contains("/extensions/EXT_mesh_gpu_instancing"_json_pointer))
            throw InputError(
                "it makes copies with EXT_mesh_gpu_instancing, and Warpglass reads only copies that are "
                "nodes");
        for (const size_t child : nodes.at(node).value("children", std::vector<size_t>())) {
            if (child >= parents.size() || std::exchange(parents[child], node))
                throw InputError("node {} is missing or has two parents", child);
        }
    }
    for (std::optional<size_t> above : parents) {
        for (int depth = 1; above; above = parents[*above]) {
            if (++depth > deepest_nesting)
                throw InputError("its nodes are nested more than {} deep", deepest_nesting);
        }
    }
}

}  // namespace

void check_gltf_json(std::string_view text) {
    const auto limit_depth = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
        if (depth > deepest_nesting)
            throw InputError("its JSON is nested more than {} deep", deepest_nesting);
        return true;
    };
    try {
        const auto document = nlohmann::json::parse(text.substr(0, text.find('\0')), limit_depth);
        check_gltf_packing(document);
        check_gltf_nodes(document.value("nodes", nlohmann::json::array()));
    } catch (const nlohmann::json::exception& error) {
        const std::string_view message = error.what();
        throw InputError("its JSON is broken:{}", message.substr(message.find(']') + 1));
    }
}

}  // namespace wg
