#include "scene/catalogue.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "scene/file_camera.h"
#include "scene/flat_scenes.h"
#include "scene/framing.h"
#include "scene/knot_scene.h"
#include "scene/mesh_cache.h"
#include "scene/model_file.h"
#include "scene/outdoor_scenes.h"
#include "scene/tree_scene.h"

namespace wg {
namespace {

struct BuiltIn {
    std::string name;
    std::string label;
    Camera (*own_camera)(Extent);  // null if the scene uses the orbit camera
    MeshPtr (*make)(const SceneSettings&);
    // At a distance of 1. A scene can be much smaller than its bounding sphere.
    Framing framing;
};

const std::vector<BuiltIn>& built_ins() {
    static const std::vector<BuiltIn> all{
        {"knot",
         "Knot",
         nullptr,
         [](const SceneSettings& s) { return knot_scene(s.detail); },
         {0.82F, 0.11F}},
        {"screen", "Two triangles", pixel_camera,
         [](const SceneSettings& s) { return screen_scene(s.size); }},
        {"triangle", "One triangle", pixel_camera,
         [](const SceneSettings& s) { return triangle_scene(s.size, s.corners); }},
        {"grid", "Grid", pixel_camera,
         [](const SceneSettings& s) { return grid_scene(s.size, s.triangle_size); }},
        {"slivers", "Slivers", pixel_camera, [](const SceneSettings& s) { return slivers_scene(s.size); }},
        {"disc", "Disc", pixel_camera,
         [](const SceneSettings& s) { return disc_scene(s.size, s.triangulation == Triangulation::fan); }},
        {"particles", "Particles", pixel_camera,
         [](const SceneSettings& s) { return particles_scene(s.size); }},
        {"layers", "16 layers", pixel_camera, [](const SceneSettings& s) { return layers_scene(s.size); }},
        {"receding", "Receding knots", eye_camera,
         [](const SceneSettings& s) { return receding_scene(s.lod); }},
        {"floor", "Floor", eye_camera, [](const SceneSettings&) { return floor_scene(); }},
        {"city", "City", nullptr, [](const SceneSettings&) { return city_scene(); }, {0.5F, 0.03F}},
        {"foliage", "Foliage", nullptr, [](const SceneSettings&) { return foliage_scene(); }, {0.85F}},
        {"tree", "Tree", nullptr, [](const SceneSettings&) { return tree_scene(); }, {0.82F, 0.06F}},
    };
    return all;
}

const BuiltIn* find_built_in(std::string_view name) {
    const auto found = std::ranges::find(built_ins(), name, &BuiltIn::name);
    return found != built_ins().end() ? &*found : nullptr;
}

MeshCache& model_cache() {
    static MeshCache cache;
    return cache;
}

std::string key_of_file(const std::string& scene) {
    const WatchedFile file(scene);
    return fmt::format("{} {} {}", scene, file.saved.time_since_epoch().count(), file.bytes);
}

ImportedModel model_of(const SceneSettings& settings, const BuiltIn* built_in) {
    MeshCache& cache = model_cache();
    if (built_in == nullptr)
        return cache.get(key_of_file(settings.scene), [&] { return read_model_file(settings.scene); });
    std::string key = fmt::format("{} {} {} {}x{} {} {}", settings.scene, settings.lod,
                                  static_cast<int>(settings.triangulation), settings.size.width,
                                  settings.size.height, settings.detail, settings.triangle_size);
    for (const Point& corner : settings.corners) key += fmt::format(" {},{}", corner.x, corner.y);
    return cache.get(key, [&] { return ImportedModel{.mesh = built_in->make(settings)}; });
}

Orbit orbit_of(const SceneSettings& settings, const Mesh& mesh, const BuiltIn* built_in) {
    const bool is_automatic = settings.distance == automatic_distance;
    const bool z_up = built_in == nullptr && settings.up == UpAxis::z;
    const Framing framing = built_in != nullptr ? built_in->framing
                            : is_automatic      ? tight_framing(mesh, z_up, settings.size)
                                                : Framing();
    return {settings.yaw,
            settings.pitch,
            (is_automatic ? 1 : settings.distance) * framing.distance,
            {settings.shift.x, settings.shift.y - framing.lift},
            z_up};
}

// The camera is fitted to the whole model, so that it stays still when a part is hidden.
Camera camera_of(const SceneSettings& settings, const ImportedModel& model, const BuiltIn* built_in) {
    if (built_in != nullptr && built_in->own_camera != nullptr) return built_in->own_camera(settings.size);
    if (settings.camera.kind == CameraKind::pixels) return pixel_camera(settings.size);
    if (settings.camera.kind == CameraKind::file)
        return file_camera(model, settings.camera.number, settings.size);
    return orbit_camera(*model.mesh, orbit_of(settings, *model.mesh, built_in), settings.size);
}

// Applies the settings `parts` and `material`.
MeshPtr mesh_as_chosen(const SceneSettings& settings, const ImportedModel& model) {
    const bool hides_parts = model.outline && settings.parts != PartChoice();
    const bool drops_materials = model.mesh->materials && settings.material == MaterialChoice::plain;
    if (!hides_parts && !drops_materials) return model.mesh;
    // A cache of its own, so that these never push out the model that they are made from.
    static MeshCache cache;
    const auto make = [&] {
        Mesh mesh = hides_parts ? chosen_parts(*model.mesh, *model.outline, settings.parts) : *model.mesh;
        if (drops_materials) {
            mesh.materials = nullptr;
            for (Vertex& vertex : mesh.vertices) vertex.surface.z = 0;
        }
        return ImportedModel{.mesh = share(std::move(mesh))};
    };
    return cache
        .get(fmt::format("{} {} {} {}", key_of_file(settings.scene), model.mesh->hash, drops_materials,
                         settings.parts.text()),
             make)
        .mesh;
}

}  // namespace

Scene load_scene(const SceneSettings& settings) {
    const BuiltIn* built_in = find_built_in(settings.scene);
    ImportedModel model = model_of(settings, built_in);
    const Camera camera = camera_of(settings, model, built_in);
    model.mesh = mesh_as_chosen(settings, model);
    const MeshPtr mesh =
        settings.camera.kind == CameraKind::pixels ? model.in_file_coordinates() : model.mesh;
    return {in_order(mesh, settings.order, camera), camera};
}

std::vector<BuiltInScene> built_in_scenes() {
    std::vector<BuiltInScene> scenes;
    for (const BuiltIn& each : built_ins())
        scenes.push_back({each.name, each.label, each.own_camera != nullptr});
    return scenes;
}

std::optional<ImportedModel> model_file_of(const std::string& scene) {
    return find_built_in(scene) == nullptr ? std::optional(model_of({.scene = scene}, nullptr))
                                           : std::nullopt;
}

std::shared_ptr<const ModelOutline> outline_if_read(const std::string& scene) {
    const std::optional<ImportedModel> model = model_cache().find(key_of_file(scene));
    return model ? model->outline : nullptr;
}

}  // namespace wg
