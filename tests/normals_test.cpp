#include "scene/normals.h"

#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <glm/geometric.hpp>

#include <numbers>

#include "core/text.h"
#include "scene/import.h"
#include "support/support.h"

namespace wg {
namespace {

// Around the z axis, with radius 1, from z = 0 to 1, and with one polygon for a lid.
std::string cylinder_obj(int sides, int rings) {
    std::string obj;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            obj +=
                fmt::format("v {:.7f} {:.7f} {:.7f}\n", std::cos(angle), std::sin(angle), 1.0 * ring / rings);
        }
    }
    const auto number = [&](int ring, int side) { return 1 + ring * sides + side % sides; };
    for (int ring = 0; ring < rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            obj += fmt::format("f {} {} {} {}\n", number(ring, side), number(ring, side + 1),
                               number(ring + 1, side + 1), number(ring + 1, side));
        }
    }
    obj += "f";
    for (int side = 0; side < sides; ++side) obj += fmt::format(" {}", number(rings, side));
    return obj + "\n";
}

TEST(Normals, FacesAreSmoothedOnlyWhereTheyMeetAtLessThanTheCrease) {
    const Scratch scratch;
    // A hexagon's sides meet at 60 degrees, and a side's normal is 30 degrees from its corners' directions.
    for (const auto& [crease, cosine] : {std::pair{59.0F, std::numbers::sqrt3 / 2}, {61.0F, 1.0}}) {
        Assimp::Importer importer;
        aiMesh& part = *importer.ReadFile(scratch.write("prism.obj", cylinder_obj(6, 1)), 0)->mMeshes[0];
        add_smooth_normals(part, crease);
        ASSERT_EQ(part.mNumVertices, 6U * 4 + 6);
        for (unsigned i = 0; i < part.mNumVertices; ++i) {
            const aiVector3D outward(part.mVertices[i].x, part.mVertices[i].y, 0);
            if (i < 6 * 4) {
                EXPECT_NEAR(part.mNormals[i] * outward, cosine, 1e-5) << i;
            } else {
                EXPECT_NEAR(part.mNormals[i].z, 1, 1e-5) << i;
            }
        }
    }
}

TEST(Normals, ALargeCylinderIsRoundKeepsItsRimAndSharesItsVertices) {
    constexpr int sides = 100;
    constexpr int rings = 2500;
    const Scratch scratch;
    const MeshPtr mesh = import_model(scratch.write("large.obj", cylinder_obj(sides, rings)));
    const auto round = std::ranges::count_if(mesh->vertices, [](const Vertex& each) {
        return glm::distance(each.normal, {each.position.x, each.position.y, 0}) < 1e-3;
    });
    const auto upward =
        std::ranges::count_if(mesh->vertices, [](const Vertex& each) { return each.normal.z > 0.999; });
    EXPECT_EQ(round, sides * (rings + 1));
    EXPECT_EQ(upward, sides);
    EXPECT_EQ(mesh->triangles.size(), size_t{2} * sides * rings + sides - 2);
}

}  // namespace
}  // namespace wg
