#pragma once

#include <optional>

#include "scene/camera.h"
#include "scene/model_file.h"
#include "scene/part_choice.h"

namespace wg {

enum class CameraKind { orbit, pixels, file };

struct CameraChoice {
    CameraKind kind = CameraKind::orbit;
    int number = 0;  // among the file's cameras
};

enum class MaterialChoice { file, plain };
enum class UpAxis { y, z };
enum class Triangulation { fan, balanced };

struct SceneSettings {
    std::string scene = "knot";
    Extent size{480, 360};
    int detail = 4;
    int triangle_size = 32;
    std::vector<Point> corners{{0.1F, 0.85F}, {0.45F, 0.1F}, {0.9F, 0.7F}};
    Triangulation triangulation = Triangulation::fan;
    bool lod = false;
    PartChoice parts;
    MaterialChoice material = MaterialChoice::file;
    CameraChoice camera;
    float yaw = -18;
    float pitch = 14;
    float distance = 1;
    Point shift;
    UpAxis up = UpAxis::y;
    DrawOrder order = DrawOrder::file;
};

struct Scene {
    MeshPtr mesh;
    Camera camera;
};

// Returns the camera and the mesh in draw order. Meshes are cached, and a file is read again when it changes.
Scene load_scene(const SceneSettings& settings);

struct BuiltInScene {
    std::string name;
    std::string label;
    bool has_own_camera = false;  // if so, the camera settings are ignored
};

std::vector<BuiltInScene> built_in_scenes();
// Returns the imported model file, or nothing if `scene` names a built-in scene.
std::optional<ImportedModel> model_file_of(const std::string& scene);
// Never waits. Returns null unless `scene` is a model file that has been read.
std::shared_ptr<const ModelOutline> outline_if_read(const std::string& scene);

}  // namespace wg
