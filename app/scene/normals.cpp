#include "scene/normals.h"

#include <assimp/mesh.h>

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

namespace wg {
namespace {

struct PlacedVertex {
    aiVector3D at;
    unsigned number;
};

// The mean of each vertex's own faces.
void add_own_normals(aiMesh& part) {
    part.mNormals = new aiVector3D[part.mNumVertices];  // the part owns them
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        const std::span corners(face.mIndices, face.mNumIndices);
        const auto spoke = [&](size_t i) { return part.mVertices[corners[i]] - part.mVertices[corners[0]]; };
        aiVector3D normal;
        for (size_t i = 2; i < corners.size(); ++i) normal += spoke(i - 1) ^ spoke(i);
        normal.NormalizeSafe();
        for (const unsigned corner : corners) part.mNormals[corner] += normal;
    }
    for (aiVector3D& normal : std::span(part.mNormals, part.mNumVertices)) normal.NormalizeSafe();
}

std::vector<PlacedVertex> sorted_by_place(const aiMesh& part) {
    std::vector<PlacedVertex> vertices(part.mNumVertices);
    for (unsigned i = 0; i < part.mNumVertices; ++i) vertices[i] = {part.mVertices[i], i};
    std::ranges::sort(vertices, {}, [](const PlacedVertex& each) {
        return std::tuple(each.at.x, each.at.y, each.at.z, each.number);
    });
    return vertices;
}

}  // namespace

void add_smooth_normals(aiMesh& part, float crease_degrees) {
    // Those at one place are compared in pairs, and a broken file can have millions there.
    constexpr size_t most_at_once = 256;
    const float least_cosine = std::cos(glm::radians(crease_degrees));
    add_own_normals(part);
    const std::vector<PlacedVertex> vertices = sorted_by_place(part);
    std::vector<aiVector3D> own;
    for (std::span rest(vertices); !rest.empty(); rest = rest.subspan(own.size())) {
        own.clear();
        while (own.size() < std::min(rest.size(), most_at_once) && rest[own.size()].at == rest[0].at)
            own.push_back(part.mNormals[rest[own.size()].number]);
        for (size_t i = 0; i < own.size(); ++i) {
            aiVector3D sum;
            for (const aiVector3D& other : own) {
                if (other * own[i] >= least_cosine) sum += other;
            }
            part.mNormals[rest[i].number] = sum.NormalizeSafe();
        }
    }
}

}  // namespace wg
