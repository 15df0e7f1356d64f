#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/text.h"
#include "scene/import/gltf_camera.h"
#include "scene/import/gltf_primitive.h"
#include "scene/import/import.h"
#include "scene/import/model_text.h"
#include "scene/import/readers.h"

namespace wg::importing {
namespace {

constexpr const char* instancing = "EXT_mesh_gpu_instancing";

// True for extensions that are handled here, and for those that cannot change any triangle.
bool is_harmless(std::string_view extension) {
    constexpr std::array words{"_material",
                               "_texture",
                               "_lights",
                               "_image",
                               "_xmp",
                               "_mesh_quantization",
                               "_meshopt_compression",
                               draco_extension,
                               instancing};
    return std::ranges::any_of(
        words, [&](const char* word) { return extension.find(word) != std::string_view::npos; });
}

void check_extensions(const GltfFile& file, RawMesh& mesh) {
    constexpr size_t most_named = 4;
    std::set<std::string> unknown;
    for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
        for (const GltfJson& name : file[list]) {
            if (!is_harmless(name.get<std::string>())) unknown.insert(quoted_word(name.get<std::string>()));
        }
    }
    if (unknown.empty()) return;
    std::vector<std::string> names(unknown.begin(), unknown.end());
    if (names.size() > most_named) {
        names.resize(most_named);
        names.push_back(fmt::format("and {} more", unknown.size() - most_named));
    }
    mesh.left_out.insert(fmt::format("the extension{} {}", names.size() > 1 ? "s" : "", join(names, ", ")));
}

// The rotation is a quaternion, with w last.
glm::dmat4 transform_of(const glm::dvec4& translation, const glm::dvec4& rotation, const glm::dvec4& scale) {
    const glm::dmat4 turn =
        glm::mat4_cast(glm::normalize(glm::dquat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z)));
    return glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(translation)) * turn, glm::dvec3(scale));
}

glm::dmat4 transform_of(const GltfJson& node) {
    const auto numbers = [&](const char* name, const std::vector<double>& fallback) {
        std::vector<double> given = node.value(name, fallback);
        if (given.size() != fallback.size())
            throw InputError("a node's {} needs {} numbers", name, fallback.size());
        given.resize(std::max<size_t>(given.size(), 4));
        return given;
    };
    const auto vector = [](const std::vector<double>& all, size_t at = 0) {
        return glm::dvec4(all[at], all[at + 1], all[at + 2], all[at + 3]);
    };
    if (node.contains("matrix")) {
        const std::vector<double> all = numbers("matrix", std::vector<double>(16));
        return {vector(all), vector(all, 4), vector(all, 8), vector(all, 12)};
    }
    return transform_of(vector(numbers("translation", {0, 0, 0})), vector(numbers("rotation", {0, 0, 0, 1})),
                        vector(numbers("scale", {1, 1, 1})));
}

class GltfReader {
public:
    GltfReader(GltfFile& file, Progress& progress) : file_(file), progress_(progress) {}

    RawMesh read() && {
        check_extensions(file_, mesh_);
        place_nodes();
        std::vector<size_t> nodes = scene_nodes();
        add_cameras(nodes);
        std::erase_if(nodes, [&](size_t node) { return !file_["nodes"][node].contains("mesh"); });
        for (const size_t node : nodes) count(file_["nodes"][node]);
        require_drawable(triangles_);
        mesh_.triangles.reserve(triangles_);
        for (const size_t node : nodes) add_node(node);
        if (!file_["animations"].empty()) mesh_.left_out.insert("its animation");
        if (file_["scenes"].size() > 1)
            mesh_.left_out.insert(count_of(file_["scenes"].size() - 1, "other scene"));
        mesh_.other_files.insert(mesh_.other_files.end(), file_.buffer_files().begin(),
                                 file_.buffer_files().end());
        return std::move(mesh_);
    }

private:
    struct Primitives {
        std::vector<GltfPrimitive> drawn;
        size_t triangles = 0;
        size_t lines = 0;
        size_t points = 0;
    };

    // The copies that EXT_mesh_gpu_instancing makes of a node's mesh.
    struct Instances {
        size_t count = 1;
        std::array<std::optional<GltfAccessor>, 3> transform;  // translations, rotations and scales
    };

    size_t node_number(const GltfJson& index) const {
        file_.item("nodes", index);
        return whole_number(index, "nodes");
    }

