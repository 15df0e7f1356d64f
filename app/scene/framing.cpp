#include "scene/framing.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

#include "scene/catalogue.h"
#include "scene/portable_math.h"

namespace wg {

// During a turn, each vertex sweeps a level circle. The camera must be far enough back for every circle to be
// inside each of the frustum's planes, and the mesh is moved up or down only as far as that needs.
Framing tight_framing(const Mesh& mesh, bool z_up, Extent size) {
    if (mesh.radius <= 0) return {};
    constexpr float filled = 0.96F;  // of the image
    constexpr float nearest = 0.2F;  // in radii; well beyond the near plane
    const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
    const float half_height = portable::tan(glm::radians(orbit_field_of_view) / 2);
    const float upward = 1 / (filled * half_height);  // the distance needed per unit above the axis
    const float sideways = upward / aspect;
    const float pitch = glm::radians(SceneSettings().pitch);
    const float sine = portable::sin(pitch);
    const float cosine = portable::cos(pitch);
    const float side_reach = portable::hypot(sideways, cosine);

    float for_top = 0;
    float for_bottom = 0;
    float for_sides = 0;
    for (const Vertex& vertex : mesh.vertices) {
        const glm::vec3 at = (vertex.position - mesh.center) / mesh.radius;
        const float height = z_up ? at.z : at.y;
        const float depth = z_up ? at.y : at.z;
        const float reach = std::sqrt(at.x * at.x + depth * depth);
        for_top =
            std::max(for_top, height * (sine + cosine * upward) + reach * std::abs(cosine - sine * upward));
        for_bottom =
            std::max(for_bottom, height * (sine - cosine * upward) + reach * (cosine + sine * upward));
        for_sides = std::max(for_sides, height * sine + reach * side_reach);
    }
    const float radii = std::max({(for_top + for_bottom) / 2, for_sides, 1 + nearest});
    return {.distance = radii * portable::sin(portable::atan(half_height * std::min(aspect, 1.0F))),
            .lift = std::min(std::max(for_bottom - radii, 0.0F), radii - for_top) / upward};
}

}  // namespace wg
