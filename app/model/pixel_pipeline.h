#pragma once

#include <deque>

#include "model/raster.h"
#include "trace/draw.h"

namespace wg {

// The rows that one thread draws: every `count`th stripe of the image.
struct Stripes {
    static constexpr int rows = 4 * tile_size;

    int first = 0;
    int count = 1;

    bool has(int stripe) const { return stripe % count == first; }
};

// What a draw's threads share. Each touches only its own rows.
struct FrameBuffer {
    explicit FrameBuffer(const DrawRequest& request);

    std::vector<Grid<std::array<float, quad_lanes>>> depth;  // for each sample, by quad
    Image image;
};

// The pipeline after clipping: coverage, the depth test, and shading.
class PixelPipeline {
public:
    PixelPipeline(const DrawRequest& request, FrameBuffer& frame, Stripes stripes);

    void draw_depth(const ScreenTriangle& triangle);
    // `piece` counts the triangles that clipping made of this one. True if it covers a pixel.
    bool draw(const ScreenTriangle& triangle, uint32_t index, uint32_t piece);

    Bounds bounds;
    uint64_t samples_passed = 0;
    Grid<uint32_t> tiles;
    std::deque<QuadRecord> quads;  // in the order of rasterisation, with the piece in `clock`

private:
    uint32_t cut_lanes(const ScreenTriangle& triangle, const QuadRecord& quad) const;
    // Gives the samples that pass.
    uint32_t test_depth(const ScreenTriangle& triangle, const QuadRecord& quad, uint32_t covered,
                        bool or_equal, uint32_t writing_lanes);
    void draw_quad(const ScreenTriangle& triangle, QuadRecord quad, uint32_t covered);
    void write_colors(const ScreenTriangle& triangle, const QuadRecord& quad, uint32_t lanes);

    const DrawRequest& request_;
    const DrawState& state_;
    FrameBuffer& frame_;
    Stripes stripes_;
};

}  // namespace wg
