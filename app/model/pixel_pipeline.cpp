#include "model/pixel_pipeline.h"

#include <utility>

#include "model/materials.h"
#include "model/model_gpu.h"
#include "trace/kernel.h"

namespace wg {
namespace {

uint32_t lanes_of(uint32_t samples) {
    return (samples | samples >> 4 | samples >> 8 | samples >> 12) & 0xF;
}

void count(Shaded& shaded, uint32_t lanes) {
    shaded.fragments += lanes_in_quad(lanes);
    shaded.quads += lanes != 0 ? 1 : 0;
}

QuadRecord quad_at(Pixel at) {
    return {static_cast<uint16_t>(at.x), static_cast<uint16_t>(at.y)};
}

}  // namespace

FrameBuffer::FrameBuffer(const DrawRequest& request) {
    for (int sample = 0; sample < request.state.samples; ++sample)
        depth.emplace_back(grid_for(request.size, {2, 2}), std::array<float, quad_lanes>{1, 1, 1, 1});
    if (request.wanted.image) image = Image(request.size, {0, 0, 0, 0});
}

PixelPipeline::PixelPipeline(const DrawRequest& request, FrameBuffer& frame, Stripes stripes)
    : request_(request), state_(request.state), frame_(frame), stripes_(stripes) {
    if (request.wanted.tiles) tiles = Grid<uint32_t>(grid_for(request.size, *request.wanted.tiles));
}

void PixelPipeline::draw_depth(const ScreenTriangle& triangle) {
    triangle.for_each_tile([&](Pixel tile) {
        if (!stripes_.has(tile.y / Stripes::rows)) return;
        triangle.for_each_quad_in(tile, [&](Pixel at, uint32_t covered) {
            test_depth(triangle, quad_at(at), covered, false, ~cut_lanes(triangle, quad_at(at)));
        });
    });
}

bool PixelPipeline::draw(const ScreenTriangle& triangle, uint32_t index, uint32_t piece) {
    const uint64_t before = bounds.all.quads;
    triangle.for_each_tile([&](Pixel tile) {
        if (!stripes_.has(tile.y / Stripes::rows)) return;
        const uint64_t before_tile = bounds.all.quads;
        triangle.for_each_quad_in(tile, [&](Pixel at, uint32_t covered) {
            QuadRecord quad = quad_at(at);
            quad.triangle = index;
            quad.clock = piece;
            draw_quad(triangle, quad, covered);
        });
        bounds.triangles.tile_visits += bounds.all.quads > before_tile ? 1 : 0;
    });
    return bounds.all.quads > before;
}

void PixelPipeline::draw_quad(const ScreenTriangle& triangle, QuadRecord quad, uint32_t covered) {
    const uint32_t kept = ~cut_lanes(triangle, quad) & 0xF;
    // A forced early test has written depth before the shader can discard.
    const uint32_t counted = state_.force_early ? 0xF : kept;
    const uint32_t writing = state_.depth_write && !state_.prepass ? counted : 0;
    const uint32_t passed =
        state_.depth_test ? test_depth(triangle, quad, covered, state_.prepass, writing) : covered;
    quad.live = lanes_of(passed);
    count(bounds.all, lanes_of(covered));
    count(bounds.ideal, quad.live);
    for (uint32_t rest = passed; rest != 0; rest >>= quad_lanes)
        samples_passed += lanes_in_quad(rest & counted);
    if (!tiles.empty()) {
        const Extent counted_in = *request_.wanted.tiles;
        tiles[{quad.x / counted_in.width, quad.y / counted_in.height}] +=
            lanes_in_quad(lanes_of(tests_late(state_) ? covered : passed));
    }
    if (quad.live == 0 || !(request_.wanted.trace || request_.wanted.image)) return;
    shade_quad(request_, triangle, quad);
    if (request_.wanted.image) write_colors(triangle, quad, quad.live & kept);
    if (request_.wanted.trace) quads.push_back(quad);
}

uint32_t PixelPipeline::cut_lanes(const ScreenTriangle& triangle, const QuadRecord& quad) const {
    return state_.effect == Effect::discard ? discarded_lanes(triangle, quad) : 0;
}

uint32_t PixelPipeline::test_depth(const ScreenTriangle& triangle, const QuadRecord& quad, uint32_t covered,
                                   bool or_equal, uint32_t writing_lanes) {
    uint32_t passed = 0;
    for (int sample = 0; sample < state_.samples; ++sample) {
        const std::array<float, quad_lanes> depths = triangle.depths(quad.pixel(0), sample);
        std::array<float, quad_lanes>& stored = frame_.depth[sample][{quad.x / 2, quad.y / 2}];
        uint32_t lanes = 0;
        for (int lane = 0; lane < quad_lanes; ++lane)
            lanes |=
                static_cast<uint32_t>(or_equal ? depths[lane] <= stored[lane] : depths[lane] < stored[lane])
                << lane;
        lanes &= covered >> (quad_lanes * sample);
        // By index, since a branch here could not be predicted.
        for (int lane = 0; lane < quad_lanes; ++lane)
            stored[lane] = std::array{stored[lane], depths[lane]}[(lanes & writing_lanes) >> lane & 1];
        passed |= lanes << (quad_lanes * sample);
    }
    return passed;
}

void PixelPipeline::write_colors(const ScreenTriangle& triangle, const QuadRecord& quad, uint32_t lanes) {
    const float alpha = state_.blend ? state_.alpha() : 1;
    const auto over = [alpha](uint8_t fresh, uint8_t old) {
        return static_cast<uint8_t>(std::lrint(old + (fresh - old) * alpha));
    };
    const std::array<Color, quad_lanes> colors = colors_of(triangle, quad);
    for (int lane = 0; lane < quad_lanes; ++lane) {
        if ((lanes >> lane & 1) == 0) continue;
        const Color color = colors[lane];
        Color& pixel = frame_.image[quad.pixel(lane)];
        pixel = {over(color.r, pixel.r), over(color.g, pixel.g), over(color.b, pixel.b)};
    }
}

}  // namespace wg
