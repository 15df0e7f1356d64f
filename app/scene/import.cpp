#include "scene/import.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <algorithm>
#include <span>

#include "core/error.h"
#include "core/files.h"
#include "scene/flatten.h"
#include "scene/model_file.h"
#include "scene/normals.h"

namespace wg {
namespace {

constexpr float crease_degrees = 50;
constexpr size_t many_vertices = 1'000'000;

// Gives assimp the checked bytes for the model itself, and the disk for the files that it refers to.
class CheckedModelFiles : public Assimp::IOSystem {
public:
    CheckedModelFiles(std::string path, std::string bytes)
        : path_(std::move(path)), bytes_(std::move(bytes)) {}

    Assimp::IOStream* Open(const char* file, const char* mode) override {
        if (path_ != file) return disk_.Open(file, mode);
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes_.data()), bytes_.size());
    }

    void free_bytes() { std::string().swap(bytes_); }
    void Close(Assimp::IOStream* stream) override { delete stream; }
    bool Exists(const char* file) const override { return disk_.Exists(file); }
    char getOsSeparator() const override { return disk_.getOsSeparator(); }

private:
    Assimp::DefaultIOSystem disk_;
    std::string path_;
    std::string bytes_;
};

// Welding doubles the memory and the wait, and finds little in a large mesh that shares its vertices already.
bool is_worth_welding(const aiScene& scene) {
    size_t vertices = 0;
    size_t faces = 0;
    for (const aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) {
        vertices += part->mNumVertices;
        faces += part->mNumFaces;
    }
    return vertices < many_vertices || vertices > faces;
}

// assimp also smooths across tiny gaps, but its time grows with the square of the vertices.
void smooth_large_parts(const aiScene& scene) {
    for (aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) {
        if (!part->HasNormals() && part->mNumVertices >= many_vertices)
            add_smooth_normals(*part, crease_degrees);
    }
}

Mesh read_mesh(const std::filesystem::path& path, std::string bytes) {
    Assimp::Importer importer;
    auto* files = new CheckedModelFiles(path.string(),
                                        checked_model_bytes(lower_case_extension(path), std::move(bytes)));
    importer.SetIOHandler(files);  // which now owns it
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
    const auto has_scene = [&](const aiScene* scene) {
        const std::string_view problem = importer.GetErrorString();
        if (problem.find("bad_alloc") != std::string_view::npos) throw std::bad_alloc();
        if (scene == nullptr && !problem.ends_with("contains no faces")) throw InputError("{}", problem);
        return scene != nullptr && scene->mRootNode != nullptr;
    };
    Mesh mesh;
    if (has_scene(importer.ReadFile(path.string(), aiProcess_ValidateDataStructure))) {
        files->free_bytes();
        const Flattener flattener(*importer.GetScene());
        smooth_large_parts(*importer.GetScene());
        if (has_scene(importer.ApplyPostProcessing(
                aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                (is_worth_welding(*importer.GetScene()) ? unsigned{aiProcess_JoinIdenticalVertices} : 0U))))
            mesh = flattener.flatten(*importer.GetScene());
    }
    if (mesh.triangles.empty() && mesh.not_finite > 0)
        throw InputError("every triangle has a corner that is not a finite number");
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
