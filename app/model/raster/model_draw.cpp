#include "model/raster/model_draw.h"

#include <algorithm>
#include <atomic>

#include "core/error.h"
#include "core/parallel.h"
#include "core/slices.h"
#include "model/raster/geometry.h"
#include "model/raster/warps.h"

namespace wg {
namespace {

struct OverBudget {};

// One draw, with the image's rows split among threads. The result does not depend on the thread count.
class Draw {
public:
    Draw(const DrawRequest& request, const std::stop_token& stop, size_t budget_quads, int threads)
        : request_(request), stop_(stop), budget_quads_(budget_quads), frame_(request), pipelines_(threads) {
        const Geometry geometry(request);
        for_each_task(threads,
                      [&](size_t i) { pipelines_[i] = draw_stripes(geometry, Stripes(i, threads)); });
    }

    void finish(const Chip& chip, DrawResult& result);

private:
    std::unique_ptr<PixelPipeline> draw_stripes(const Geometry& geometry, const Stripes& stripes);
    Trace packed(const Chip& chip, size_t count);

    const DrawRequest& request_;
    const std::vector<MaterialRun> runs_ = material_runs(request_);
    const std::stop_token& stop_;
    size_t budget_quads_;
    std::atomic<size_t> quads_kept_ = 0;
    FrameBuffer frame_;
    std::vector<std::unique_ptr<PixelPipeline>> pipelines_;
};

std::unique_ptr<PixelPipeline> Draw::draw_stripes(const Geometry& geometry, const Stripes& stripes) {
    auto pipeline = std::make_unique<PixelPipeline>(request_, frame_, stripes);
    size_t reported = 0;
    const auto check = [&] {
        if (should_stop(stop_)) throw Cancelled();
        const size_t kept = pipeline->bounds.ideal.quads;
        quads_kept_ += kept - std::exchange(reported, kept);
        if (request_.wanted.trace && quads_kept_ > budget_quads_) throw OverBudget();
    };
    const auto draw_runs = [&](bool is_prepass) {
        TriangleCounts fates;
        for (const MaterialRun& run : runs_) {
            if (is_prepass && run.alpha_mode == AlphaMode::blend) continue;
            pipeline->begin(run, is_prepass);
            geometry.feed(*pipeline, stripes, run, fates, check);
        }
        return fates;
    };
    if (request_.state.prepass) draw_runs(true);
    TriangleCounts fates = draw_runs(false);
    fates.tile_visits = pipeline->bounds.triangles.tile_visits;
    pipeline->bounds.triangles = fates;
    return pipeline;
}

// Reads one thread's quads in order, and frees each batch once it is read.
class QuadStream {
public:
    explicit QuadStream(std::deque<UninitVector<ShadedQuad>>& batches) : batches_(&batches) { begin_batch(); }

    // Returns a sort key: the next quad's position in single-threaded rasterisation order.
    uint64_t place() const {
        return rest_.empty()
                   ? UINT64_MAX
                   : uint64_t{rest_[0].triangle} << 32 | rest_[0].piece << 16 | rest_[0].y / Stripes::rows;
    }

    void pack_before(uint64_t end, QuadPacker& packer) {
        while (place() < end) {
            packer.add(rest_.front());
            rest_ = rest_.subspan(1);
            if (!rest_.empty()) continue;
            batches_->pop_front();
            begin_batch();
        }
    }

private:
    void begin_batch() {
        if (!batches_->empty()) rest_ = batches_->front();
    }

