#pragma once

#include "analysis/pixel_map.h"
#include "lessons/shared/scene_setting.h"
#include "requests/gpu.h"
#include "scene/catalogue.h"
#include "settings/settings_table.h"
#include "view/view.h"

// Helpers for the lessons that draw a scene.
namespace wg {

enum class Cull { none, back, material };

struct DrawSettings : SceneSettings {
    Cull cull = Cull::none;
    bool depth_test = true;
    bool depth_write = true;
    bool wireframe = false;
    float zoom = 1;
    Point focus{0.5F, 0.5F};
    std::optional<Pixel> pick;
};

// To be included in a lesson's own table.
SettingsTable<DrawSettings> draw_settings_table(const std::vector<std::string>& offered_scenes);

// Builds the request for the chosen scene. The caller then sets `wanted`.
DrawRequest draw_request(const std::string& workload_name, const DrawSettings& settings);

// Returns the state that the shared settings ask for.
DrawState draw_state(const DrawSettings& settings);

// Wraps the image in a Picture, with the wireframe and mouse controls that the settings need.
Picture scene_picture(const DrawSettings& settings, const DrawRequest& request, const PixelMap& map,
                      Image image, const Provenance& provenance);

// Returns the shader file for the first result's API: `glsl` on Vulkan and OpenGL ("api.glsl" means
// vulkan.glsl or opengl.glsl), and `hlsl` on Direct3D 12. The model runs no shader, so it has none.
std::optional<SourceFile> shader_of(const DrawRequest& request, const DrawAnswer& answer, std::string glsl,
                                    const std::string& hlsl);

// Says why there is no result, and links to the nearest recorded settings.
Text miss_text(const Miss& miss);

}  // namespace wg
