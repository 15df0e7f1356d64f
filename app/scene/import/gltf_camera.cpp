#include "scene/import/gltf_camera.h"

#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

#include "scene/import/raw_mesh.h"
#include "scene/part_choice.h"

namespace wg::importing {

std::optional<FileCamera> gltf_camera(const GltfFile& file, const GltfJson& node, const glm::dmat4& place) {
    const GltfJson& index = property(node, "camera");
    if (!index.is_number_unsigned() || !file["cameras"].is_array() || index >= file["cameras"].size())
        return std::nullopt;
    const GltfJson& json = file.item("cameras", index);
    const bool is_orthographic = property(json, "type") == "orthographic";
    const GltfJson& lens = property(json, is_orthographic ? "orthographic" : "perspective");
    const double angle = number_or(lens, "yfov", 0);
    FileCamera camera{
        .name = listable_name(gltf_name(json).empty() ? gltf_name(node) : gltf_name(json)),
        .place = place,
        .is_orthographic = is_orthographic,
        .half_height = is_orthographic ? std::abs(number_or(lens, "ymag", 0)) : std::tan(angle / 2),
        .nearest = number_or(lens, "znear", 0)};
    if (const double farthest = number_or(lens, "zfar", 0); farthest > camera.nearest)
        camera.farthest = farthest;
    const bool has_lens = camera.half_height > 0 && is_finite({camera.half_height, camera.nearest, 0}) &&
                          (is_orthographic || (camera.nearest > 0 && angle < std::numbers::pi));
    const bool has_place =
        is_finite(glm::dvec3(place[3])) &&
        unit_or_zero(glm::cross(glm::dvec3(place[1]), glm::dvec3(place[2]))) != glm::vec3(0);
    return has_lens && has_place ? std::optional(camera) : std::nullopt;
}

}  // namespace wg::importing
