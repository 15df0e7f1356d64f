#include "model/model_gpu.h"

#include <algorithm>

#include "core/error.h"
#include "model/materials.h"
#include "model/warps.h"
#include "trace/kernel.h"

namespace wg {
namespace {

uint32_t lanes_of(uint32_t samples) {
    return (samples | samples >> 4 | samples >> 8 | samples >> 12) & 0xF;
}

void count(Shaded& shaded, uint32_t lanes) {
    shaded.fragments += std::popcount(lanes);
    shaded.quads += lanes != 0 ? 1 : 0;
}

// The pipeline after clipping: coverage, the depth test, and shading.
class PixelPipeline {
public:
    PixelPipeline(const Chip& chip, const DrawRequest& request, size_t budget_quads)
        : request_(request),
          state_(request.state),
          budget_quads_(budget_quads),
          depth_(state_.samples, Grid<float>(request.size, 1)),
          keeps_image_(request.wanted.image || request.wanted.trace) {
        if (keeps_image_) image_ = Image(request.size, {0, 0, 0, 0});
        if (request.wanted.trace) packer_.emplace(chip, request.size);
        if (request.wanted.tiles) tiles_ = Grid<uint32_t>(grid_for(request.size, *request.wanted.tiles));
    }

    void draw_depth(const ScreenTriangle& triangle) {
        triangle.for_each_quad([&](Pixel at, uint32_t covered) {
            const QuadRecord quad{static_cast<uint16_t>(at.x), static_cast<uint16_t>(at.y)};
            test_depth(triangle, quad, covered, false, ~cut_lanes(triangle, quad));
        });
    }

    // Gives the number of tiles in which it covers a pixel.
    int draw(const ScreenTriangle& triangle, uint32_t index) {
        int tiles = 0;
        Pixel last_tile{-1, -1};
        triangle.for_each_quad([&](Pixel at, uint32_t covered) {
            if (const Pixel tile{at.x / tile_size, at.y / tile_size}; std::exchange(last_tile, tile) != tile)
                ++tiles;
            QuadRecord quad{static_cast<uint16_t>(at.x), static_cast<uint16_t>(at.y), index};
            const uint32_t kept = ~cut_lanes(triangle, quad) & 0xF;
            // A forced early test has written depth before the shader can discard.
            const uint32_t counted = state_.force_early ? 0xF : kept;
            const uint32_t writing = state_.depth_write && !state_.prepass ? counted : 0;
            const uint32_t passed =
                state_.depth_test ? test_depth(triangle, quad, covered, state_.prepass, writing) : covered;
            quad.live = lanes_of(passed);
            count(bounds_.all, lanes_of(covered));
            count(bounds_.ideal, quad.live);
            samples_passed_ += std::popcount(passed & counted * 0x1111);
            if (!tiles_.empty()) {
                const Extent counted_in = *request_.wanted.tiles;
                tiles_[{at.x / counted_in.width, at.y / counted_in.height}] +=
                    std::popcount(lanes_of(tests_late(state_) ? covered : passed));
            }
            if (quad.live != 0 && keeps_image_) shade(triangle, quad, kept);
        });
        return tiles;
    }

    void finish(DrawResult& result) {
        const bool refused = request_.wanted.trace && !packer_;
        if (packer_) result.trace.value = packer_->finish();
        if (refused) result.trace.reason = trace_refusal(budget_quads_);
        if (request_.wanted.image || refused) result.image = std::move(image_);
        result.bounds = bounds_;
        result.tiles = std::move(tiles_);
        if (!request_.wanted.cost) return;
        const uint64_t invocations = (tests_late(state_) ? bounds_.all : bounds_.ideal).fragments;
        result.cost =
            Cost{{invocations}, samples_passed_, {.reason = "A model predicts counts, never times."}};
    }

private:
    uint32_t cut_lanes(const ScreenTriangle& triangle, const QuadRecord& quad) const {
        return state_.effect == Effect::discard ? discarded_lanes(triangle, quad) : 0;
    }

    // Gives the samples that pass.
    uint32_t test_depth(const ScreenTriangle& triangle, const QuadRecord& quad, uint32_t covered,
                        bool or_equal, uint32_t writing_lanes) {
        uint32_t passed = 0;
        for (uint32_t rest = covered; rest != 0; rest &= rest - 1) {
            const int bit = std::countr_zero(rest);
            const int lane = bit % quad_lanes;
            const float depth = triangle.depth(quad.pixel(lane), bit / quad_lanes);
            float& stored = depth_[bit / quad_lanes][quad.pixel(lane)];
            if (or_equal ? depth > stored : depth >= stored) continue;
            passed |= 1U << bit;
            if ((writing_lanes >> lane & 1) != 0) stored = depth;
        }
        return passed;
    }

