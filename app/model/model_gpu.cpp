#include "model/model_gpu.h"

#include <algorithm>
#include <atomic>

#include "core/error.h"
#include "core/parallel.h"
#include "model/pixel_pipeline.h"
#include "model/warps.h"

namespace wg {
namespace {

struct OverBudget {};

// What a vertex says about its triangles.
struct Placing {
    Snapped at;
    uint8_t stripe = 0;
    uint8_t sides = 0;  // a bit for each side of the image that it lies past
    bool needs_clipping = false;
    bool is_past_depth = false;
};

Placing placing_of(const glm::vec4& at, Extent size) {
    const bool inside = needs_no_clipping(at);
    const Snapped snapped = inside ? snap(at, size) : Snapped();
    return {snapped,
            static_cast<uint8_t>(
                std::clamp((snapped.y + subpixels / 2) / (subpixels * Stripes::rows), 0, UINT8_MAX)),
            static_cast<uint8_t>((at.x < -at.w ? 1 : 0) | (at.x > at.w ? 2 : 0) | (at.y < -at.w ? 4 : 0) |
                                 (at.y > at.w ? 8 : 0)),
            !inside, at.z < 0 || at.z > at.w};
}

// One draw, with the image's rows shared among threads. The result does not depend on their number.
class Draw {
public:
    Draw(const DrawRequest& request, const std::stop_token& stop, size_t budget_quads, int threads)
        : request_(request),
          stop_(stop),
          budget_quads_(budget_quads),
          vertices_(shade_vertices(*request.mesh, request.camera)),
          placings_(vertices_.size()),
          covers_(request.mesh->triangles.size()),
          frame_(request) {
        for_each_index(vertices_.size(),
                       [&](size_t i) { placings_[i] = placing_of(vertices_[i].position, request.size); });
        pipelines_.resize(threads);
        in_parallel(threads, 1, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) draw_stripes({static_cast<int>(i), threads});
        });
        vertices_ = std::vector<ClipVertex>();
    }

    void finish(const Chip& chip, DrawResult& result);

private:
    // Calls `visit(piece, index of its triangle, number of the piece)`. Each triangle's fate is counted by
    // the stripes of its first corner, with `drawn` for all that reach the rasteriser.
    template <class Visit>
    TriangleFates for_each_piece(Stripes stripes, const Visit& visit) const;
    void draw_stripes(Stripes stripes);
    Trace packed(const Chip& chip, size_t count);

    const DrawRequest& request_;
    const std::stop_token& stop_;
    size_t budget_quads_;
    std::vector<ClipVertex> vertices_;
    std::vector<Placing> placings_;
    std::vector<std::atomic<bool>> covers_;  // for each triangle
    std::atomic<size_t> quads_kept_ = 0;
    FrameBuffer frame_;
    std::vector<std::unique_ptr<PixelPipeline>> pipelines_;
};

template <class Visit>
TriangleFates Draw::for_each_piece(Stripes stripes, const Visit& visit) const {
    std::array<bool, UINT8_MAX + 1> is_ours{};
    for (size_t stripe = 0; stripe < is_ours.size(); ++stripe)
        is_ours[stripe] = stripes.has(static_cast<int>(stripe));
    TriangleFates fates;
    TriangleFates of_others;
    std::vector<ClipVertex> polygon;
    for (uint32_t index = 0; index < request_.mesh->triangles.size(); ++index) {
        const auto [a, b, c] = request_.mesh->triangles[index];
        const Placing& first = placings_[a];
        const Placing& second = placings_[b];
        const Placing& third = placings_[c];
        const bool is_cut = first.needs_clipping || second.needs_clipping || third.needs_clipping;
        const bool counts = is_ours[first.stripe];
        if (!counts && !is_cut && first.stripe == second.stripe && first.stripe == third.stripe) continue;
        if (stop_.stop_requested()) throw Cancelled();
        TriangleFates& counted = counts ? fates : of_others;
        uint8_t sides = first.sides & second.sides & third.sides;
        if (is_cut) {
            clip_triangle({vertices_[a], vertices_[b], vertices_[c]}, polygon);
            sides = UINT8_MAX;
            for (const ClipVertex& corner : polygon)
                sides &= placing_of(corner.position, request_.size).sides;
        }
        if (sides != 0) {
            ++counted.outside;
            continue;
        }
        counted.clipped += first.is_past_depth || second.is_past_depth || third.is_past_depth;
        bool is_kept = false;
        for (uint32_t piece = 0; piece + 2 < (is_cut ? polygon.size() : 3); ++piece) {
            const ScreenTriangle triangle =
                is_cut
                    ? ScreenTriangle({polygon.data(), &polygon[piece + 1], &polygon[piece + 2]},
                                     request_.size, request_.state.samples)
                    : ScreenTriangle({&vertices_[a], &vertices_[b], &vertices_[c]},
                                     {first.at, second.at, third.at}, request_.size, request_.state.samples);
            if (request_.state.cull_back && !triangle.is_front_facing()) continue;
            is_kept = true;
            visit(triangle, index, piece);
        }
        ++(is_kept ? counted.drawn : counted.facing_away);
    }
    return fates;
}

