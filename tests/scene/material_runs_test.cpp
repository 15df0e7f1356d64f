#include "scene/material_runs.h"

#include "requests/wire/encoding.h"
#include "support/support.h"

namespace wg {
namespace {

// Triangle i has the i-th of these materials, and starts at vertex 3i.
MeshPtr mesh_using(const std::vector<int>& used, const std::vector<SurfaceMaterial>& materials) {
    Mesh mesh{.materials = share(MeshMaterials{materials, {{Image({2, 2})}, {Image({3, 1})}}})};
    for (const int material : used) {
        const auto first = static_cast<uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), 3, {.surface = {0, 0, material}});
        mesh.triangles.push_back({first, first + 1, first + 2});
    }
    return share(std::move(mesh));
}

std::vector<uint32_t> original_places(const Mesh& mesh) {
    std::vector<uint32_t> places(mesh.triangles.size());
    std::ranges::transform(mesh.triangles, places.begin(), [](const Triangle& each) { return each[0] / 3; });
    return places;
}

TEST(MaterialRuns, ColoursAloneNeedOneCallAndKeepTheirOrder) {
    const MeshPtr mesh = mesh_using({0, 1, 0}, {{{1, 0, 0, 1}}, {.is_double_sided = true}});
    EXPECT_EQ(in_engine_order(mesh, true), mesh);
    EXPECT_EQ(material_runs(*mesh, false).size(), 1U);
    EXPECT_EQ(material_runs(*mesh, true).size(), 3U);
}

TEST(MaterialRuns, OpaqueComesFirstThenMaskedThenBlended) {
    const MeshPtr mesh = mesh_using({2, 1, 0, 2, 0, 1},
                                    {{}, {.alpha_mode = AlphaMode::mask}, {.alpha_mode = AlphaMode::blend}});
    EXPECT_THAT(original_places(*in_engine_order(mesh, false)), ElementsAre(2, 4, 1, 5, 0, 3));
}

TEST(MaterialRuns, TexturesAreGroupedOnlyIfTheyWouldTakeTooManyCalls) {
    for (const auto& [triangles, calls] : {std::pair(1024U, 1024U), {1025U, 2U}}) {
        std::vector<int> used(triangles);
        for (size_t i = 0; i < used.size(); ++i) used[i] = static_cast<int>(i % 2);
        const MeshPtr mesh = in_engine_order(mesh_using(used, {{.texture = 0}, {.texture = 1}}), false);
        EXPECT_EQ(material_runs(*mesh, false).size(), calls);
        EXPECT_EQ(mesh->triangles.size(), triangles);
    }
}

TEST(MeshMaterials, AMipMapAveragesAlphaAndIgnoresTheColoursOfInvisibleTexels) {
    Image image({5, 2}, {255, 0, 0, 0});
    image[{0, 0}] = image[{4, 1}] = rgb(0x00FF00);
    const Texture texture = share(MeshMaterials{{{}}, {{image}}})->textures[0];
    ASSERT_EQ(texture.levels(), 3);
    ASSERT_EQ(texture.level(1).size, (Extent{2, 1}));
    EXPECT_NEAR(texture.level(1).values[0].a, 255 / 4.0, 0.5);
    EXPECT_NEAR(texture.level(1).values[1].a, 255 / 6.0, 0.5) << "the odd column counts too";
    EXPECT_GT(texture.level(2).values[0].g, 245);
}

TEST(MeshMaterials, ReachAWorkerWholeAndAreCheckedThere) {
    const auto sent = [](const Mesh& mesh) {
        return decode<WorkerRequest>(encode(WorkerRequest{.mesh = mesh})).mesh.value();
    };
    const MeshPtr mesh = mesh_using({0, 1}, {{{0.1F, 0.2F, 0.3F, 0.4F}, 1, AlphaMode::mask, 0.7F, true}, {}});
    EXPECT_EQ(share(sent(*mesh))->hash, mesh->hash);
    EXPECT_EQ(sent(Mesh()).materials, nullptr);
    EXPECT_THROW(sent(*mesh_using({0}, {{.texture = 2}})), InputError);
    EXPECT_THROW(sent(*mesh_using({1}, {{}})), InputError);
}

}  // namespace
}  // namespace wg
