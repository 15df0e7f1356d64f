#pragma once

#include "backends/d3d12/gpu.h"
#include "devices/draw_calls.h"

namespace wg::d3d {

// A mesh's materials on the GPU, and the descriptors of everything that its pixel shaders read or write. They
// are together because a draw can use only one heap of views.
class Descriptors {
public:
    Descriptors(Gpu& gpu, const MeshMaterials& materials);

    // Makes `buffer` the shaders' u1 for slot 0, and u2 for slot 1.
    void use_buffer(const Resource& buffer, size_t slot) const;
    void bind(Commands& commands, ID3D12RootSignature* signature);
    void bind_call(Commands& commands, const DrawCall& call);

private:
    struct BoundTexture {
        Resource image;
        Extent size;
        size_t sampler = 0;
    };

    void add_texture(const Texture& texture);
    size_t sampler_for(const Texture& texture);

    Gpu* gpu_;
    int32_t last_material_;
    Com<ID3D12DescriptorHeap> views_;
    Com<ID3D12DescriptorHeap> samplers_;
    Resource table_;
    std::vector<BoundTexture> textures_;  // the first is one white texel
    std::map<std::tuple<Wrap, Wrap, bool>, size_t> sampler_places_;
    std::optional<int> bound_texture_;
};

}  // namespace wg::d3d
