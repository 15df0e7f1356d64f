#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <memory>
#include <new>
#include <span>
#include <utility>

#include "core/abandonable.h"
#include "core/error.h"
#include "core/text.h"
#include "scene/import/fbx_checks.h"
#include "scene/import/fbx_materials.h"
#include "scene/import/placement.h"
#include "scene/import/readers.h"

namespace wg::importing {
namespace {

struct FbxNode {
    const aiNode* node;
    glm::dmat4 place;  // its world transform
    int parent;
};

// Lists the nodes in file order, parents first. assimp's own flattening groups triangles by material, which
// would change the draw order.
std::vector<FbxNode> nodes_of(const aiScene& scene) {
    std::vector<FbxNode> nodes;
    std::vector<FbxNode> to_come{{scene.mRootNode, glm::dmat4(1), -1}};
    while (!to_come.empty()) {
        FbxNode& next = nodes.emplace_back(to_come.back());
        to_come.pop_back();
        next.place *= glm::dmat4(glm::transpose(glm::make_mat4(next.node->mTransformation[0])));
        for (unsigned child = next.node->mNumChildren; child-- > 0;)
            to_come.push_back({next.node->mChildren[child], next.place, static_cast<int>(nodes.size()) - 1});
    }
    return nodes;
}

// The root, and the nodes that hold pivots, are assimp's own.
std::string part_name(const FbxNode& each) {
    const std::string name = each.node->mName.C_Str();
    return each.parent < 0 || name.find("$AssimpFbx$") != std::string::npos ? "" : name;
}

size_t triangles_in(const aiScene& scene, std::span<const FbxNode> nodes) {
    std::vector<size_t> sizes;
    for (const aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) {
        size_t triangles = 0;
        for (const aiFace& face : std::span(part->mFaces, part->mNumFaces))
            triangles += std::max(face.mNumIndices, 2U) - 2;
        // Each instance copies all its vertices, even unused ones, so they count toward the limit too.
        sizes.push_back(std::max<size_t>(triangles, part->mNumVertices / 3));
    }
    size_t triangles = 0;
    for (const FbxNode& each : nodes) {
        for (const unsigned part : std::span(each.node->mMeshes, each.node->mNumMeshes))
            triangles += sizes[part];
    }
    return triangles;
}

void add_copy(RawMesh& mesh, const aiMesh& part, const Placement& place, size_t triangles,
              Progress& progress) {
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (unsigned i = 0; i < part.mNumVertices; ++i) {
        const auto at = [&](const aiVector3D* all) {
            return all != nullptr ? glm::dvec3(all[i].x, all[i].y, all[i].z) : glm::dvec3(0);
        };
        mesh.vertices.push_back(
            place.placed(at(part.mVertices), at(part.mNormals), glm::vec2(at(part.mTextureCoords[0]))));
    }
    std::vector<uint32_t> corners;
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        progress.reach(mesh.triangles.size(), triangles);
        if (face.mNumIndices < 3) {
            ++(face.mNumIndices == 2 ? mesh.lines : mesh.points);
            continue;
        }
        corners.clear();
        for (const unsigned corner : std::span(face.mIndices, face.mNumIndices))
            corners.push_back(first + corner);
        if (place.mirrors()) std::reverse(corners.begin() + 1, corners.end());
        mesh.add_polygon(corners);
    }
    if (part.HasBones()) mesh.left_out.insert("its skeleton's pose");
    if (part.mNumAnimMeshes > 0) mesh.left_out.insert("its blend shapes");
}

RawMesh parse_fbx(std::string bytes, const std::filesystem::path& folder, Progress& progress) {
    if (bytes.starts_with("Kaydara FBX Binary")) {
        check_binary_fbx(bytes);
    } else {
        bytes = normalized_text(bytes);
        check_text_fbx(bytes);
    }
    progress.reach_unknown();
    Assimp::Importer importer;
    const aiScene* scene =
        importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_ValidateDataStructure, "fbx");
    std::string().swap(bytes);
    throw_if_cancelled();
    const std::string problem = importer.GetErrorString();
    if (problem.find("bad_alloc") != std::string::npos) throw std::bad_alloc();
    if (scene == nullptr && !problem.ends_with("contains no faces"))
        throw InputError("{}", printable(problem));

    RawMesh mesh;
    if (scene == nullptr || scene->mRootNode == nullptr) return mesh;
    const std::vector<FbxNode> nodes = nodes_of(*scene);
    const size_t triangles = triangles_in(*scene, nodes);
    require_drawable(triangles);
    add_fbx_materials(mesh, *scene, folder);
    for (const FbxNode& each : nodes) {
        const int part = mesh.add_part(part_name(each), each.parent);
        for (const unsigned number : std::span(each.node->mMeshes, each.node->mNumMeshes)) {
            const aiMesh& copied = *scene->mMeshes[number];
            mesh.start_run(part, copied.mMaterialIndex < scene->mNumMaterials
                                     ? static_cast<int>(copied.mMaterialIndex)
                                     : -1);
            add_copy(mesh, copied, Placement(each.place), triangles, progress);
        }
    }
    if (scene->HasAnimations()) mesh.left_out.insert("its animation");
    return mesh;
}

}  // namespace

// assimp cannot be interrupted, and a large file keeps it busy for many seconds.
RawMesh read_fbx(std::string bytes, const std::filesystem::path& folder, Progress& progress) {
    const auto mesh = std::make_shared<RawMesh>();
    run_abandonable([mesh, bytes = std::move(bytes), folder, progress]() mutable {
        *mesh = parse_fbx(std::move(bytes), folder, progress);
    });
    return std::move(*mesh);
}

}  // namespace wg::importing
