#include "model/raster/geometry.h"

#include "core/parallel.h"
#include "model/raster/clipping.h"

namespace wg {
namespace {

constexpr uint8_t any_side = 0xF;
constexpr uint8_t past_depth = 0x10;
constexpr uint8_t to_be_clipped = 0x20;

uint32_t sides_of(const glm::vec4& at) {
    return sign_bits(Floats{-at.x, at.x, -at.y, at.y} > at.w);
}

}  // namespace

WG_INNER_LOOP void Geometry::place(size_t begin, size_t end) {
    const glm::mat4 to_clip = request_.camera.to_clip;
    const Extent size = request_.size;
    const Vertex* const vertices = request_.mesh->vertices.data();
    for (size_t i = begin; i < end; ++i) {
        const glm::vec4 at = to_clip * glm::vec4(vertices[i].position, 1);
        const bool is_inside = needs_no_clipping(at);
        const Snapped snapped = is_inside ? snap(at, size) : Snapped();
        const int stripe = (snapped.y + subpixels / 2) / (subpixels * Stripes::rows);
        const int cuts = is_inside ? 0 : to_be_clipped | (at.z < 0 || at.z > at.w ? past_depth : 0);
        snapped_[i] = snapped;
        placings_[i] = {static_cast<uint8_t>(std::clamp(stripe, 0, UINT8_MAX)),
                        static_cast<uint8_t>(sides_of(at) | cuts)};
    }
}

Geometry::Geometry(const DrawRequest& request)
    : request_(request), snapped_(request.mesh->vertices.size()), placings_(snapped_.size()) {
    in_parallel(snapped_.size(), 1 << 15, [this](size_t begin, size_t end) { place(begin, end); });
}

WG_INNER_LOOP void Geometry::feed_some(PixelPipeline& pipeline, const Stripes& stripes, uint32_t& next,
                                       uint32_t end, TriangleCounts& fates) const {
    const std::span<const Triangle> triangles = request_.mesh->triangles;
    const Vertex* const vertices = request_.mesh->vertices.data();
    const Snapped* const snapped = snapped_.data();
    const Placing* const placings = placings_.data();
    const uint64_t batches = pipeline.batches_drawn;
    TriangleCounts of_others;
    uint32_t index = next;
    for (; index < end && pipeline.batches_drawn == batches; ++index) {
        const auto [a, b, c] = triangles[index];
        const Placing first = placings[a];
        const Placing second = placings[b];
        const Placing third = placings[c];
        const bool counts = stripes.has(first.stripe);
        if (!counts && first == second && first == third && first.outside == 0) continue;
        const int any_outside = first.outside | second.outside | third.outside;
        const bool is_cut = (any_outside & to_be_clipped) != 0;
        TriangleCounts& counted = counts ? fates : of_others;
        if (is_cut) {
            feed_clipped(pipeline, index, (any_outside & past_depth) != 0, counted);
        } else if ((first.outside & second.outside & third.outside) != 0) {
            ++counted.outside;
        } else {
            ++(pipeline.draw({vertices + a, vertices + b, vertices + c},
                             {snapped + a, snapped + b, snapped + c}, index, 0)
                   ? counted.drawn
                   : counted.facing_away);
        }
    }
    next = index;
}

void Geometry::feed(PixelPipeline& pipeline, const Stripes& stripes, const MaterialRun& run,
                    TriangleCounts& fates, const std::function<void()>& check) const {
    const uint32_t end = run.first + run.count;
    for (uint32_t next = run.first; next < end; check()) feed_some(pipeline, stripes, next, end, fates);
    pipeline.finish();
}

[[gnu::noinline]] void Geometry::feed_clipped(PixelPipeline& pipeline, uint32_t index, bool is_past_depth,
                                              TriangleCounts& fates) const {
    std::vector<ClipVertex> polygon;
    const auto corner = [&](int which) {
        const Vertex& vertex = request_.mesh->vertices[request_.mesh->triangles[index][which]];
        return ClipVertex{request_.camera.to_clip * glm::vec4(vertex.position, 1), vertex};
    };
    clip_triangle({corner(0), corner(1), corner(2)}, polygon);
    uint32_t sides = any_side;
    for (const ClipVertex& each : polygon) sides &= sides_of(each.position);
    if (sides != 0) {
        ++fates.outside;
        return;
    }
    fates.clipped += is_past_depth ? 1 : 0;
    bool is_kept = false;
    for (size_t number = 0; number + 2 < polygon.size(); ++number) {
        const std::array fan{polygon.data(), &polygon[number + 1], &polygon[number + 2]};
        const std::array at{snap(fan[0]->position, request_.size), snap(fan[1]->position, request_.size),
                            snap(fan[2]->position, request_.size)};
        is_kept |= pipeline.draw({&fan[0]->attributes, &fan[1]->attributes, &fan[2]->attributes},
                                 {at.data(), &at[1], &at[2]}, index, static_cast<uint8_t>(number));
    }
    pipeline.finish();
    ++(is_kept ? fates.drawn : fates.facing_away);
}

}  // namespace wg
