#include "scene/file_camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "scene/model_outline.h"

namespace wg {

Camera file_camera(const ImportedModel& model, size_t number, Extent size) {
    const size_t count = model.outline ? model.outline->cameras.size() : 0;
    if (count == 0)
        throw InputError(
            "This scene has no camera of its own; Warpglass reads those of glTF files. Set "
            "camera=orbit.");
    if (number >= count)
        throw InputError("The model has no camera {}. It has {}, numbered from 0.", number,
                         count_of(static_cast<int64_t>(count), "camera"));
    const FileCamera& camera = model.outline->cameras[number];
    // As glTF requires, this ignores the scale of the camera's node.
    const glm::dvec3 eye = glm::dvec3(camera.place[3]) - model.origin;
    const glm::dmat4 view = glm::lookAtRH(eye, eye - glm::normalize(glm::dvec3(camera.place[2])),
                                          glm::normalize(glm::dvec3(camera.place[1])));
    const double reach = glm::distance(eye, glm::dvec3(model.mesh->center)) + model.mesh->radius;
    const double farthest = camera.farthest.value_or(2 * std::max(reach, camera.nearest));
    const double top = camera.half_height * (camera.is_orthographic ? 1 : camera.nearest);
    const double right = top * size.width / size.height;
    glm::dmat4 projection = camera.is_orthographic
                                ? glm::orthoRH_ZO(-right, right, -top, top, camera.nearest, farthest)
                                : glm::frustumRH_ZO(-right, right, -top, top, camera.nearest, farthest);
    projection[1][1] *= -1;
    return {glm::mat4(projection * view), glm::mat4(glm::dmat3(view))};
}

}  // namespace wg
