#include "scene/flat_scenes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/error.h"
#include "core/text.h"
#include "scene/portable_math.h"
#include "scene/portable_random.h"

namespace wg {
namespace {

Vertex flat_vertex(float x, float y) {
    return {.position = {x, y, 0.5F}, .normal = {0, 0, -1}, .albedo = 1.25F};
}

// Adds a front-facing triangle, whichever winding order `corners` has.
void add_triangle(Mesh& mesh, const std::array<Point, 3>& corners, float depth = 0.5F, float kind = 0) {
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (const Point& at : corners) {
        Vertex& vertex = mesh.vertices.emplace_back(flat_vertex(at.x, at.y));
        vertex.position.z = depth;
        vertex.surface.z = kind;
    }
    const auto [a, b, c] = corners;
    const bool clockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
    mesh.triangles.push_back({first, first + (clockwise ? 2 : 1), first + (clockwise ? 1 : 2)});
}

void add_rectangle(Mesh& mesh, Point low, Point high, float depth, float kind = 0) {
    add_triangle(mesh, {low, {low.x, high.y}, {high.x, low.y}}, depth, kind);
    add_triangle(mesh, {{{low.x, high.y}, high, {high.x, low.y}}}, depth, kind);
}

}  // namespace

MeshPtr screen_scene(Extent size) {
    return grid_scene(size, std::max(size.width, size.height));
}

MeshPtr triangle_scene(Extent size, const std::vector<Point>& corners) {
    const auto corner = [&](size_t i) {
        return Point{corners.at(i).x * size.width, corners.at(i).y * size.height};
    };
    Mesh mesh;
    add_triangle(mesh, {corner(0), corner(1), corner(2)});
    return share(std::move(mesh));
}

MeshPtr slivers_scene(Extent size) {
    constexpr int strips = 160;
    const auto along = [&](int strip, float start, float y) {
        return Point{size.width * (start + 0.55F * strip / strips), size.height * y};
    };
    Mesh mesh;
    for (int i = 0; i < strips; ++i) {
        add_triangle(mesh, {along(i, 0.4F, 0.1F), along(i + 1, 0.4F, 0.1F), along(i, 0.05F, 0.9F)});
        add_triangle(mesh, {along(i + 1, 0.4F, 0.1F), along(i, 0.05F, 0.9F), along(i + 1, 0.05F, 0.9F)});
    }
    return share(std::move(mesh));
}

MeshPtr disc_scene(Extent size, bool as_fan) {
    constexpr int sides = 192;
    const Point center{size.width / 2.0F, size.height / 2.0F};
    const auto rim = [&](int corner) {
        const float angle = 2 * std::numbers::pi_v<float> * (corner % sides) / sides;
        const float radius = 0.46F * std::min(size.width, size.height);
        return Point{center.x + radius * portable::sin(angle), center.y - radius * portable::cos(angle)};
    };
    Mesh mesh;
    if (as_fan) {
        for (int i = 0; i < sides; ++i) add_triangle(mesh, {center, rim(i), rim(i + 1)});
        return share(std::move(mesh));
    }
    add_triangle(mesh, {rim(0), rim(sides / 3), rim(2 * sides / 3)});
    for (int arc = sides / 3; arc > 1; arc /= 2) {
        for (int i = 0; i < sides; i += arc) add_triangle(mesh, {rim(i), rim(i + arc / 2), rim(i + arc)});
    }
    return share(std::move(mesh));
}

MeshPtr particles_scene(Extent size) {
    constexpr int particles = 2500;
    PortableRandom random;
    Mesh mesh;
    for (int i = 0; i < particles; ++i) {
        const float rise = random.between(0, 1);
        const float sideways = random.between(-1, 1);
        const float spread = (sideways + random.between(-1, 1)) * (0.03F + 0.22F * rise);
        const Point at{size.width * (0.5F + spread), size.height * (0.93F - 0.85F * rise)};
        const float half = size.height * random.between(0.003F, 0.013F);
        add_rectangle(mesh, {at.x - half, at.y - half}, {at.x + half, at.y + half},
                      0.9F - 0.8F * i / particles);
    }
    return share(std::move(mesh));
}

MeshPtr layers_scene(Extent size) {
    constexpr int layers = 16;
    Mesh mesh;
    for (int layer = 0; layer < layers; ++layer) {
        add_rectangle(mesh, {}, {static_cast<float>(size.width), static_cast<float>(size.height)},
                      (layer + 1) / 32.0F, layers + layer);
    }
    return share(std::move(mesh));
}

MeshPtr grid_scene(Extent size, int cell) {
    constexpr int64_t most_in_grid = 8'000'000;
    const uint32_t columns = (size.width + cell - 1) / cell;
    const uint32_t rows = (size.height + cell - 1) / cell;
    if (const int64_t count = int64_t{2} * columns * rows; count > most_in_grid) {
        throw InputError(
            "That grid would have {}; the most is {}. Make the triangles larger or the image smaller.",
            count_of(count, "triangle"), with_commas(most_in_grid));
    }
    Mesh mesh;
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            mesh.vertices.push_back(flat_vertex(std::min<float>(column * cell, size.width),
                                                std::min<float>(row * cell, size.height)));
            if (row == rows || column == columns) continue;
            const uint32_t above = row * (columns + 1) + column;
            const uint32_t below = above + columns + 1;
            mesh.triangles.push_back({above, below, above + 1});
            mesh.triangles.push_back({below, below + 1, above + 1});
        }
    }
    return share(std::move(mesh));
}

}  // namespace wg
