#include "scene/import.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/error.h"
#include "core/files.h"
#include "scene/model_file.h"

namespace wg {
namespace {

// Gives assimp the checked bytes for the model itself, and the disk for the files that it refers to.
class CheckedModelFiles : public Assimp::IOSystem {
public:
    CheckedModelFiles(std::string path, std::string bytes)
        : path_(std::move(path)), bytes_(std::move(bytes)) {}

    Assimp::IOStream* Open(const char* file, const char* mode) override {
        if (path_ != file) return disk_.Open(file, mode);
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes_.data()), bytes_.size());
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }
    bool Exists(const char* file) const override { return disk_.Exists(file); }
    char getOsSeparator() const override { return disk_.getOsSeparator(); }

private:
    Assimp::DefaultIOSystem disk_;
    std::string path_;
    std::string bytes_;
};

void append_mesh(Mesh& mesh, const aiMesh& part, const aiMatrix4x4& place) {
    if ((part.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) return;
    const aiMatrix3x3 turn = aiMatrix3x3(place).Inverse().Transpose();
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (unsigned i = 0; i < part.mNumVertices; ++i) {
        const aiVector3D position = place * part.mVertices[i];
        if (!std::isfinite(position.x + position.y + position.z)) {
            throw InputError("a vertex has a coordinate that is not a finite number");
        }
        aiVector3D normal = part.HasNormals() ? (turn * part.mNormals[i]).NormalizeSafe() : aiVector3D();
        if (!(normal.SquareLength() > 0.5F)) normal = {0, 0, 1};
        const aiVector3D texture = part.HasTextureCoords(0) ? part.mTextureCoords[0][i] : aiVector3D();
        mesh.vertices.push_back({{position.x, position.y, position.z},
                                 {normal.x, normal.y, normal.z},
                                 1,
                                 {texture.x, texture.y, 0}});
    }
    const bool mirrored = place.Determinant() < 0;
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        const unsigned* corners = face.mIndices;
        mesh.triangles.push_back(
            {first + corners[0], first + corners[mirrored ? 2 : 1], first + corners[mirrored ? 1 : 2]});
    }
}

// assimp's own flattening groups triangles by material, which would change the draw order.
void append_node(Mesh& mesh, const aiScene& scene, const aiNode& node, const aiMatrix4x4& parent) {
    const aiMatrix4x4 place = parent * node.mTransformation;
    for (const unsigned part : std::span(node.mMeshes, node.mNumMeshes))
        append_mesh(mesh, *scene.mMeshes[part], place);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        append_node(mesh, scene, *child, place);
}

Mesh read_mesh(const std::filesystem::path& path, std::string bytes) {
    constexpr float crease_degrees = 50;
    Assimp::Importer importer;
    importer.SetIOHandler(new CheckedModelFiles(
        path.string(), checked_model_bytes(lower_case_extension(path), std::move(bytes))));
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
    const aiScene* scene =
        importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                             aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices);
    const std::string_view problem = importer.GetErrorString();
    if (scene == nullptr && !problem.ends_with("contains no faces")) throw InputError("{}", problem);
    Mesh mesh;
    if (scene != nullptr && scene->mRootNode != nullptr) append_node(mesh, *scene, *scene->mRootNode, {});
    if (mesh.triangles.empty())
        throw InputError("it has no triangles, and Warpglass draws no points or lines");
    return mesh;
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) {
    constexpr std::array extensions{".obj", ".gltf", ".glb", ".ply", ".stl", ".fbx"};
    return std::ranges::count(extensions, lower_case_extension(path)) > 0;
}

MeshPtr import_model(const std::filesystem::path& path) {
    constexpr size_t most_megabytes = 2000;
    std::string bytes = read_file(path, "model", most_megabytes);
    if (!is_model_file(path))
        throw InputError("'{}' is not a model. Export it as {}.", path.string(), model_formats);
    try {
        return share(read_mesh(path, std::move(bytes)));
    } catch (const InputError& error) {
        std::string_view cause = error.what();
        if (cause.ends_with('.')) cause.remove_suffix(1);
        throw InputError("Cannot read the model '{}': {}. Correct it or export it again.", path.string(),
                         cause);
    }
}

}  // namespace wg