    // Calls `visit(node, depth)` for `root` and all its descendants, parents first.
    template <class Visit>
    void walk(size_t root, const Visit& visit) const {
        std::vector<std::pair<size_t, int>> to_come{{root, 1}};
        while (!to_come.empty()) {
            const auto [node, depth] = to_come.back();
            to_come.pop_back();
            visit(node, depth);
            const GltfJson& children = property(file_["nodes"][node], "children");
            for (size_t i = children.size(); i-- > 0;)
                to_come.emplace_back(node_number(children.at(i)), depth + 1);
        }
    }

    // A node with no mesh and no name is not worth a line in the list of parts.
    std::string part_name(size_t number) const {
        const GltfJson& node = file_["nodes"][number];
        if (!gltf_name(node).empty() || !node.contains("mesh")) return gltf_name(node);
        const std::string of_mesh = gltf_name(file_.item("meshes", node["mesh"]));
        return of_mesh.empty() ? fmt::format("Node {}", number) : of_mesh;
    }

    // Computes the world transform of every node, because a skin's joints can be anywhere in the tree.
    void place_nodes() {
        const GltfJson& nodes = file_["nodes"];
        std::vector<std::optional<size_t>> parents(nodes.size());
        for (size_t node = 0; node < nodes.size(); ++node) {
            for (const GltfJson& child : property(nodes.at(node), "children")) {
                if (std::exchange(parents[node_number(child)], node))
                    throw InputError("node {} has two parents", child.dump());
            }
        }
        places_.resize(nodes.size());
        parts_.resize(nodes.size());
        size_t placed = 0;
        for (size_t root = 0; root < nodes.size(); ++root) {
            if (parents[root]) continue;
            walk(root, [&](size_t node, int depth) {
                progress_.reach(0, 1);
                if (depth > deepest_model_nesting)
                    throw InputError("its nodes are nested more than {} deep", deepest_model_nesting);
                places_[node] =
                    (parents[node] ? places_[*parents[node]] : glm::dmat4(1)) * transform_of(nodes[node]);
                parts_[node] = mesh_.add_part(part_name(node), parents[node] ? parts_[*parents[node]] : -1);
                ++placed;
            });
        }
        if (placed < nodes.size()) throw InputError("some of its nodes are their own ancestors");
    }

    std::vector<size_t> scene_nodes() const {
        if (file_["scenes"].empty()) throw InputError("it has no scene, so it has nothing to draw");
        const GltfJson chosen = file_["scene"].is_null() ? GltfJson(0) : file_["scene"];
        const GltfJson& scene = file_.item("scenes", chosen);
        std::vector<size_t> drawn;
        std::vector<bool> is_seen(places_.size());
        for (const GltfJson& root : property(scene, "nodes")) {
            // Some exporters list children as roots too.
            if (is_seen[node_number(root)]) continue;
            walk(node_number(root), [&](size_t node, int) {
                if (!is_seen[node]) drawn.push_back(node);
                is_seen[node] = true;
            });
        }
        return drawn;
    }

    // In the order of the file's list of cameras.
    void add_cameras(std::vector<size_t> nodes) {
        const auto camera_of = [&](size_t node) { return number_or(file_["nodes"][node], "camera", -1); };
        std::erase_if(nodes, [&](size_t node) { return camera_of(node) < 0; });
        std::ranges::stable_sort(nodes, {}, camera_of);
        for (const size_t node : nodes) {
            if (const auto camera = gltf_camera(file_, file_["nodes"][node], places_[node])) {
                mesh_.cameras.push_back(*camera);
            } else {
                mesh_.left_out.insert("cameras that give no view");
            }
        }
    }

    const Primitives& primitives_of(const GltfJson& node) {
        const auto [known, is_new] = meshes_.try_emplace(whole_number(node["mesh"], "mesh"));
        Primitives& primitives = known->second;
        if (!is_new) return primitives;
        for (const GltfJson& json : property(file_.item("meshes", node["mesh"]), "primitives")) {
            progress_.reach(0, 1);
            GltfPrimitive primitive(file_, json, materials_.use(property(json, "material")));
            primitives.triangles += primitive.triangles();
            primitives.lines += primitive.lines();
            primitives.points += primitive.points();
            if (!json["attributes"].contains("POSITION"))
                mesh_.left_out.insert("primitives that have no positions");
            if (primitive.triangles() == 0) continue;
            primitives.drawn.push_back(std::move(primitive));
            note_vertex_alpha(json);
        }
        require_drawable(primitives.triangles);
        return primitives;
    }

