#pragma once

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What a user can choose from in a model file: its parts and its cameras.
namespace wg {

// A node, object or group. Only a part with no children holds triangles itself.
struct ModelPart {
    std::string name;  // unique in the model, and safe to list in the setting `parts`
    size_t depth = 0;
    size_t descendants = 0;  // they follow it in the list
    size_t triangles = 0;    // with those of its descendants
};

// Consecutive triangles of one part. The runs cover the mesh in order.
struct PartRun {
    uint32_t triangles = 0;
    uint32_t part = 0;
};

// As in glTF, it looks along its own -z, with y up.
struct FileCamera {
    std::string name;
    glm::dmat4 place{1};  // from the camera's coordinates to the file's
    bool is_orthographic = false;
    double half_height = 1;  // of the view; for a perspective camera, at a distance of 1
    double nearest = 0;
    std::optional<double> farthest;
};

struct ModelOutline {
    std::vector<ModelPart> parts;
    std::vector<PartRun> runs;
    std::vector<FileCamera> cameras;
};

}  // namespace wg
