#pragma once

#include <functional>
#include <span>

#include "backends/d3d12/runtime.h"
#include "scene/mesh_materials.h"

namespace wg::d3d {

using Commands = ID3D12GraphicsCommandList;

// A buffer or texture, with its resource state after the commands recorded so far.
struct Resource {
    Com<ID3D12Resource> object;
    D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COMMON;
    uint64_t bytes = 0;  // for buffers only

    // Transitions to the wanted state, recording a barrier if needed. Returns the resource.
    ID3D12Resource* as(Commands& commands, D3D12_RESOURCE_STATES wanted);
};

// A device with one queue, and helper functions for it. Every call waits for its GPU work to finish.
class Gpu {
public:
    explicit Gpu(uint64_t vulkan_luid);

    const Runtime& runtime() const { return runtime_; }
    ID3D12Device& device() const { return *runtime_.device; }
    double tick_ms() const;

    void submit(const std::function<void(Commands&)>& record);

    // Creates a buffer that shaders can write.
    Resource create_buffer(uint64_t bytes) const;
    // Creates a buffer in memory that the host writes and the GPU reads.
    Resource create_upload(std::span<const std::byte> bytes) const;
    // Creates a buffer in the GPU's own memory.
    Resource upload(std::span<const std::byte> bytes);
    // The result has every mip level, and is ready for pixel shaders.
    Resource upload(const Texture& texture);
    Resource create_target(Extent size, DXGI_FORMAT format, int samples) const;
    Com<ID3D12DescriptorHeap> create_heap(D3D12_DESCRIPTOR_HEAP_TYPE type, UINT count) const;
    Com<ID3D12QueryHeap> create_queries(D3D12_QUERY_HEAP_TYPE type, UINT count) const;

    // `copy` must record commands that fill the readback buffer passed to it.
    void download(std::span<std::byte> bytes, const std::function<void(Commands&, ID3D12Resource*)>& copy);
    void download(Resource& buffer, std::span<std::byte> bytes);
    Image download(Resource& texture, Extent size);

private:
    Resource create(D3D12_HEAP_TYPE heap, const D3D12_RESOURCE_DESC& description, D3D12_RESOURCE_STATES state,
                    const D3D12_CLEAR_VALUE* clear = nullptr) const;

    Runtime runtime_;
    Com<ID3D12CommandQueue> queue_;
    Com<ID3D12CommandAllocator> allocator_;
    Com<ID3D12Fence> fence_;
    uint64_t submissions_ = 0;
};

constexpr DXGI_FORMAT color_format = DXGI_FORMAT_R8G8B8A8_UNORM;
constexpr DXGI_FORMAT depth_format = DXGI_FORMAT_D32_FLOAT;

}  // namespace wg::d3d
