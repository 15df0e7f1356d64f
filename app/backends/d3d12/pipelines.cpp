#include "backends/d3d12/pipelines.h"

namespace wg::d3d {

Pipelines::Pipelines(const Gpu& gpu) : gpu_(gpu) {
    // In shader model 5, the render target occupies u0.
    const std::array<D3D12_DESCRIPTOR_RANGE, 2> buffers{
        {{D3D12_DESCRIPTOR_RANGE_TYPE_UAV, 2, 1}, {D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 1, 0, 0, 2}}};
    const D3D12_DESCRIPTOR_RANGE texture{D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 1, 1};
    const D3D12_DESCRIPTOR_RANGE sampler{D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER, 1, 0};
    std::array<D3D12_ROOT_PARAMETER, call_parameter + 1> parameters{};
    for (D3D12_ROOT_PARAMETER& each : parameters) {
        each.ParameterType = D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE;
        each.ShaderVisibility = D3D12_SHADER_VISIBILITY_PIXEL;
    }
    parameters[scene_parameter] = {D3D12_ROOT_PARAMETER_TYPE_CBV};
    parameters[buffers_parameter].DescriptorTable = {buffers.size(), buffers.data()};
    parameters[texture_parameter].DescriptorTable = {1, &texture};
    parameters[sampler_parameter].DescriptorTable = {1, &sampler};
    parameters[call_parameter].ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS;
    parameters[call_parameter].Constants = {1, 0, call_constants};
    const D3D12_ROOT_SIGNATURE_DESC description{
        .NumParameters = parameters.size(),
        .pParameters = parameters.data(),
        .Flags = D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};
    const auto blob = created<ID3DBlob>("describing the root signature", [&](void** made) {
        return gpu.runtime().serialize(&description, D3D_ROOT_SIGNATURE_VERSION_1,
                                       reinterpret_cast<ID3DBlob**>(made), nullptr);
    });
    signature_ = created<ID3D12RootSignature>("making the root signature", [&](void** made) {
        return gpu.device().CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(),
                                                IID_ID3D12RootSignature, made);
    });
}

Com<ID3D12PipelineState> Pipelines::graphics(const Sources& sources, DrawProgram program) {
    // The HLSL takes these as constants instead of defines, so that fewer variants have to be generated.
    for (const auto& [name, value] : Branching().defines()) program.defines.erase(name);
    return pipelines_.get(fmt::format("{} {}", source_hash(sources, Language::hlsl), program.key()),
                          [&] { return create(sources, program); });
}

Com<ID3D12PipelineState> Pipelines::create(const Sources& sources, const DrawProgram& program) const {
    static constexpr std::array<D3D12_INPUT_ELEMENT_DESC, 4> inputs{
        {{"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(Vertex, position)},
         {"NORMAL", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(Vertex, normal)},
         {"ALBEDO", 0, DXGI_FORMAT_R32_FLOAT, 0, offsetof(Vertex, albedo)},
         {"SURFACE", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(Vertex, surface)}}};
    constexpr D3D12_DEPTH_STENCILOP_DESC no_stencil{D3D12_STENCIL_OP_KEEP, D3D12_STENCIL_OP_KEEP,
                                                    D3D12_STENCIL_OP_KEEP, D3D12_COMPARISON_FUNC_ALWAYS};
    const DrawState& state = program.state;
    const std::string file = program.fragment_shader.substr(0, program.fragment_shader.find('.')) + ".hlsl";
    const std::string vertex_code = bytecode_of(sources, "transform.hlsl", "vs_5_0", {});
    const std::string pixel_code = bytecode_of(sources, file, "ps_5_0", program.defines);
    const D3D12_RENDER_TARGET_BLEND_DESC target{
        .BlendEnable = state.blend,
        .SrcBlend = D3D12_BLEND_SRC_ALPHA,
        .DestBlend = D3D12_BLEND_INV_SRC_ALPHA,
        .BlendOp = D3D12_BLEND_OP_ADD,
        .SrcBlendAlpha = D3D12_BLEND_ONE,
        .DestBlendAlpha = D3D12_BLEND_INV_SRC_ALPHA,
        .BlendOpAlpha = D3D12_BLEND_OP_ADD,
        .LogicOp = D3D12_LOGIC_OP_NOOP,
        .RenderTargetWriteMask = static_cast<UINT8>(program.writes_color ? D3D12_COLOR_WRITE_ENABLE_ALL : 0)};
    const D3D12_GRAPHICS_PIPELINE_STATE_DESC description{
        .pRootSignature = signature(),
        .VS = {vertex_code.data(), vertex_code.size()},
        .PS = {pixel_code.data(), pixel_code.size()},
        .BlendState = {.AlphaToCoverageEnable = state.alpha_to_coverage, .RenderTarget = {target}},
        .SampleMask = UINT32_MAX,
        .RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID,
                            .CullMode = state.cull_back ? D3D12_CULL_MODE_BACK : D3D12_CULL_MODE_NONE,
                            .FrontCounterClockwise = TRUE,
                            .DepthClipEnable = TRUE},
        .DepthStencilState = {.DepthEnable = state.depth_test,
                              .DepthWriteMask = state.writes_depth() ? D3D12_DEPTH_WRITE_MASK_ALL
                                                                     : D3D12_DEPTH_WRITE_MASK_ZERO,
                              .DepthFunc = state.tests_equal() ? D3D12_COMPARISON_FUNC_EQUAL
                                           : state.prepass     ? D3D12_COMPARISON_FUNC_LESS_EQUAL
                                                               : D3D12_COMPARISON_FUNC_LESS,
                              .FrontFace = no_stencil,
                              .BackFace = no_stencil},
        .InputLayout = {inputs.data(), inputs.size()},
        .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        .NumRenderTargets = 1,
        .RTVFormats = {color_format},
        .DSVFormat = depth_format,
        .SampleDesc = {static_cast<UINT>(state.samples), 0}};
    return created<ID3D12PipelineState>("compiling " + file, [&](void** made) {
        return gpu_.device().CreateGraphicsPipelineState(&description, IID_ID3D12PipelineState, made);
    });
}

}  // namespace wg::d3d
