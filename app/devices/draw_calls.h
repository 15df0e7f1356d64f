#pragma once

#include "devices/draw_runner.h"
#include "requests/run_state.h"

// The draw calls that draw a mesh with one of the runner's programs. They are the same for every API.
namespace wg {

struct DrawCall {
    size_t program = 0;  // an index into the programs
    uint32_t first_triangle = 0;
    uint32_t triangles = 0;
    int texture = -1;  // an index into the mesh's textures, or -1 for one white texel
};

// For a plain mesh there is one call. For a mesh with materials, every program defines TEXTURED, and its
// shader needs the table of materials, the call's texture and the call's first triangle.
struct DrawCalls {
    std::vector<DrawProgram> programs;
    std::vector<DrawCall> calls;
};

DrawCalls draw_calls(const DrawRequest& request, const DrawProgram& program);

// Must match shaders/scene/textures.glsl.
struct alignas(16) MaterialRow {
    glm::vec4 color;
    float alpha_cutoff;
    float is_blended;
};

std::vector<MaterialRow> material_table(const MeshMaterials& materials);

// Returns the first mip level that a device can hold. It uses that as its level 0.
int first_level_within(const Texture& texture, int largest_side);

}  // namespace wg
