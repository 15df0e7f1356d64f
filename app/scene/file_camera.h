#pragma once

#include "scene/camera.h"
#include "scene/model_file.h"

namespace wg {

// The view through one of the model's own cameras, numbered from 0. It keeps that camera's height of view,
// and is as wide as the image. Throws InputError if there is no such camera.
Camera file_camera(const ImportedModel& model, size_t number, Extent size);

}  // namespace wg
