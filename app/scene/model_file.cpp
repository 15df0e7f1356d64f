#include "scene/model_file.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "scene/model_extensions.h"

namespace wg {
namespace {

ModelImporter model_importer = nullptr;

}  // namespace

bool is_model_file(const std::filesystem::path& path) {
    return std::ranges::count(model_extensions, lower_case_extension(path)) > 0;
}

MeshPtr ImportedModel::in_file_coordinates() const {
    if (origin == glm::dvec3(0)) return mesh;
    Mesh moved = *mesh;
    for (Vertex& vertex : moved.vertices) vertex.position = glm::dvec3(vertex.position) + origin;
    return share(std::move(moved));
}

void set_model_importer(ModelImporter importer) {
    model_importer = importer;
}

ImportedModel read_model_file(const std::filesystem::path& path) {
    if (model_importer == nullptr)
        throw InputError("Cannot open '{}': this build of Warpglass reads no model files.", path.string());
    return model_importer(path);
}

}  // namespace wg
