#pragma once

#include "backends/d3d12/gpu.h"
#include "core/lru_cache.h"
#include "devices/draw_runner.h"

namespace wg::d3d {

// The parameters of the root signature.
constexpr UINT scene_parameter = 0;    // b0
constexpr UINT buffers_parameter = 1;  // u1, u2 and t0
constexpr UINT texture_parameter = 2;  // t1
constexpr UINT sampler_parameter = 3;  // s0
constexpr UINT call_parameter = 4;     // b1, held in the root signature itself
constexpr UINT call_constants = 4;

// Creates and caches pipelines. All share one root signature.
class Pipelines {
public:
    explicit Pipelines(const Gpu& gpu);

    ID3D12RootSignature* signature() const { return signature_.get(); }
    // Uses the HLSL versions of the program's GLSL shaders.
    Com<ID3D12PipelineState> graphics(const Sources& sources, DrawProgram program);

private:
    Com<ID3D12PipelineState> create(const Sources& sources, const DrawProgram& program) const;

    const Gpu& gpu_;
    Com<ID3D12RootSignature> signature_;
    LruCache<std::string, Com<ID3D12PipelineState>> pipelines_{128};
};

}  // namespace wg::d3d
