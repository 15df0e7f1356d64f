#include "scene/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <numeric>

#include "scene/framing.h"
#include "scene/portable_math.h"

namespace wg {
namespace {

// Turns about one axis: 0 is x. glm::rotate() would use the C library's sinf().
glm::mat4 rotation(float degrees, int axis) {
    const float sine = portable::sin(glm::radians(degrees));
    const float cosine = portable::cos(glm::radians(degrees));
    const int from = (axis + 1) % 3;
    const int to = (axis + 2) % 3;
    glm::mat4 matrix(1);
    matrix[from][from] = matrix[to][to] = cosine;
    matrix[from][to] = sine;
    matrix[to][from] = -sine;
    matrix[axis][axis] = cosine + (1 - cosine);  // 1, but rounded as it was for the recordings
    return matrix;
}

}  // namespace

Camera orbit_camera(const Mesh& mesh, const Orbit& orbit, Extent size) {
    constexpr float field_of_view = glm::radians(orbit_field_of_view);
    const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
    const float narrowest_half_angle =
        portable::atan(portable::tan(field_of_view / 2) * std::min(aspect, 1.0F));
    const float distance = orbit.distance / portable::sin(narrowest_half_angle);

    const glm::mat4 identity(1);
    glm::mat4 turn = rotation(orbit.pitch, 0) * rotation(orbit.yaw, 1);
    if (orbit.z_up) turn *= rotation(-90, 0);

    // Scaling to a unit sphere gives a molecule and a city the same depth precision.
    const glm::mat4 to_unit =
        glm::translate(glm::scale(identity, glm::vec3(mesh.radius > 0 ? 1 / mesh.radius : 1)), -mesh.center);
    const glm::mat4 back = glm::translate(identity, {orbit.shift.x, -orbit.shift.y, -distance});
    glm::mat4 projection = glm::perspectiveRH_ZO(field_of_view, aspect, 0.1F, distance + 1.5F);
    projection[1][1] *= -1;
    return {projection * back * turn * to_unit, turn};
}

Camera eye_camera(Extent size) {
    glm::mat4 projection = glm::perspectiveRH_ZO(glm::radians(45.0F),
                                                 static_cast<float>(size.width) / size.height, 0.5F, 500.0F);
    projection[1][1] *= -1;
    return {projection};
}

Camera pixel_camera(Extent size) {
    return {glm::orthoLH_ZO<float>(0, size.width, 0, size.height, 0, 1),
            glm::scale(glm::mat4(1), {1, -1, -1})};
}

MeshPtr in_order(const MeshPtr& mesh, DrawOrder order, const Camera& camera) {
    if (order == DrawOrder::file) return mesh;
    // Sorts by clip z, which grows with distance in both projections and stays meaningful behind the eye.
    const glm::vec4 depth_row =
        glm::row(camera.to_clip, 2) * (order == DrawOrder::front_to_back ? 1.0F : -1.0F);
    std::vector<std::pair<float, Triangle>> keyed;
    keyed.reserve(mesh->triangles.size());
    for (const Triangle& triangle : mesh->triangles) {
        float depth = 0;
        for (const uint32_t corner : triangle)
            depth += glm::dot(depth_row, {mesh->vertices[corner].position, 1});
        keyed.emplace_back(depth, triangle);
    }
    std::ranges::stable_sort(keyed, {}, &std::pair<float, Triangle>::first);
    Mesh sorted{.vertices = mesh->vertices, .materials = mesh->materials};
    for (const auto& [depth, triangle] : keyed) sorted.triangles.push_back(triangle);
    return share(std::move(sorted));
}

}  // namespace wg
