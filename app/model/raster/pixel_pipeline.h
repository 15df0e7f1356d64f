#pragma once

#include <atomic>
#include <deque>

#include "model/raster/quad_batch.h"
#include "requests/run_state.h"

namespace wg {

// The rows that one thread draws: every `count`th stripe of the image.
class Stripes {
public:
    static constexpr int rows = 4 * tile_size;

    Stripes(size_t first, size_t count) {
        for (size_t stripe = first; stripe < is_ours_.size(); stripe += count) is_ours_[stripe] = true;
    }

    bool has(uint8_t stripe) const { return is_ours_[stripe]; }
    bool has_row(int row) const { return has(static_cast<uint8_t>(static_cast<unsigned>(row) / rows)); }

private:
    std::array<bool, UINT8_MAX + 1> is_ours_{};
};

// Shared by a draw's threads. Each writes only its own rows of the grids.
struct FrameBuffer {
    explicit FrameBuffer(const DrawRequest& request);

    std::vector<Grid<Floats>> depth;  // one grid of quads per sample
    Image image;
    Grid<PixelFates> fates;
    std::vector<std::atomic<bool>> covers;  // per triangle: whether it covers a pixel
};

// The pipeline after clipping: coverage, the depth test, and shading.
class PixelPipeline {
public:
    PixelPipeline(const DrawRequest& request, FrameBuffer& frame, const Stripes& stripes);

    // Sets the state for the triangles that follow. Nothing may be queued.
    void begin(const MaterialRun& run, bool is_prepass);
    // Returns false if the triangle is culled. `corners` must stay valid until finish().
    bool draw(const Piece::Corners& corners, const std::array<const Snapped*, 3>& at, uint32_t triangle,
              uint8_t number);
    // Flushes the queued quads.
    void finish();

    uint64_t batches_drawn = 0;
    ShadingBounds bounds;
    uint64_t samples_passed = 0;
    uint64_t invocations = 0;
    Grid<uint32_t> tiles;
    std::deque<UninitVector<ShadedQuad>> batches;  // none empty, in the order of rasterisation

private:
    static constexpr size_t most_pieces = 96;
    static constexpr size_t quads_in_tile = tile_size * tile_size / quad_lanes;

    // Returns the next free slot. To avoid a branch, an empty quad is written too, and later overwritten.
    static CoveredQuad* add_quad(CoveredQuad* next, Pixel at, uint32_t samples, size_t piece) {
        *next = {static_cast<uint16_t>(at.x), static_cast<uint16_t>(at.y), static_cast<uint16_t>(samples),
                 static_cast<uint8_t>(piece)};
        return next + (samples != 0 ? 1 : 0);
    }

    bool is_nearly_full() const { return covered_count_ + quads_in_tile > covered_.size(); }
    void cover_tiles(const ScreenTriangle& triangle);
    void draw_covered();
    void find_discards(std::span<CoveredQuad> quads);
    // Takes the quads before the depth test, and after it.
    void count_fates(std::span<const CoveredQuad> covered, std::span<const CoveredQuad> tested);
    void count_coverage(std::span<const CoveredQuad> quads);
    void count_in_tiles(std::span<const CoveredQuad> quads);
    // Clears the samples that fail from each quad's mask.
    void test_depth(std::span<CoveredQuad> quads, int sample);
    // Moves the quads that have a live lane to the front, and returns them.
    std::span<const CoveredQuad> keep_passing(std::span<CoveredQuad> quads);
    void write_colors(const CoveredQuad& quad, const ShadedQuad& shaded);

    const DrawRequest& request_;
    DrawState state_;  // of the current run
    bool draws_only_depth_ = false;
    bool is_blended_run_ = false;
    const Extent size_;
    FrameBuffer& frame_;
    Stripes stripes_;
    std::vector<Piece> pieces_;
    std::array<CoveredQuad, QuadBatch::most_quads> covered_;
    size_t covered_count_ = 0;
};

inline bool PixelPipeline::draw(const Piece::Corners& corners, const std::array<const Snapped*, 3>& at,
                                uint32_t triangle, uint8_t number) {
    if (pieces_.size() == most_pieces || is_nearly_full()) finish();
    const size_t piece = pieces_.size();
    const ScreenTriangle& on_screen =
        pieces_.emplace_back(corners, at, size_, state_.samples, triangle, number).on_screen;
    const bool is_culled = state_.cull_back && !on_screen.is_front_facing();
    if (is_culled || !on_screen.is_near_a_pixel()) {
        pieces_.pop_back();
    } else if (on_screen.is_tiny()) {
        CoveredQuad* next = &covered_[covered_count_];
        on_screen.for_each_quad_if_tiny([&](Pixel quad, uint32_t lanes) {
            next = add_quad(next, quad, lanes * stripes_.has_row(quad.y), piece);
        });
        covered_count_ = next - covered_.data();
    } else {
        cover_tiles(on_screen);
    }
    return !is_culled;
}

}  // namespace wg
