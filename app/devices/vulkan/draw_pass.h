#pragma once

#include <glm/mat3x4.hpp>

#include "devices/vulkan/pipelines.h"
#include "devices/vulkan/queries.h"

namespace wg::vk {

// As in shaders/scene.glsl.
struct SceneConstants {
    glm::mat4 to_clip;
    glm::mat3x4 to_eye;
    uint32_t capacity;
    int32_t steps;
    float alpha;
};

struct MeshBuffers {
    Buffer vertices;
    Buffer triangles;
};

struct Targets {
    Texture color;
    Texture depth;
    std::optional<Texture> multisampled;  // drawn to in place of `color`, and resolved into it
};

// For the material, which both the trace and the untouched shader include.
Defines material_defines(const Material& material);

// One request's mesh and targets, ready to be drawn with any of its shaders.
struct DrawPass {
    const Gpu& gpu;
    Pipelines& pipelines;
    const DrawRequest& request;
    const MeshBuffers& mesh;
    const Targets& targets;
    const Buffer& numbers;      // for the material
    Owned<VkPipeline> prepass;  // where the request has one

    struct Options {
        VkRect2D area{};  // all of the image where it is empty
        uint32_t capacity = 0;
        const Queries* samples = nullptr;
        const Queries* invocations = nullptr;
        uint32_t query = 0;
    };

    // Clears the targets, then draws the mesh. Queries leave the pre-pass out.
    void record(VkCommandBuffer commands, VkPipeline pipeline, const Options& options) const;
};

}  // namespace wg::vk
