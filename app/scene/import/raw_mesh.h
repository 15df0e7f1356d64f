#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/files.h"
#include "scene/import/raw_materials.h"
#include "scene/mesh.h"
#include "scene/model_outline.h"

namespace wg::importing {

// How normals are computed if the file has none.
enum class MissingNormals {
    flat,        // each triangle's face normal
    per_vertex,  // the mean of the triangles that share the vertex
    creased,     // the mean of the triangles that meet at the position, except across a sharp edge
};

struct RawVertex {
    glm::dvec3 position{};  // doubles, so that a model far from the origin keeps its detail
    glm::vec3 normal{};     // zero if the file has none
    glm::vec2 texture{};
};

// A node, object or group. In this and RawRun, an index of -1 means none.
struct RawPart {
    std::string name;  // may be empty
    int parent = -1;   // an earlier part
};

// The triangles from `first` up to the next run. A list per triangle would add much to a large model.
struct RawRun {
    uint32_t first = 0;
    int part = -1;
    int material = -1;
};

// A model as its file describes it, with the triangles in the file's order.
struct RawMesh {
    // `corners` holds at least three indices of vertices that were already added.
    void add_polygon(std::span<const uint32_t> corners);
    // Returns the new part's index.
    int add_part(std::string name, int parent);
    // The triangles that are added from now on have this part and material.
    void start_run(int part, int material);
    size_t triangles_in(size_t run) const;

    MissingNormals missing_normals = MissingNormals::creased;
    std::vector<RawVertex> vertices;
    std::vector<Triangle> triangles;
    std::vector<RawRun> runs{RawRun()};
    std::vector<RawPart> parts;
    std::vector<RawMaterial> materials;
    std::vector<RawImage> images;
    std::map<std::string, int> image_numbers;  // by the name that the file uses
    std::vector<FileCamera> cameras;
    std::vector<WatchedFile> other_files;
    // What is left out.
    std::vector<std::string> texture_faults;  // a sentence per texture
    size_t not_finite = 0;                    // triangles
    size_t lines = 0;
    size_t points = 0;
    std::set<std::string> left_out;  // anything else, as phrases: "its animation"
    std::set<std::string> notes;     // whole sentences
};

// Whether a 32-bit float can hold each coordinate.
bool is_finite(const glm::dvec3& position);

// Normalises `direction`. Returns zero if its length is zero or not finite.
glm::vec3 unit_or_zero(const glm::dvec3& direction);

// Whether 0 <= value < end. False for NaN.
inline bool is_in_range(double value, size_t end) {
    return value >= 0 && value < static_cast<double>(end);
}

}  // namespace wg::importing
