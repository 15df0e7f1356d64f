#pragma once

#include "backends/vulkan/user_shader/lane_counters.h"
#include "backends/vulkan/user_shader/surfaces.h"

namespace wg::vk {

// Returns the image that holds a pass's output, as the reader should see it.
using OutputOfPass = std::function<const Surface&(int pass)>;

// Everything that one pass reads, and the buffers and images that it writes itself.
class PassBindings {
public:
    // Throws InputError, for example for a damaged image.
    PassBindings(const Gpu& gpu, const PassProgram& program, const ShaderPass& pass, int index, Extent size,
                 const LaneCounters& counters);

    // Writes the uniforms and chooses the textures, for the commands that are recorded next.
    void update(const Moment& moment, const UniformValues& uniforms, const OutputOfPass& output_of);
    void bind(VkCommandBuffer commands, VkPipelineBindPoint point) const;
    // Restores the buffers and images that the shader writes, so that every run of it starts alike.
    void reset(VkCommandBuffer commands) const;

    bool has_storage() const;
    // The first image that the shader writes colours to. Null if there is none.
    const Surface* written_image() const;
    std::vector<int> passes_read() const;
    void describe(ShaderProfile& profile, const Moment& moment, const UniformValues& uniforms) const;

private:
    // Only the members that suit the resource's kind are set.
    struct Bound {
        std::optional<UniformBuffer> uniforms;
        Buffer storage;
        std::optional<Surface> texture;
        std::optional<int> pass;  // whose output takes the place of `texture`
        Owned<VkSampler> sampler;
        std::optional<Surface> image;
    };

    Bound create_bound(const ShaderResource& resource, const ShaderPass& pass);
    void add_texture(Bound& bound, const ShaderResource& resource, const ShaderPass& pass);
    int channel_for(const std::string& name) const;
    void create_sets(const LaneCounters& counters);

    const Gpu& gpu_;
    const PassProgram& program_;
    int index_;
    Extent size_;
    std::vector<Bound> bound_;  // for each of the program's resources
    std::vector<ShaderTexture> textures_;
    UniformValues texture_sizes_;
    std::vector<std::byte> push_constants_;
    Owned<VkDescriptorPool> pool_;
    std::array<VkDescriptorSet, 2> sets_{};
};

}  // namespace wg::vk