    void shade(const ScreenTriangle& triangle, QuadRecord& quad, uint32_t kept) {
        const std::array<Color, quad_lanes> colors = shade_quad(request_, triangle, quad);
        const float alpha = state_.blend ? state_.alpha() : 1;
        const auto over = [alpha](uint8_t fresh, uint8_t old) {
            return static_cast<uint8_t>(std::lrint(old + (fresh - old) * alpha));
        };
        for (int lane = 0; lane < quad_lanes; ++lane) {
            if (((quad.live & kept) >> lane & 1) == 0) continue;
            Color& pixel = image_[quad.pixel(lane)];
            pixel = {over(colors[lane].r, pixel.r), over(colors[lane].g, pixel.g),
                     over(colors[lane].b, pixel.b)};
        }
        if (bounds_.ideal.quads > budget_quads_) packer_.reset();
        if (packer_) packer_->add(quad);
    }

    const DrawRequest& request_;
    const DrawState& state_;
    size_t budget_quads_;
    std::vector<Grid<float>> depth_;  // for each sample
    bool keeps_image_;
    Image image_;
    Grid<uint32_t> tiles_;
    std::optional<QuadPacker> packer_;
    Bounds bounds_;
    uint64_t samples_passed_ = 0;
};

bool is_out_of_view(const std::vector<ClipVertex>& polygon) {
    const auto is_past = [&](int axis, float side) {
        return std::ranges::all_of(polygon, [&](const ClipVertex& corner) {
            return side * corner.position[axis] > corner.position.w;
        });
    };
    return is_past(0, -1) || is_past(0, 1) || is_past(1, -1) || is_past(1, 1);
}

// `visit` gives the number of tiles that it covered.
template <class Visit>
TriangleFates for_each_triangle(const DrawRequest& request, const std::vector<ClipVertex>& vertices,
                                const std::stop_token& stop, const Visit& visit) {
    TriangleFates fates;
    std::vector<ClipVertex> polygon;
    for (uint32_t index = 0; index < request.mesh->triangles.size(); ++index) {
        if (stop.stop_requested()) throw Cancelled();
        const Triangle& corners = request.mesh->triangles[index];
        clip_triangle({vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}, polygon);
        if (is_out_of_view(polygon)) {
            ++fates.outside;
            continue;
        }
        fates.clipped += std::ranges::any_of(corners, [&](uint32_t corner) {
            return vertices[corner].position.z < 0 ||
                   vertices[corner].position.z > vertices[corner].position.w;
        });
        bool is_kept = false;
        int tiles = 0;
        for (size_t i = 2; i < polygon.size(); ++i) {
            const ScreenTriangle triangle({polygon[0], polygon[i - 1], polygon[i]}, request.size,
                                          request.state.samples);
            if (request.state.cull_back && !triangle.is_front_facing()) continue;
            is_kept = true;
            tiles += visit(triangle, index);
        }
        fates.tile_visits += tiles;
        ++(!is_kept ? fates.facing_away : tiles == 0 ? fates.between_pixels : fates.drawn);
    }
    return fates;
}

}  // namespace

bool tests_late(const DrawState& state) {
    const bool must_shade_first =
        state.effect == Effect::depth || state.effect == Effect::depth_less || state.effect == Effect::store;
    const bool writes_depth = state.depth_write && !state.prepass;
    return !state.depth_test ||
           (!state.force_early &&
            (must_shade_first || (state.alpha_to_coverage && state.samples > 1 && writes_depth)));
}

DeviceInfo model_info(const Chip& chip) {
    return {.provenance = {.source = Source::modelled, .device = chip.name}, .sm_count = chip.sm_count};
}

DrawResult model_draw(const Chip& chip, const DrawRequest& request, const std::stop_token& stop,
                      size_t budget_quads) {
    DrawResult result{.device = model_info(chip), .size = request.size};
    if (request.wanted.threads)
        result.threads.value = pack_threads(chip, request.size, *request.wanted.threads);
    if (!request.mesh) return result;
    if (request.wanted.vertices) result.vertices.value = pack_vertices(chip, *request.mesh);

    const std::vector<ClipVertex> vertices = shade_vertices(*request.mesh, request.camera);
    PixelPipeline pipeline(chip, request, budget_quads);
    if (request.state.prepass) {
        for_each_triangle(request, vertices, stop, [&](const ScreenTriangle& triangle, uint32_t) {
            pipeline.draw_depth(triangle);
            return 0;
        });
    }
    const TriangleFates fates = for_each_triangle(
        request, vertices, stop,
        [&](const ScreenTriangle& triangle, uint32_t index) { return pipeline.draw(triangle, index); });
    pipeline.finish(result);
    result.bounds->triangles = fates;
    return result;
}

}  // namespace wg
