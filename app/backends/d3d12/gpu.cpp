#include "backends/d3d12/gpu.h"

#include <cstring>

#include <algorithm>
#include "devices/device.h"

namespace wg::d3d {
namespace {

D3D12_RESOURCE_DESC buffer_of(uint64_t bytes, D3D12_RESOURCE_FLAGS flags = D3D12_RESOURCE_FLAG_NONE) {
    return {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
            .Width = std::max<uint64_t>(bytes, 4),
            .Height = 1,
            .DepthOrArraySize = 1,
            .MipLevels = 1,
            .SampleDesc = {1, 0},
            .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
            .Flags = flags};
}

D3D12_RESOURCE_DESC texture_of(Extent size, DXGI_FORMAT format, int levels, int samples,
                               D3D12_RESOURCE_FLAGS flags) {
    return {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
            .Width = static_cast<UINT64>(size.width),
            .Height = static_cast<UINT>(size.height),
            .DepthOrArraySize = 1,
            .MipLevels = static_cast<UINT16>(levels),
            .Format = format,
            .SampleDesc = {static_cast<UINT>(samples), 0},
            .Flags = flags};
}

template <class Use>
void with_memory_of(const Resource& buffer, const Use& use) {
    void* memory = nullptr;
    check(buffer.object->Map(0, nullptr, &memory), "mapping a buffer");
    use(memory);
    buffer.object->Unmap(0, nullptr);
}

}  // namespace

void check(HRESULT result, std::string_view doing) {
    if (result == E_OUTOFMEMORY)
        throw DeviceLost("Direct3D 12 ran out of memory while {}. Choose a smaller size or scene.", doing);
    if (FAILED(result))
        throw DeviceLost("Direct3D 12 failed while {}, with error {:#x}.", doing,
                         static_cast<uint32_t>(result));
}

ID3D12Resource* Resource::as(Commands& commands, D3D12_RESOURCE_STATES wanted) {
    D3D12_RESOURCE_BARRIER barrier{.Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION};
    barrier.Transition = {object.get(), D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, state, wanted};
    if (std::exchange(state, wanted) != wanted) commands.ResourceBarrier(1, &barrier);
    return object.get();
}

Gpu::Gpu(uint64_t vulkan_luid) : runtime_(open_runtime(vulkan_luid)) {
    const D3D12_COMMAND_QUEUE_DESC direct{.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
    queue_ = created<ID3D12CommandQueue>("making a queue", [&](void** made) {
        return device().CreateCommandQueue(&direct, IID_ID3D12CommandQueue, made);
    });
    allocator_ = created<ID3D12CommandAllocator>("making an allocator", [&](void** made) {
        return device().CreateCommandAllocator(direct.Type, IID_ID3D12CommandAllocator, made);
    });
    fence_ = created<ID3D12Fence>("making a fence", [&](void** made) {
        return device().CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_ID3D12Fence, made);
    });
}

double Gpu::tick_ms() const {
    if (runtime_.tick_ms > 0) return runtime_.tick_ms;
    UINT64 ticks_a_second = 0;
    check(queue_->GetTimestampFrequency(&ticks_a_second), "asking for the clock's rate");
    return 1000.0 / static_cast<double>(ticks_a_second);
}

void Gpu::submit(const std::function<void(Commands&)>& record) {
    check(allocator_->Reset(), "reusing an allocator");
    const auto commands = created<Commands>("making a command list", [&](void** made) {
        return device().CreateCommandList(0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator_.get(), nullptr,
                                          IID_ID3D12GraphicsCommandList, made);
    });
    record(*commands);
    check(commands->Close(), "recording commands");
    ID3D12CommandList* list = commands.get();
    queue_->ExecuteCommandLists(1, &list);
    check(queue_->Signal(fence_.get(), ++submissions_), "submitting commands");
    wait_for(*fence_, submissions_);
    check(device().GetDeviceRemovedReason(), "drawing");
}

Resource Gpu::create(D3D12_HEAP_TYPE heap, const D3D12_RESOURCE_DESC& description,
                     D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE* clear) const {
    const D3D12_HEAP_PROPERTIES properties{.Type = heap};
    return {created<ID3D12Resource>("allocating",
                                    [&](void** made) {
                                        return device().CreateCommittedResource(
                                            &properties, D3D12_HEAP_FLAG_NONE, &description, state, clear,
                                            IID_ID3D12Resource, made);
                                    }),
            state, description.Width};
}

Resource Gpu::create_buffer(uint64_t bytes) const {
    return create(D3D12_HEAP_TYPE_DEFAULT, buffer_of(bytes, D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS),
                  D3D12_RESOURCE_STATE_COMMON);
}

Resource Gpu::create_upload(std::span<const std::byte> bytes) const {
    Resource buffer =
        create(D3D12_HEAP_TYPE_UPLOAD, buffer_of(bytes.size()), D3D12_RESOURCE_STATE_GENERIC_READ);
    with_memory_of(buffer, [&](void* memory) { std::ranges::copy(bytes, static_cast<std::byte*>(memory)); });
    return buffer;
}

Resource Gpu::upload(std::span<const std::byte> bytes) {
    const Resource staged = create_upload(bytes);
    Resource buffer = create(D3D12_HEAP_TYPE_DEFAULT, buffer_of(bytes.size()), D3D12_RESOURCE_STATE_COMMON);
    submit([&](Commands& commands) {
        commands.CopyBufferRegion(buffer.as(commands, D3D12_RESOURCE_STATE_COPY_DEST), 0, staged.object.get(),
                                  0, staged.bytes);
    });
    return buffer;
}

Resource Gpu::upload(const Texture& texture) {
    const D3D12_RESOURCE_DESC description =
        texture_of(texture.image.size, color_format, texture.levels(), 1, D3D12_RESOURCE_FLAG_NONE);
    std::vector<D3D12_PLACED_SUBRESOURCE_FOOTPRINT> places(texture.levels());
    UINT64 bytes = 0;
    device().GetCopyableFootprints(&description, 0, texture.levels(), 0, places.data(), nullptr, nullptr,
                                   &bytes);
    const Resource staged =
        create(D3D12_HEAP_TYPE_UPLOAD, buffer_of(bytes), D3D12_RESOURCE_STATE_GENERIC_READ);
    with_memory_of(staged, [&](void* memory) {
        for (int level = 0; level < texture.levels(); ++level) {
            const Image& image = texture.level(level);
            std::byte* row = static_cast<std::byte*>(memory) + places[level].Offset;
            for (int y = 0; y < image.size.height; ++y)
                std::memcpy(row + size_t{places[level].Footprint.RowPitch} * y, &image[{0, y}],
                            image.size.width * sizeof(Color));
        }
    });
    Resource made = create(D3D12_HEAP_TYPE_DEFAULT, description, D3D12_RESOURCE_STATE_COPY_DEST);
    submit([&](Commands& commands) {
        for (UINT level = 0; level < places.size(); ++level) {
            D3D12_TEXTURE_COPY_LOCATION from{staged.object.get(), D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
            from.PlacedFootprint = places[level];
            D3D12_TEXTURE_COPY_LOCATION to{made.object.get(), D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
            to.SubresourceIndex = level;
            commands.CopyTextureRegion(&to, 0, 0, 0, &from, nullptr);
        }
        made.as(commands, D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE);
    });
    return made;
}

Resource Gpu::create_target(Extent size, DXGI_FORMAT format, int samples) const {
    const bool is_depth = format == depth_format;
    D3D12_CLEAR_VALUE clear{.Format = format};
    if (is_depth) clear.DepthStencil = {1, 0};
    return create(D3D12_HEAP_TYPE_DEFAULT,
                  texture_of(size, format, 1, samples,
                             is_depth ? D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL
                                      : D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET),
                  is_depth ? D3D12_RESOURCE_STATE_DEPTH_WRITE : D3D12_RESOURCE_STATE_RENDER_TARGET, &clear);
}

Com<ID3D12DescriptorHeap> Gpu::create_heap(D3D12_DESCRIPTOR_HEAP_TYPE type, UINT count) const {
    const bool is_for_shaders =
        type == D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV || type == D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER;
    const D3D12_DESCRIPTOR_HEAP_DESC description{
        type, count,
        is_for_shaders ? D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE : D3D12_DESCRIPTOR_HEAP_FLAG_NONE};
    return created<ID3D12DescriptorHeap>("making descriptors", [&](void** made) {
        return device().CreateDescriptorHeap(&description, IID_ID3D12DescriptorHeap, made);
    });
}

Com<ID3D12QueryHeap> Gpu::create_queries(D3D12_QUERY_HEAP_TYPE type, UINT count) const {
    const D3D12_QUERY_HEAP_DESC description{type, count};
    return created<ID3D12QueryHeap>("making queries", [&](void** made) {
        return device().CreateQueryHeap(&description, IID_ID3D12QueryHeap, made);
    });
}

void Gpu::download(std::span<std::byte> bytes, const std::function<void(Commands&, ID3D12Resource*)>& copy) {
    if (bytes.empty()) return;
    const Resource buffer =
        create(D3D12_HEAP_TYPE_READBACK, buffer_of(bytes.size()), D3D12_RESOURCE_STATE_COPY_DEST);
    submit([&](Commands& commands) { copy(commands, buffer.object.get()); });
    with_memory_of(buffer, [&](const void* memory) { std::memcpy(bytes.data(), memory, bytes.size()); });
}

void Gpu::download(Resource& buffer, std::span<std::byte> bytes) {
    download(bytes, [&](Commands& commands, ID3D12Resource* to) {
        commands.CopyBufferRegion(to, 0, buffer.as(commands, D3D12_RESOURCE_STATE_COPY_SOURCE), 0,
                                  bytes.size());
    });
}

Image Gpu::download(Resource& texture, Extent size) {
    constexpr int pixels_to_align = D3D12_TEXTURE_DATA_PITCH_ALIGNMENT / sizeof(Color);
    Image padded({grid_for(size, {pixels_to_align, 1}).width * pixels_to_align, size.height});
    download(
        std::as_writable_bytes(std::span(padded.values)), [&](Commands& commands, ID3D12Resource* buffer) {
            const D3D12_TEXTURE_COPY_LOCATION from{texture.as(commands, D3D12_RESOURCE_STATE_COPY_SOURCE),
                                                   D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
            D3D12_TEXTURE_COPY_LOCATION to{buffer, D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
            to.PlacedFootprint.Footprint = {color_format, static_cast<UINT>(size.width),
                                            static_cast<UINT>(size.height), 1,
                                            static_cast<UINT>(padded.size.width * sizeof(Color))};
            commands.CopyTextureRegion(&to, 0, 0, 0, &from, nullptr);
        });
    Image image(size);
    for (int y = 0; y < size.height; ++y) std::copy_n(&padded[{0, y}], size.width, &image[{0, y}]);
    return image;
}

}  // namespace wg::d3d