    // Vertex colours are ignored. Unlike the colour itself, their alpha would change the lessons' counts.
    void note_vertex_alpha(const GltfJson& primitive) {
        const int material = materials_.use(property(primitive, "material")).material;
        const GltfJson& colors = property(primitive["attributes"], "COLOR_0");
        if (material >= 0 && mesh_.materials[material].surface.alpha_mode != AlphaMode::opaque &&
            !colors.is_null() && property(file_.item("accessors", colors), "type") == "VEC4")
            mesh_.left_out.insert("the alpha of its vertex colours");
    }

    Instances instances_of(const GltfJson& node) {
        const GltfJson& attributes = property(gltf_extension(node, instancing), "attributes");
        Instances instances;
        if (attributes.empty()) return instances;
        instances.count = whole_number(file_.item("accessors", attributes.front()), "count", 0);
        const auto find = [&](const char* name, const char* type) {
            const GltfJson& index = property(attributes, name);
            return index.is_null() ? std::nullopt
                                   : std::optional(file_.accessor(index, type, instances.count));
        };
        instances.transform = {find("TRANSLATION", "VEC3"), find("ROTATION", "VEC4"), find("SCALE", "VEC3")};
        return instances;
    }

    void count(const GltfJson& node) {
        const Primitives& primitives = primitives_of(node);
        const size_t copies = instances_of(node).count;
        require_drawable(copies * primitives.triangles);
        triangles_ += copies * primitives.triangles;
        mesh_.lines += copies * primitives.lines;
        mesh_.points += copies * primitives.points;
    }

    // Returns each joint's matrix from mesh coordinates to world coordinates.
    const std::vector<glm::dmat4>& joints_of(const GltfJson& index) {
        const auto [known, is_new] = skins_.try_emplace(whole_number(index, "skin"));
        std::vector<glm::dmat4>& matrices = known->second;
        if (!is_new) return matrices;
        const GltfJson& skin = file_.item("skins", index);
        for (const GltfJson& joint : property(skin, "joints"))
            matrices.push_back(places_[node_number(joint)]);
        if (const GltfJson& given = property(skin, "inverseBindMatrices"); !given.is_null()) {
            const GltfAccessor inverse = file_.accessor(given, "MAT4", matrices.size());
            for (size_t i = 0; i < matrices.size(); ++i)
                matrices[i] *= glm::dmat4(inverse.vector(i, 0), inverse.vector(i, 1), inverse.vector(i, 2),
                                          inverse.vector(i, 3));
        }
        return matrices;
    }

    void add_node(size_t number) {
        const GltfJson& node = file_["nodes"][number];
        const Primitives& primitives = primitives_of(node);
        if (primitives.drawn.empty()) return;
        GltfPose pose{.part = parts_[number]};
        if (node.contains("skin")) pose.joints = joints_of(node["skin"]);
        const GltfJson& weights =
            property(node.contains("weights") ? node : file_.item("meshes", node["mesh"]), "weights");
        for (size_t target = 0; target < weights.size(); ++target) {
            if (weights.at(target) != 0)
                pose.morph_weights.emplace_back(target, weights[target].get<double>());
        }
        const Instances instances = instances_of(node);
        for (size_t copy = 0; copy < instances.count; ++copy) {
            const auto at = [&](size_t part, const glm::dvec4& fallback) {
                return instances.transform[part] ? instances.transform[part]->vector(copy) : fallback;
            };
            pose.place = places_[number] *
                         transform_of(at(0, glm::dvec4(0)), at(1, {0, 0, 0, 1}), at(2, glm::dvec4(1)));
            for (const GltfPrimitive& primitive : primitives.drawn)
                primitive.add_to(mesh_, pose, triangles_, progress_);
        }
    }

    GltfFile& file_;
    Progress& progress_;
    RawMesh mesh_{.missing_normals = MissingNormals::flat};
    GltfMaterials materials_{file_, mesh_};
    std::vector<glm::dmat4> places_;  // each node's world transform
    std::vector<int> parts_;          // each node's part
    std::map<size_t, Primitives> meshes_;
    std::map<size_t, std::vector<glm::dmat4>> skins_;
    size_t triangles_ = 0;
};

}  // namespace

RawMesh read_gltf(std::string bytes, const std::filesystem::path& folder, Progress& progress) {
    try {
        progress.reach(0, 1);
        GltfFile file(std::move(bytes), folder);
        return GltfReader(file, progress).read();
    } catch (const GltfJson::exception& error) {
        const std::string_view message = error.what();
        constexpr size_t longest = 200;
        throw InputError("its JSON is not as glTF requires:{}",
                         printable(std::string(message.substr(message.find(']') + 1, longest))));
    }
}

}  // namespace wg::importing
