#include "model/raster/pixel_pipeline.h"

#include <utility>

#include "model/raster/materials.h"
#include "model/raster/model_draw.h"
#include "requests/kernel.h"

namespace wg {

FrameBuffer::FrameBuffer(const DrawRequest& request) : covers(request.mesh->triangles.size()) {
    for (int sample = 0; sample < request.state.samples; ++sample)
        depth.emplace_back(grid_for(request.size, {2, 2}), Floats{1, 1, 1, 1});
    if (request.wanted.image) image = Image(request.size, {0, 0, 0, 0});
    if (request.wanted.fates) fates = Grid<PixelFates>(request.size);
}

PixelPipeline::PixelPipeline(const DrawRequest& request, FrameBuffer& frame, const Stripes& stripes)
    : request_(request), state_(request.state), size_(request.size), frame_(frame), stripes_(stripes) {
    pieces_.reserve(most_pieces);
    if (request.wanted.tiles) tiles = Grid<uint32_t>(grid_for(request.size, *request.wanted.tiles));
}

void PixelPipeline::begin(const MaterialRun& run, bool is_prepass) {
    state_ = state_of_run(is_prepass ? prepass_state(request_.state) : request_.state, *request_.mesh, run);
    draws_only_depth_ = is_prepass;
    is_blended_run_ = run.alpha_mode == AlphaMode::blend;
}

WG_INNER_LOOP void PixelPipeline::cover_tiles(const ScreenTriangle& triangle) {
    const ScreenTriangle own = triangle;  // a local copy cannot alias, so it stays in registers
    const size_t piece = pieces_.size() - 1;
    own.for_each_tile([&](Pixel tile) {
        if (!stripes_.has_row(tile.y)) return;
        if (is_nearly_full()) draw_covered();
        CoveredQuad* next = &covered_[covered_count_];
        own.for_each_quad_in(
            tile, [&](Pixel quad, uint32_t samples) { next = add_quad(next, quad, samples, piece); });
        covered_count_ = next - covered_.data();
    });
}

void PixelPipeline::finish() {
    draw_covered();
    pieces_.clear();
}

WG_INNER_LOOP void PixelPipeline::count_coverage(std::span<const CoveredQuad> quads) {
    const Piece* const pieces = pieces_.data();
    std::atomic<bool>* const covers = frame_.covers.data();
    uint64_t fragments = 0;
    uint64_t visits = 0;
    // A piece's quads in one tile are consecutive, and in the same batch.
    uint64_t last_visit = UINT64_MAX;
    for (const CoveredQuad& quad : quads) {
        const uint64_t visit = uint64_t{quad.piece} << 32 | quad.y / tile_size << 16 | quad.x / tile_size;
        visits += visit != std::exchange(last_visit, visit) ? 1 : 0;
        fragments += std::popcount(quad.lanes());
        covers[pieces[quad.piece].triangle].store(true, std::memory_order_relaxed);
    }
    bounds.all.quads += quads.size();
    bounds.all.fragments += fragments;
    if (tests_late(state_)) invocations += fragments;
    bounds.triangles.tile_visits += visits;
}

void PixelPipeline::count_in_tiles(std::span<const CoveredQuad> quads) {
    const Extent tile = *request_.wanted.tiles;
    for (const CoveredQuad& quad : quads)
        tiles[{quad.x / tile.width, quad.y / tile.height}] += lanes_in_quad(quad.lanes());
}

WG_INNER_LOOP void PixelPipeline::test_depth(std::span<CoveredQuad> quads, int sample) {
    const uint32_t if_less = state_.tests_equal() ? 0 : 0xF;
    const uint32_t if_equal = state_.prepass ? 0xF : 0;
    const uint32_t writing = state_.writes_depth() ? 0xF : 0;
    // A forced early test has written depth before the shader can discard.
    const uint32_t forced = state_.force_early ? 0xF : 0;
    const Point place = ScreenTriangle::place_of_sample(sample, state_.samples);
    const int shift = quad_lanes * sample;
    const Piece* const pieces = pieces_.data();
    Floats* const buffer = frame_.depth[sample].values.data();
    const size_t quads_across = frame_.depth[sample].size.width;
    for (CoveredQuad& quad : quads) {
        const Floats depths = pieces[quad.piece].on_screen.depths(quad.at(), place);
        Floats& stored = buffer[quad.y / 2 * quads_across + quad.x / 2];
        const uint32_t passed =
            (sign_bits(depths < stored) & if_less) | (sign_bits(depths == stored) & if_equal);
        quad.samples &= ~((passed ^ 0xF) << shift);
        stored =
            select_lanes(lanes_with(quad.samples >> shift & (quad.kept | forced) & writing), depths, stored);
    }
}

WG_INNER_LOOP std::span<const CoveredQuad> PixelPipeline::keep_passing(std::span<CoveredQuad> quads) {
    constexpr uint32_t in_every_sample = 0x1111;
    const uint32_t forced = state_.force_early ? 0xF : 0;
    size_t kept = 0;
    uint64_t fragments = 0;
    uint64_t samples = 0;
    for (const CoveredQuad quad : quads) {
        fragments += std::popcount(quad.lanes());
        samples += std::popcount(quad.samples & (quad.kept | forced) * in_every_sample);
        quads[kept] = quad;
        kept += quad.samples != 0 ? 1 : 0;
    }
    bounds.ideal.quads += kept;
    bounds.ideal.fragments += fragments;
    if (!tests_late(state_)) invocations += fragments;
    samples_passed += samples;
    return quads.first(kept);
}

void PixelPipeline::find_discards(std::span<CoveredQuad> quads) {
    const Mesh& mesh = *request_.mesh;
    // Sampling is slow, and it does not matter for a fragment that is already hidden.
    const bool skips_hidden = state_.samples == 1 && !tests_late(state_);
    for (CoveredQuad& quad : quads) {
        const Piece& piece = pieces_[quad.piece];
        if (!state_.alpha_test) {
            quad.kept &= ~cut_out_lanes(mesh, piece, quad.at());
            continue;
        }
        uint32_t lanes = quad.lanes();
        if (skips_hidden)
            lanes &=
                sign_bits(piece.on_screen.depths(quad.at(), {}) <= frame_.depth[0][{quad.x / 2, quad.y / 2}]);
        if (lanes != 0) quad.kept &= ~masked_lanes(mesh, piece, quad.at(), lanes);
    }
}

void PixelPipeline::count_fates(std::span<const CoveredQuad> covered, std::span<const CoveredQuad> tested) {
    const bool is_late = tests_late(state_);
    for (size_t i = 0; i < covered.size(); ++i) {
        for (uint32_t rest = covered[i].lanes(); rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            const bool passes = (tested[i].lanes() >> lane & 1) != 0;
            const bool is_discarded = (tested[i].kept >> lane & 1) == 0 && (passes || is_late);
            PixelFates& fates = frame_.fates[pixel_of_lane(covered[i].at(), lane)];
            uint16_t& count = is_discarded      ? fates.discarded
                              : !passes         ? fates.failed
                              : is_blended_run_ ? fates.blended
                                                : fates.written;
            count += count < UINT16_MAX ? 1 : 0;
        }
    }
}

[[gnu::noinline]] void PixelPipeline::draw_covered() {
    const std::span<CoveredQuad> covered(covered_.data(), std::exchange(covered_count_, 0));
    ++batches_drawn;
    if (state_.alpha_test || state_.has_discard_effect()) find_discards(covered);
    const bool counts_tiles = !tiles.empty() && !draws_only_depth_;
    std::vector<CoveredQuad> untested;
    if (request_.wanted.fates && !draws_only_depth_) untested.assign(covered.begin(), covered.end());
    if (!draws_only_depth_) count_coverage(covered);
    if (counts_tiles && tests_late(state_)) count_in_tiles(covered);
    for (int sample = 0; sample < state_.samples && state_.depth_test; ++sample) test_depth(covered, sample);
    if (draws_only_depth_) return;
    if (!untested.empty()) count_fates(untested, covered);
    const std::span<const CoveredQuad> live = keep_passing(covered);
    if (counts_tiles && !tests_late(state_)) count_in_tiles(live);
    if (live.empty() || !(request_.wanted.trace || request_.wanted.image)) return;
    UninitVector<ShadedQuad> shaded = shade_quads(request_, {pieces_, live});
    for (size_t i = 0; request_.wanted.image && i < live.size(); ++i) write_colors(live[i], shaded[i]);
    for (size_t i = 0; state_.alpha_test && i < live.size(); ++i) {
        for (uint32_t rest = shaded[i].live & ~live[i].kept; rest != 0; rest &= rest - 1)
            shaded[i].payload[std::countr_zero(rest)] |= discarded_bit;
    }
    if (request_.wanted.trace) batches.push_back(std::move(shaded));
}

void PixelPipeline::write_colors(const CoveredQuad& quad, const ShadedQuad& shaded) {
    const float of_draw = state_.blend ? request_.state.alpha() : 1;
    const uint32_t lanes = shaded.live & quad.kept;
    const std::array<Color, quad_lanes> colors = colors_of(*request_.mesh, pieces_[quad.piece], shaded);
    for (int lane = 0; lane < quad_lanes; ++lane) {
        if ((lanes >> lane & 1) == 0) continue;
        const Color color = colors[lane];
        Color& pixel = frame_.image[pixel_of_lane(quad.at(), lane)];
        const auto over = [alpha = of_draw * (color.a / 255.0F)](uint8_t fresh, uint8_t old) {
            return static_cast<uint8_t>(std::lrint(old + (fresh - old) * alpha));
        };
        pixel = {over(color.r, pixel.r), over(color.g, pixel.g), over(color.b, pixel.b), over(255, pixel.a)};
    }
}

}  // namespace wg
