#include "scene/import/gltf_primitive.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/error.h"
#include "core/text.h"

namespace wg::importing {

GltfPrimitive::GltfPrimitive(GltfFile& file, const GltfJson& json, GltfMaterials::Use material)
    : material_(material.material) {
    const size_t mode = whole_number(json, "mode", static_cast<size_t>(Mode::triangles));
    if (mode > static_cast<size_t>(Mode::triangle_fan))
        throw InputError("{} is not a primitive's mode", mode);
    mode_ = static_cast<Mode>(mode);

    const auto find = [&](const GltfJson& object, const std::string& name, std::string_view type,
                          size_t least) {
        const GltfJson& index = property(object, name.c_str());
        return index.is_null() ? std::nullopt : std::optional(file.accessor(index, type, least));
    };
    if (!required_property(json, "attributes").contains("POSITION")) return;
    decompress(file, json);
    base_.positions = attribute(file, json, "POSITION", "VEC3");
    if (!base_.positions) return;
    vertices_ = base_.positions->size();
    base_.normals = attribute(file, json, "NORMAL", "VEC3");
    texture_ = attribute(file, json, fmt::format("TEXCOORD_{}", material.texture_set), "VEC2");
    indices_ = draco_ ? file.accessor({}, "SCALAR", 0, draco_->indices) : find(json, "indices", "SCALAR", 0);
    corners_ = indices_ ? indices_->size() : vertices_;
    for (const GltfJson& target : property(json, "targets"))
        targets_.push_back(
            {find(target, "POSITION", "VEC3", vertices_), find(target, "NORMAL", "VEC3", vertices_)});
    for (size_t set = 0;; ++set) {
        const auto joints = attribute(file, json, fmt::format("JOINTS_{}", set), "VEC4");
        const auto weights = attribute(file, json, fmt::format("WEIGHTS_{}", set), "VEC4");
        if (!joints || !weights) break;
        influences_.push_back({*joints, *weights});
    }
    if (mode_ == Mode::triangles && corners_ % 3 != 0)
        throw InputError("a list of triangles has {} corners, which is not a multiple of 3",
                         with_commas(corners_));
}

void GltfPrimitive::decompress(GltfFile& file, const GltfJson& json) {
    const GltfJson& packed = gltf_extension(json, draco_extension);
    // A file may also hold the same mesh uncompressed.
    if (packed.is_null() || mode_ < Mode::triangles ||
        file.item("accessors", json["attributes"]["POSITION"]).contains("bufferView"))
        return;
    if (json.contains("indices"))
        require_drawable(whole_number(file.item("accessors", json["indices"]), "count", 0) / 3);
    draco_ =
        std::make_shared<const DracoMesh>(decode_draco(file.view(required_property(packed, "bufferView"))));
    mode_ = Mode::triangles;
}

std::optional<GltfAccessor> GltfPrimitive::attribute(GltfFile& file, const GltfJson& json,
                                                     const std::string& name, std::string_view type) const {
    const GltfJson& index = property(json["attributes"], name.c_str());
    if (index.is_null()) return std::nullopt;
    const GltfJson& id =
        property(property(gltf_extension(json, draco_extension), "attributes"), name.c_str());
    if (!draco_ || (id.is_null() && name != "POSITION")) return file.accessor(index, type, vertices_);
    const auto found = draco_->attributes.find(whole_number(id, name));
    if (found == draco_->attributes.end()) throw InputError("its Draco data lacks the attribute {}", name);
    return file.accessor(index, type, vertices_, found->second);
}

size_t GltfPrimitive::triangles() const {
    if (mode_ < Mode::triangles) return 0;
    return mode_ == Mode::triangles ? corners_ / 3 : std::max<size_t>(corners_, 2) - 2;
}

size_t GltfPrimitive::lines() const {
    if (mode_ == Mode::lines) return corners_ / 2;
    if (mode_ == Mode::line_strip) return std::max<size_t>(corners_, 1) - 1;
    return mode_ == Mode::line_loop ? corners_ : 0;
}

size_t GltfPrimitive::points() const {
    return mode_ == Mode::points ? corners_ : 0;
}

size_t GltfPrimitive::vertex_at(size_t corner) const {
    if (!indices_) return corner;
    const double index = indices_->number(corner);
    if (!is_in_range(index, vertices_))
        throw InputError("a triangle refers to vertex {} of a primitive that has only {}", index, vertices_);
    return static_cast<size_t>(index);
}

Triangle GltfPrimitive::corners_of(uint32_t triangle) const {
    const uint32_t odd = triangle % 2;
    if (mode_ == Mode::triangle_strip) return {triangle, triangle + 1 + odd, triangle + 2 - odd};
    if (mode_ == Mode::triangle_fan) return {triangle + 1, triangle + 2, 0};
    return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

Placement GltfPrimitive::skin_at(size_t vertex, const GltfPose& pose) const {
    glm::dmat4 blend(0);
    double total = 0;
    for (const Influences& set : influences_) {
        const glm::dvec4 joints = set.joints.vector(vertex);
        const glm::dvec4 weights = set.weights.vector(vertex);
        for (int i = 0; i < 4; ++i) {
            if (!(weights[i] > 0)) continue;
            if (!is_in_range(joints[i], pose.joints.size()))
                throw InputError("a vertex refers to joint {} of a skin that has only {}", joints[i],
                                 pose.joints.size());
            blend += pose.joints[static_cast<size_t>(joints[i])] * weights[i];
            total += weights[i];
        }
    }
    return Placement(total > 0 ? blend / total : pose.place);
}

RawVertex GltfPrimitive::posed(size_t vertex, const GltfPose& pose, const Placement& place) const {
    const auto at = [&](const std::optional<GltfAccessor>& accessor) {
        return accessor ? glm::dvec3(accessor->vector(vertex)) : glm::dvec3(0);
    };
    glm::dvec3 position = at(base_.positions);
    glm::dvec3 normal = at(base_.normals);
    for (const auto& [target, weight] : pose.morph_weights) {
        if (target >= targets_.size()) break;
        position += weight * at(targets_[target].positions);
        if (base_.normals) normal += weight * at(targets_[target].normals);
    }
    // The texture coordinate v points down in glTF and up in the other formats.
    const glm::dvec3 texture = at(texture_);
    return place.placed(position, normal, texture_ ? glm::vec2(texture.x, 1 - texture.y) : glm::vec2(0));
}

void GltfPrimitive::add_to(RawMesh& mesh, const GltfPose& pose, size_t all_triangles,
                           Progress& progress) const {
    const bool is_skinned = !pose.joints.empty() && !influences_.empty();
    const Placement place = is_skinned ? skin_at(vertex_at(0), pose) : Placement(pose.place);
    // Many small primitives can share one long vertex list. Each then copies only the vertices that it uses.
    const bool by_corner = corners_ < vertices_;
    mesh.start_run(pose.part, material_);
    const size_t first = mesh.vertices.size();
    for (size_t i = 0; i < std::min(corners_, vertices_); ++i) {
        progress.reach(mesh.triangles.size(), all_triangles);
        const size_t vertex = by_corner ? vertex_at(i) : i;
        mesh.vertices.push_back(posed(vertex, pose, is_skinned ? skin_at(vertex, pose) : place));
    }
    const size_t count = triangles();
    for (uint32_t i = 0; i < count; ++i) {
        progress.reach(mesh.triangles.size(), all_triangles);
        Triangle triangle = corners_of(i);
        for (uint32_t& corner : triangle)
            corner = static_cast<uint32_t>(first + (by_corner ? corner : vertex_at(corner)));
        if (place.mirrors()) std::swap(triangle[1], triangle[2]);
        mesh.triangles.push_back(triangle);
    }
}

}  // namespace wg::importing
