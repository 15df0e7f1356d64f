#include "model/model_gpu.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/error.h"
#include "model/raster.h"
#include "model/warps.h"

namespace wg {
namespace {

namespace shader {
using glm::clamp, glm::max, glm::vec3, std::pow;
#include "shaders/lighting.glsl"
}  // namespace shader

// The pipeline after clipping: coverage, an early depth test, and shading.
class PixelPipeline {
public:
    PixelPipeline(const Chip& chip, const DrawRequest& request, size_t budget_quads)
        : request_(request),
          budget_quads_(budget_quads),
          depth_(request.size, 1),
          image_(request.size, {0, 0, 0, 0}) {
        if (request.wanted.trace) packer_.emplace(chip, request.size);
    }

    void draw(const ScreenTriangle& triangle, uint32_t index) {
        if (request_.state.cull_back && !triangle.is_front_facing()) return;
        triangle.for_each_quad([&](Pixel at, uint32_t covered) {
            QuadRecord quad{static_cast<uint16_t>(at.x), static_cast<uint16_t>(at.y), index};
            for (int lane = 0; lane < quad_lanes; ++lane) {
                if ((covered >> lane & 1) != 0 && passes_depth_test(triangle, quad.pixel(lane))) {
                    quad.live |= 1U << lane;
                    quad.payload[lane] = shade(triangle, quad.pixel(lane));
                }
            }
            if (quad.live != 0) launch(quad);
        });
    }

    void finish(DrawResult& result) {
        const bool refused = request_.wanted.trace && !packer_;
        if (packer_) result.trace.value = packer_->finish();
        if (refused) result.trace.reason = trace_refusal(budget_quads_);
        if (request_.wanted.image || refused) result.image = std::move(image_);
        if (request_.wanted.cost) {
            result.cost = Cost{{fragments_}, fragments_, {.reason = "A model predicts counts, never times."}};
        }
    }

private:
    bool passes_depth_test(const ScreenTriangle& triangle, Pixel at) {
        if (!request_.state.depth_test) return true;
        const float depth = triangle.depth(at);
        if (depth >= depth_[at]) return false;
        if (request_.state.depth_write) depth_[at] = depth;
        return true;
    }

    uint8_t shade(const ScreenTriangle& triangle, Pixel at) {
        const glm::vec4 varyings = triangle.varyings(at);
        const auto light = static_cast<uint8_t>(std::lrint(shader::brightness(varyings, varyings.w) * 255));
        image_[at] = {light, light, light};
        return light;
    }

    void launch(const QuadRecord& quad) {
        fragments_ += quad.live_count();
        if (++quads_ > budget_quads_) packer_.reset();
        if (packer_) packer_->add(quad);
    }

    const DrawRequest& request_;
    size_t budget_quads_;
    Grid<float> depth_;
    Image image_;
    std::optional<QuadPacker> packer_;
    size_t quads_ = 0;
    uint64_t fragments_ = 0;
};

}  // namespace

DeviceInfo model_info(const Chip& chip) {
    return {.provenance = {.source = Source::modelled, .device = chip.name}, .sm_count = chip.sm_count};
}

DrawResult model_draw(const Chip& chip, const DrawRequest& request, const std::stop_token& stop,
                      size_t budget_quads) {
    DrawResult result{.device = model_info(chip)};
    if (request.wanted.threads)
        result.threads.value = pack_threads(chip, request.size, *request.wanted.threads);
    if (!request.mesh) return result;
    if (request.wanted.vertices) result.vertices.value = pack_vertices(chip, *request.mesh);

    const std::vector<ClipVertex> vertices = shade_vertices(*request.mesh, request.camera);
    PixelPipeline pipeline(chip, request, budget_quads);
    std::vector<ClipVertex> polygon;
    for (uint32_t index = 0; index < request.mesh->triangles.size(); ++index) {
        if (stop.stop_requested()) throw Cancelled();
        const Triangle& corners = request.mesh->triangles[index];
        clip_triangle({vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}, polygon);
        for (size_t i = 2; i < polygon.size(); ++i) {
            pipeline.draw(ScreenTriangle({polygon[0], polygon[i - 1], polygon[i]}, request.size), index);
        }
    }
    pipeline.finish(result);
    return result;
}

}  // namespace wg
