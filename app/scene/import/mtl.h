#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "scene/import/model_text.h"
#include "scene/import/raw_mesh.h"

namespace wg::importing {

// The materials of an OBJ file, which are in .mtl files beside it. A fault in those gives a note.
class MtlLibraries {
public:
    MtlLibraries(RawMesh& mesh, std::filesystem::path folder, Progress& progress)
        : mesh_(mesh), folder_(std::move(folder)), progress_(progress) {}

    // These take the OBJ file's current line, which is `mtllib` or `usemtl`.
    void add_library(const TextLines& line);
    int material_named(const TextLines& line);  // returns an index into the mesh's materials
    // Fills in the materials. It runs last, because a library may be named after its first use.
    void finish();

private:
    struct Map {
        std::string file;
        bool is_clamped = false;
        glm::vec2 scale{1};
        glm::vec2 offset{0};
    };
    struct Definition {
        std::filesystem::path folder;
        glm::vec3 color{1};
        std::optional<float> opacity;
        float transparency = 0;
        Map color_map;
        Map opacity_map;
    };

    bool read_library(const std::string& name);
    static void read_property(const TextLines& line, Definition& definition);
    static Map read_map(const TextLines& line);
    void define(RawMaterial& material, const Definition& definition);

    RawMesh& mesh_;
    std::filesystem::path folder_;
    Progress& progress_;
    std::map<std::string, bool> libraries_;  // whether each was found
    bool lacks_library_ = false;
    std::map<std::string, Definition> definitions_;
    std::map<std::string, int, std::less<>> used_;
};

}  // namespace wg::importing
