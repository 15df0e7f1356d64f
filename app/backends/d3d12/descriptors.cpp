#include "backends/d3d12/descriptors.h"

#include "backends/d3d12/pipelines.h"

namespace wg::d3d {
namespace {

// The heap of views holds u1, u2, the table of materials, and then the textures.
constexpr size_t table_place = 2;
constexpr size_t first_texture_place = 3;
constexpr UINT kinds_of_sampler = 3 * 3 * 2;

// Must match shaders/scene/textures.hlsli.
struct CallConstants {
    uint32_t first_triangle;
    int32_t last_material;
    glm::vec2 texture_size;
};
static_assert(sizeof(CallConstants) == call_constants * sizeof(uint32_t));

template <class Handle>
Handle moved_on(Handle handle, const Gpu& gpu, D3D12_DESCRIPTOR_HEAP_TYPE type, size_t places) {
    handle.ptr += places * gpu.device().GetDescriptorHandleIncrementSize(type);
    return handle;
}

template <class Handle>
Handle view_at(Handle first, const Gpu& gpu, size_t place) {
    return moved_on(first, gpu, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, place);
}

}  // namespace

Descriptors::Descriptors(Gpu& gpu, const MeshMaterials& materials)
    : gpu_(&gpu),
      last_material_(static_cast<int32_t>(materials.materials.size()) - 1),
      views_(gpu.create_heap(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
                             first_texture_place + 1 + materials.textures.size())),
      samplers_(gpu.create_heap(D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, kinds_of_sampler)) {
    const std::vector<MaterialRow> rows = material_table(materials);
    table_ = gpu.upload(std::as_bytes(std::span(rows)));
    D3D12_SHADER_RESOURCE_VIEW_DESC view{DXGI_FORMAT_R32G32B32A32_FLOAT, D3D12_SRV_DIMENSION_BUFFER,
                                         D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    view.Buffer = {.NumElements = static_cast<UINT>(table_.bytes / sizeof(glm::vec4))};
    gpu.device().CreateShaderResourceView(
        table_.object.get(), &view, view_at(views_->GetCPUDescriptorHandleForHeapStart(), gpu, table_place));
    add_texture({Image({1, 1}, rgb(0xFFFFFF))});
    for (const Texture& texture : materials.textures) add_texture(texture);
}

void Descriptors::add_texture(const Texture& texture) {
    Resource image = gpu_->upload(texture);
    gpu_->device().CreateShaderResourceView(
        image.object.get(), nullptr,
        view_at(views_->GetCPUDescriptorHandleForHeapStart(), *gpu_, first_texture_place + textures_.size()));
    textures_.push_back({std::move(image), texture.image.size, sampler_for(texture)});
}

size_t Descriptors::sampler_for(const Texture& texture) {
    const auto [known, is_new] = sampler_places_.try_emplace(
        {texture.wrap_u, texture.wrap_v, texture.is_nearest}, sampler_places_.size());
    if (!is_new) return known->second;
    constexpr std::array modes{D3D12_TEXTURE_ADDRESS_MODE_WRAP, D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
                               D3D12_TEXTURE_ADDRESS_MODE_MIRROR};
    const D3D12_SAMPLER_DESC sampler{.Filter = texture.is_nearest ? D3D12_FILTER_MIN_MAG_POINT_MIP_LINEAR
                                                                  : D3D12_FILTER_MIN_MAG_MIP_LINEAR,
                                     .AddressU = modes.at(static_cast<size_t>(texture.wrap_u)),
                                     .AddressV = modes.at(static_cast<size_t>(texture.wrap_v)),
                                     .AddressW = D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
                                     .MaxAnisotropy = 1,
                                     .ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER,
                                     .MaxLOD = D3D12_REQ_MIP_LEVELS};
    gpu_->device().CreateSampler(&sampler, moved_on(samplers_->GetCPUDescriptorHandleForHeapStart(), *gpu_,
                                                    D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, known->second));
    return known->second;
}

void Descriptors::use_buffer(const Resource& buffer, size_t slot) const {
    D3D12_UNORDERED_ACCESS_VIEW_DESC view{.ViewDimension = D3D12_UAV_DIMENSION_BUFFER};
    view.Buffer = {.NumElements = static_cast<UINT>(buffer.bytes / sizeof(uint32_t)),
                   .StructureByteStride = sizeof(uint32_t)};
    gpu_->device().CreateUnorderedAccessView(
        buffer.object.get(), nullptr, &view,
        view_at(views_->GetCPUDescriptorHandleForHeapStart(), *gpu_, slot));
}

void Descriptors::bind(Commands& commands, ID3D12RootSignature* signature) {
    table_.as(commands, D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE);
    const std::array heaps{views_.get(), samplers_.get()};
    commands.SetDescriptorHeaps(heaps.size(), heaps.data());
    commands.SetGraphicsRootSignature(signature);
    commands.SetGraphicsRootDescriptorTable(buffers_parameter, views_->GetGPUDescriptorHandleForHeapStart());
    bound_texture_.reset();
}

void Descriptors::bind_call(Commands& commands, const DrawCall& call) {
    const auto number = static_cast<size_t>(call.texture) + 1;
    const BoundTexture& texture = textures_.at(number);
    const CallConstants constants{
        call.first_triangle, last_material_, {texture.size.width, texture.size.height}};
    commands.SetGraphicsRoot32BitConstants(call_parameter, call_constants, &constants, 0);
    if (std::exchange(bound_texture_, call.texture) == call.texture) return;
    commands.SetGraphicsRootDescriptorTable(
        texture_parameter,
        view_at(views_->GetGPUDescriptorHandleForHeapStart(), *gpu_, first_texture_place + number));
    commands.SetGraphicsRootDescriptorTable(sampler_parameter,
                                            moved_on(samplers_->GetGPUDescriptorHandleForHeapStart(), *gpu_,
                                                     D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, texture.sampler));
}

}  // namespace wg::d3d
