#pragma once

#include "ui/ui.h"

// The controls whose choices come from the model file that is open.
namespace wg {

// Adds the model's cameras to the choices of the setting `camera`.
void add_model_choices(const Settings& settings, std::vector<SettingSpec>& specs);

// A button that opens a checklist of the model's parts. Returns false if `spec` is another setting.
bool draw_part_list(Ui& ui, const SettingSpec& spec, const ImRect& box);

}  // namespace wg
