#pragma once

#include "backends/vulkan/material_sets.h"
#include "backends/vulkan/pipelines.h"
#include "backends/vulkan/queries.h"
#include "devices/draw_calls.h"

namespace wg::vk {

struct MeshBuffers {
    Buffer vertices;
    Buffer triangles;
};

struct Targets {
    Texture color;
    Texture depth;
    std::optional<Texture> multisampled;  // rendered to instead of `color`, then resolved into it
};

// DrawCalls with a pipeline for each program.
struct CompiledCalls {
    std::vector<Owned<VkPipeline>> pipelines;
    std::vector<DrawCall> calls;
};

// One request's mesh and targets, ready to be drawn with any of its shaders.
struct DrawPass {
    const Gpu& gpu;
    Pipelines& pipelines;
    const DrawRequest& request;
    const MeshBuffers& mesh;
    const Targets& targets;
    Buffer numbers;                 // the material's PatternNumbers
    CompiledCalls prepass;          // empty if the request has no pre-pass
    const MaterialSets* materials;  // null for a plain mesh

    struct Options {
        Area area;
        uint32_t capacity = 0;
        const Queries* samples = nullptr;
        const Queries* invocations = nullptr;
    };

    // Clears the targets, then draws the mesh. Queries exclude the pre-pass.
    void record(VkCommandBuffer commands, const CompiledCalls& calls, const Options& options) const;
};

}  // namespace wg::vk
