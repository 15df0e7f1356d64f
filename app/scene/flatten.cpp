#include "scene/flatten.h"

#include <assimp/scene.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/error.h"
#include "core/text.h"

namespace wg {
namespace {

using Place = aiMatrix4x4t<double>;
using Vector = aiVector3t<double>;

bool is_finite(const aiVector3D& at) {
    return std::isfinite(at.x) && std::isfinite(at.y) && std::isfinite(at.z);
}

size_t triangles_in(const aiFace& face) {
    return std::max(face.mNumIndices, 2U) - 2;
}

// `visit(number of the part, its place)` for every copy of every part.
template <class Visit>
void for_each_copy(const aiScene& scene, const Visit& visit) {
    std::vector<std::pair<const aiNode*, Place>> to_come{{scene.mRootNode, {}}};
    while (!to_come.empty()) {
        const aiNode& node = *to_come.back().first;
        const Place place = to_come.back().second * Place(node.mTransformation);
        to_come.pop_back();
        for (const unsigned part : std::span(node.mMeshes, node.mNumMeshes)) visit(part, place);
        for (unsigned child = node.mNumChildren; child-- > 0;)
            to_come.emplace_back(node.mChildren[child], place);
    }
}

// Such a face becomes a point, which is not drawn. Gives the number of triangles lost.
size_t remove_not_finite(aiMesh& part) {
    const std::span vertices(part.mVertices, part.mNumVertices);
    size_t lost = 0;
    for (aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (std::ranges::all_of(std::span(face.mIndices, face.mNumIndices),
                                [&](unsigned corner) { return is_finite(vertices[corner]); }))
            continue;
        lost += triangles_in(face);
        face.mNumIndices = 1;
        part.mPrimitiveTypes |= aiPrimitiveType_POINT;
    }
    const auto good = std::ranges::find_if(vertices, is_finite);
    const aiVector3D stand_in = good != vertices.end() ? *good : aiVector3D();
    std::ranges::replace_if(vertices, std::not_fn(is_finite), stand_in);
    return lost;
}

// By a power of two, which changes no digit. Gives its exponent.
int scale_to_ordinary(aiMesh& part) {
    constexpr int ordinary_exponents = 10;
    const std::span vertices(part.mVertices, part.mNumVertices);
    float largest = 0;
    for (const aiVector3D& at : vertices)
        largest = std::max({largest, std::abs(at.x), std::abs(at.y), std::abs(at.z)});
    if (largest == 0 || std::abs(std::ilogb(largest)) <= ordinary_exponents) return 0;
    const int exponent = std::ilogb(largest);
    for (aiVector3D& at : vertices)
        at = {std::ldexp(at.x, -exponent), std::ldexp(at.y, -exponent), std::ldexp(at.z, -exponent)};
    return exponent;
}

void append_part(Mesh& mesh, const aiMesh& part, const Place& place, int exponent) {
    const aiMatrix3x3t<double> turn = aiMatrix3x3t<double>(place).Inverse().Transpose();
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (unsigned i = 0; i < part.mNumVertices; ++i) {
        const aiVector3D position = place * (Vector(part.mVertices[i]) * std::ldexp(1.0, exponent));
        if (!is_finite(position))
            throw InputError("a node places its mesh at a position that is not a finite number");
        Vector normal = part.HasNormals() ? (turn * Vector(part.mNormals[i])).NormalizeSafe() : Vector();
        if (!(normal.SquareLength() > 0.5)) normal = {0, 0, 1};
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

// A vertex that no triangle uses would still count in the camera's framing.
void remove_unused_vertices(Mesh& mesh) {
    std::vector<uint32_t> numbers(mesh.vertices.size());
    for (const Triangle& triangle : mesh.triangles) {
        for (const uint32_t corner : triangle) numbers[corner] = 1;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < numbers.size(); ++i) {
        if (std::exchange(numbers[i], kept) != 0) mesh.vertices[kept++] = mesh.vertices[i];
    }
    mesh.vertices.resize(kept);
    for (Triangle& triangle : mesh.triangles) {
        for (uint32_t& corner : triangle) corner = numbers[corner];
    }
}

}  // namespace

Flattener::Flattener(const aiScene& scene) {
    std::vector<size_t> sizes;
    for (aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) {
        size_t& triangles = sizes.emplace_back();
        for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) triangles += triangles_in(face);
        // Each copy brings all its vertices, used or not.
        triangles = std::max<size_t>(triangles, part->mNumVertices / 3);
        repairs_.push_back({remove_not_finite(*part), scale_to_ordinary(*part)});
    }
    size_t triangles = 0;
    for_each_copy(scene, [&](unsigned part, const Place&) { triangles += sizes[part]; });
    require_drawable(triangles);
}

Mesh Flattener::flatten(const aiScene& scene) const {
    size_t vertices = 0;
    size_t faces = 0;
    for_each_copy(scene, [&](unsigned part, const Place&) {
        vertices += scene.mMeshes[part]->mNumVertices;
        faces += scene.mMeshes[part]->mNumFaces;
    });
    Mesh mesh;
    mesh.vertices.reserve(vertices);
    mesh.triangles.reserve(faces);
    for_each_copy(scene, [&](unsigned part, const Place& place) {
        append_part(mesh, *scene.mMeshes[part], place, repairs_[part].exponent);
        mesh.not_finite += repairs_[part].not_finite;
    });
    remove_unused_vertices(mesh);
    mesh.without_area = std::ranges::count_if(mesh.triangles, [&](const Triangle& triangle) {
        const auto at = [&](int corner) { return glm::dvec3(mesh.vertices[triangle[corner]].position); };
        return glm::cross(at(1) - at(0), at(2) - at(0)) == glm::dvec3(0);
    });
    return mesh;
}

}  // namespace wg
