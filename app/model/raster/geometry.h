#pragma once

#include <functional>

#include "model/raster/pixel_pipeline.h"

namespace wg {

// The stages before the rasteriser: vertex transform and clipping.
class Geometry {
public:
    explicit Geometry(const DrawRequest& request);

    // Sends the pipeline the run's triangles that may touch these stripes, and calls `check` after each
    // batch. A triangle is counted in the stripe of its first vertex, as `drawn` if it reaches the
    // rasteriser.
    void feed(PixelPipeline& pipeline, const Stripes& stripes, const MaterialRun& run, TriangleCounts& fates,
              const std::function<void()>& check) const;

private:
    // A vertex's stripe and outcode, for rejecting triangles quickly.
    struct Placing {
        uint8_t stripe = 0;
        uint8_t outside = 0;  // outcode: a bit for each plane that it is outside

        bool operator==(Placing other) const {
            return std::bit_cast<uint16_t>(*this) == std::bit_cast<uint16_t>(other);
        }
    };

    void place(size_t begin, size_t end);
    // Feeds triangles from `next` on, until the pipeline has drawn a batch.
    void feed_some(PixelPipeline& pipeline, const Stripes& stripes, uint32_t& next, uint32_t end,
                   TriangleCounts& fates) const;
    void feed_clipped(PixelPipeline& pipeline, uint32_t index, bool is_past_depth,
                      TriangleCounts& fates) const;

    const DrawRequest& request_;
    UninitVector<Snapped> snapped_;
    UninitVector<Placing> placings_;
};

}  // namespace wg
