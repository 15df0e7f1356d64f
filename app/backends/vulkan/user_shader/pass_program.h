#pragma once

#include "backends/vulkan/gpu.h"
#include "backends/vulkan/user_shader/translation.h"
#include "instrument/spirv/probes.h"

namespace wg::vk {

constexpr uint32_t probe_buffer_count = 3;

// One pass of a user's shader, compiled with probes and without. Descriptor set 0 is for the probes.
struct PassProgram {
    // Throws InputError.
    PassProgram(const Gpu& gpu, const Sources& sources, const ShaderInputs& inputs, const ShaderPass& pass,
                VkFormat target);

    // Returns the file and the line for one of the probes' line numbers, and the other way round.
    std::pair<std::string, int> place_of(int number) const;
    int number_of(const std::string& file, int line) const;

    Translation translation;
    ShaderInterface needs;
    bool is_y_up;  // as in OpenGL; HLSL and compute shaders count rows from the top
    UserFiles files;
    ShaderMap map;
    std::array<Owned<VkDescriptorSetLayout>, 2> set_layouts;
    Owned<VkPipelineLayout> layout;
    Owned<VkPipeline> plain;  // null if the guarded run cannot show that it ends
    Owned<VkPipeline> probed;
};

// Returns nothing for push constants.
std::optional<VkDescriptorType> descriptor_type(ShaderResource::Kind kind);

}  // namespace wg::vk
