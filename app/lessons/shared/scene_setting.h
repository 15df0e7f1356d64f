#pragma once

#include "scene/catalogue.h"
#include "settings/setting_types.h"
#include "view/view.h"

namespace wg {

// Accepts any built-in scene or a model file. The window lists only the `offered` scenes.
ValueType<std::string> scene_setting(const std::vector<std::string>& offered);
// The scenes that bring their own camera.
std::vector<std::string> fixed_scene_names();
std::vector<std::string> built_in_scene_names();

// The window adds the model's own cameras to the choices.
ValueType<CameraChoice> camera_setting();
ValueType<PartChoice> parts_setting();

// Reports what the model importer guessed or left out, and counts the NaN and degenerate triangles.
void note_flaws(View& view, const std::string& scene);

}  // namespace wg
