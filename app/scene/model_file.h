#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/files.h"
#include "scene/mesh.h"

namespace wg {

constexpr const char* model_formats = "OBJ, glTF, GLB, PLY, STL or FBX";
constexpr size_t most_model_megabytes = 2000;
constexpr int deepest_model_nesting = 256;

bool is_model_file(const std::filesystem::path& path);

struct ModelOutline;

struct ImportedModel {
    // Returns the mesh moved back to the file's coordinates, to float precision.
    MeshPtr in_file_coordinates() const;

    MeshPtr mesh;
    // The mesh's origin, in the file's coordinates. It is 0 unless the model is so far from the origin that
    // floats would lose its detail.
    glm::dvec3 origin{};
    std::vector<std::string> notes;               // what was guessed, replaced or left out
    std::shared_ptr<const ModelOutline> outline;  // null for a built-in scene
    std::vector<WatchedFile> other_files;         // its buffers, material files and images
};

// The model importer is optional. A program that links it passes import_model here at startup.
using ModelImporter = ImportedModel (*)(const std::filesystem::path&);
void set_model_importer(ModelImporter importer);
// Throws InputError for a bad file, or if no importer is set.
ImportedModel read_model_file(const std::filesystem::path& path);

}  // namespace wg