void Draw::draw_stripes(Stripes stripes) {
    constexpr size_t quads_between_reports = 4096;
    auto pipeline = std::make_unique<PixelPipeline>(request_, frame_, stripes);
    if (request_.state.prepass) {
        for_each_piece(stripes, [&](const ScreenTriangle& triangle, uint32_t, uint32_t) {
            pipeline->draw_depth(triangle);
        });
    }
    size_t reported = 0;
    TriangleFates fates =
        for_each_piece(stripes, [&](const ScreenTriangle& triangle, uint32_t index, uint32_t piece) {
            if (!pipeline->draw(triangle, index, piece)) return;
            covers_[index].store(true, std::memory_order_relaxed);
            const size_t kept = pipeline->bounds.ideal.quads;
            if (!request_.wanted.trace || kept < reported + quads_between_reports) return;
            quads_kept_ += kept - std::exchange(reported, kept);
            if (quads_kept_ > budget_quads_) throw OverBudget();
        });
    fates.tile_visits = pipeline->bounds.triangles.tile_visits;
    pipeline->bounds.triangles = fates;
    pipelines_[stripes.first] = std::move(pipeline);
}

// Warps fill in the order in which one rasteriser would have made the quads.
Trace Draw::packed(const Chip& chip, size_t count) {
    const auto place_of = [](const std::deque<QuadRecord>& quads) {
        return quads.empty() ? UINT64_MAX
                             : uint64_t{quads.front().triangle} << 32 | quads.front().clock << 16 |
                                   quads.front().y / Stripes::rows;
    };
    QuadPacker packer(chip, request_.size, count);
    while (true) {
        std::deque<QuadRecord>* first = nullptr;
        uint64_t least = UINT64_MAX;
        uint64_t second = UINT64_MAX;
        for (const auto& pipeline : pipelines_) {
            const uint64_t place = place_of(pipeline->quads);
            second = std::min(second, std::max(least, place));
            if (place < least) std::tie(least, first) = std::pair(place, &pipeline->quads);
        }
        if (first == nullptr) return packer.finish();
        for (; place_of(*first) < second; first->pop_front()) {
            first->front().clock = 0;
            packer.add(first->front());
        }
    }
}

void Draw::finish(const Chip& chip, DrawResult& result) {
    Bounds& bounds = result.bounds.emplace();
    uint64_t samples_passed = 0;
    result.tiles = Grid<uint32_t>(pipelines_.front()->tiles.size);
    for (const auto& pipeline : pipelines_) {
        for (const auto shaded : {&Bounds::all, &Bounds::ideal}) {
            (bounds.*shaded).fragments += (pipeline->bounds.*shaded).fragments;
            (bounds.*shaded).quads += (pipeline->bounds.*shaded).quads;
        }
        using Fates = TriangleFates;
        for (const auto fate :
             {&Fates::outside, &Fates::facing_away, &Fates::drawn, &Fates::clipped, &Fates::tile_visits})
            bounds.triangles.*fate += pipeline->bounds.triangles.*fate;
        samples_passed += pipeline->samples_passed;
        std::ranges::transform(result.tiles.values, pipeline->tiles.values, result.tiles.values.begin(),
                               std::plus());
    }
    const uint64_t drawn =
        std::ranges::count_if(covers_, [](const std::atomic<bool>& covers) { return covers.load(); });
    bounds.triangles.between_pixels = std::exchange(bounds.triangles.drawn, drawn) - drawn;
    if (request_.wanted.trace && bounds.ideal.quads > budget_quads_) throw OverBudget();
    if (request_.wanted.trace) result.trace.value = packed(chip, bounds.ideal.quads);
    result.image = std::move(frame_.image);
    if (!request_.wanted.cost) return;
    const uint64_t invocations = (tests_late(request_.state) ? bounds.all : bounds.ideal).fragments;
    result.cost = Cost{{invocations}, samples_passed, {.reason = "A model predicts counts, never times."}};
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
                      size_t budget_quads, int threads) {
    DrawResult result{.device = model_info(chip), .size = request.size};
    if (request.wanted.threads)
        result.threads.value = pack_threads(chip, request.size, *request.wanted.threads);
    if (!request.mesh) return result;
    if (request.wanted.vertices) result.vertices.value = pack_vertices(chip, *request.mesh);
    if (threads == 0) threads = std::clamp<int>(request.size.height / Stripes::rows, 1, parallel_parts());
    try {
        Draw(request, stop, budget_quads, threads).finish(chip, result);
    } catch (const OverBudget&) {
        DrawRequest untraced = request;
        untraced.wanted.trace = false;
        untraced.wanted.image = true;
        Draw(untraced, stop, budget_quads, threads).finish(chip, result);
        result.trace.reason = trace_refusal(budget_quads);
    }
    return result;
}

}  // namespace wg