    std::deque<UninitVector<ShadedQuad>>* batches_;
    std::span<const ShadedQuad> rest_;
};

Trace Draw::packed(const Chip& chip, size_t count) {
    std::vector<QuadStream> streams;
    streams.reserve(pipelines_.size());
    for (const auto& pipeline : pipelines_) streams.emplace_back(pipeline->batches);
    QuadPacker packer(chip, request_.size, count);
    // A warp holds quads of one draw call only.
    auto run = runs_.begin();
    const auto end_of_run = [&] { return uint64_t{run->first + run->count} << 32; };
    while (true) {
        QuadStream* first = nullptr;
        uint64_t least = UINT64_MAX;
        uint64_t second = UINT64_MAX;
        for (QuadStream& stream : streams) {
            const uint64_t place = stream.place();
            second = std::min(second, std::max(least, place));
            if (place < least) std::tie(least, first) = std::pair(place, &stream);
        }
        if (first == nullptr) return packer.finish();
        for (; end_of_run() <= least; ++run) packer.send_all();
        first->pack_before(std::min(second, end_of_run()), packer);
    }
}

void Draw::finish(const Chip& chip, DrawResult& result) {
    ShadingBounds& bounds = result.bounds.emplace();
    uint64_t samples_passed = 0;
    uint64_t invocations = 0;
    result.tiles = Grid<uint32_t>(pipelines_.front()->tiles.size);
    for (const auto& pipeline : pipelines_) {
        for (const auto shaded : {&ShadingBounds::all, &ShadingBounds::ideal}) {
            (bounds.*shaded).fragments += (pipeline->bounds.*shaded).fragments;
            (bounds.*shaded).quads += (pipeline->bounds.*shaded).quads;
        }
        using Fates = TriangleCounts;
        for (const auto fate :
             {&Fates::outside, &Fates::facing_away, &Fates::drawn, &Fates::clipped, &Fates::tile_visits})
            bounds.triangles.*fate += pipeline->bounds.triangles.*fate;
        samples_passed += pipeline->samples_passed;
        invocations += pipeline->invocations;
        std::ranges::transform(result.tiles.values, pipeline->tiles.values, result.tiles.values.begin(),
                               std::plus());
    }
    const uint64_t drawn =
        std::ranges::count_if(frame_.covers, [](const std::atomic<bool>& covers) { return covers.load(); });
    bounds.triangles.between_pixels = std::exchange(bounds.triangles.drawn, drawn) - drawn;
    if (request_.wanted.trace && bounds.ideal.quads > budget_quads_) throw OverBudget();
    if (request_.wanted.trace) result.trace.value = packed(chip, bounds.ideal.quads);
    result.image = std::move(frame_.image);
    bounds.fates = std::move(frame_.fates);
    if (!request_.wanted.cost) return;
    result.cost = Cost{{invocations}, samples_passed, {.reason = "A model predicts counts, never times."}};
}

}  // namespace

bool tests_late(const DrawState& state) {
    const bool must_shade_first =
        state.effect == Effect::depth || state.effect == Effect::depth_less || state.effect == Effect::store;
    return !state.depth_test ||
           (!state.force_early &&
            (must_shade_first || (state.alpha_to_coverage && state.samples > 1 && state.writes_depth())));
}

DeviceInfo model_info(const Chip& chip) {
    return {.provenance = {.source = Source::modelled, .device = chip.name}, .sm_count = chip.sm_count};
}

DrawResult model_dispatch(const Chip& chip, const DispatchRequest& request) {
    return {.device = model_info(chip),
            .threads = {pack_threads(chip, request.size, request.block)},
            .size = request.size};
}

DrawResult model_draw(const Chip& chip, const DrawRequest& request, const std::stop_token& stop,
                      size_t budget_quads, int threads) {
    DrawResult result{.device = model_info(chip), .size = request.size};
    if (request.wanted.vertices)
        result.vertices.value = pack_vertices(chip, *request.mesh, material_runs(request));
    if (threads == 0) threads = std::clamp<int>(request.size.height / Stripes::rows, 1, parallel_parts());
    try {
        Draw(request, stop, budget_quads, threads).finish(chip, result);
        return result;
    } catch (const OverBudget&) {
        result.trace.reason = trace_refusal(budget_quads);
    }
    // This is outside the handler, because sliced work cannot pause in one.
    DrawRequest untraced = request;
    untraced.wanted.trace = false;
    untraced.wanted.image = true;
    Draw(untraced, stop, budget_quads, threads).finish(chip, result);
    return result;
}

}  // namespace wg
