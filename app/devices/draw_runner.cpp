#include "devices/draw_runner.h"

#include <fmt/ranges.h>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

#include "core/overloaded.h"
#include "core/parallel.h"
#include "devices/masked_trace.h"
#include "requests/run_state.h"
#include "requests/wire/encoding.h"

namespace wg {
namespace {

// Both the trace shader and the uninstrumented shader include the material.
Defines material_defines(const Material& material) {
    Defines defines = material.branching ? material.branching->defines() : Defines();
    if (material.branching) defines["BRANCHING"] = "1";
    if (material.mipmapped) defines["MIPMAPPED"] = "1";
    return defines;
}

DrawProgram uninstrumented_program(const DrawRequest& request) {
    constexpr std::array effects{"",           "DISCARD", "DISCARD_NEVER", "DEPTH",        "DEPTH_GREATER",
                                 "DEPTH_LESS", "STORE",   "SAMPLE_MASK",   "DISCARD_FIRST"};
    DrawProgram program{"scene.vert", "scene.frag", request.state, material_defines(request.material), true};
    const Effect effect = request.state.effect;
    // Forced early tests ignore a written depth, and SPIR-V does not allow that combination.
    const bool writes_depth =
        effect == Effect::depth || effect == Effect::depth_greater || effect == Effect::depth_less;
    if (effect != Effect::plain && !(writes_depth && request.state.force_early))
        program.defines[effects.at(static_cast<size_t>(effect))] = "1";
    if (request.state.force_early) program.defines["FORCE_EARLY"] = "1";
    return program;
}

// Returns a request that draws the whole scene, scaled down to `size`, in the image's top left corner.
DrawRequest miniature_of(DrawRequest request, Extent size) {
    const glm::vec2 share(static_cast<float>(size.width) / request.size.width,
                          static_cast<float>(size.height) / request.size.height);
    request.camera.to_clip =
        glm::scale(glm::translate(glm::mat4(1), {share - 1.0F, 0}), {share, 1}) * request.camera.to_clip;
    // When sorted, that corner would take the shortest branch. With no ends, every pixel takes the longest.
    if (request.material.branching) request.material.branching->ends.clear();
    return request;
}

// How many pixels even a slow GPU can draw within the time limit. The constants are cautious guesses.
size_t safe_pixels(const DrawRequest& request, bool has_atomic_per_fragment) {
    constexpr size_t slow_steps_per_ms = 20'000'000;
    constexpr size_t most_layers = 64;
    constexpr size_t steps_per_sample = 16;
    constexpr size_t steps_per_atomic = 256;  // they are all on one counter, and so take turns
    const size_t steps = request.material.steps * (request.material.branching ? 2 : 1) +
                         steps_per_sample * request.state.samples +
                         (has_atomic_per_fragment ? steps_per_atomic : 0);
    const size_t layers = std::clamp<size_t>(request.mesh->triangles.size(), 1, most_layers);
    return static_cast<size_t>(longest_submission_ms) * slow_steps_per_ms / (layers * steps);
}

// Splits a band in two. The split is always between quads, and between tiles if possible, so no warp is cut.
std::array<Area, 2> halves(const Area& band) {
    constexpr int tile_rows = 16;
    const int unit = band.size.height > tile_rows ? tile_rows : 2;
    const int upper = std::max(band.size.height / 2 / unit, 1) * unit;
    return {{{band.corner, {band.size.width, upper}},
             {{0, band.corner.y + upper}, {band.size.width, band.size.height - upper}}}};
}

uint64_t key_of_trace(DrawRequest request) {
    request.wanted = {};
    return cache_key(request);
}

// A merge sort. Records arrive nearly in order, so only the overlapping ends of sorted runs need merging.
void sort_by_thread(UninitVector<QuadRecord>& quads) {
    constexpr size_t run = 2048;
    const auto key = [](const QuadRecord& quad) { return uint64_t{quad.first.warp} << 8 | quad.first.lane; };
    const auto at = [&](size_t index) {
        return quads.begin() + static_cast<ptrdiff_t>(std::min(index, quads.size()));
    };
    in_parallel(quads.size() / run + 1, 16, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) std::ranges::sort(at(i * run), at((i + 1) * run), {}, key);
    });
    for (size_t length = run; length < quads.size(); length *= 2) {
        in_parallel(quads.size() / (2 * length) + 1, 8, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) {
                const auto middle = at((2 * i + 1) * length);
                if (middle == quads.end()) continue;
                std::ranges::inplace_merge(
                    std::ranges::upper_bound(at(2 * i * length), middle, key(*middle), {}, key), middle,
                    std::ranges::lower_bound(middle, at((2 * i + 2) * length), key(middle[-1]), {}, key), {},
                    key);
            }
        });
    }
}

}  // namespace

std::string DrawProgram::key() const {
    return fmt::format("{} {} {} {} {}", vertex_shader, fragment_shader, defines, state.samples,
                       std::array{writes_color, state.cull_back, state.depth_test, state.depth_write,
                                  state.prepass, state.blend, state.alpha_to_coverage, state.tests_equal()});
}

DrawProgram prepass_program(const DrawRequest& request) {
    DrawProgram program{"scene.vert", "prepass.frag", prepass_state(request.state),
                        {},           false,          DrawPurpose::prepass};
    if (request.state.has_discard_effect()) program.defines["DISCARD"] = "1";
    return program;
}

GuardBand::GuardBand(const DrawRequest& request, int largest_viewport) {
    constexpr int widest = 16;
    const Extent image = request.size;
    // Scaling by a power of two keeps every position exact.
    const auto band = static_cast<float>(std::bit_floor(
        static_cast<unsigned>(std::min(widest, largest_viewport / std::max(image.width, image.height)))));
    constants = {glm::scale(glm::mat4(1), {1 / band, 1 / band, 1}) * request.camera.to_clip,
                 glm::mat3x4(request.camera.to_eye), 0, request.material.steps, request.state.alpha()};
    corner = {image.width * (1 - band) / 2, image.height * (1 - band) / 2};
    size = {image.width * band, image.height * band};
}

PatternNumbers::PatternNumbers(const DrawRequest& request) : size(request.size) {
    if (const std::optional<Branching>& branching = request.material.branching) {
        cell = branching->cell;
        std::copy_n(branching->ends.begin(), std::min(branching->ends.size(), ends.size()), ends.begin());
    }
}

DrawResult DrawRunner::draw(const GraphicsRequest& request, const std::stop_token& stop) {
    return std::visit(Overloaded{[&](const DrawRequest& draw) { return draw_mesh(draw, stop); },
                                 [&](const DispatchRequest& dispatch) {
                                     return DrawResult{.device = info(),
                                                       .threads = trace_threads(dispatch),
                                                       .size = dispatch.size};
                                 },
                                 [&](const UserShaderRequest& shader) { return profile_shader(shader); }},
                      request);
}

void DrawRunner::require_drawable(Extent size) const {
    if (const int largest = abilities().largest_side; std::max(size.width, size.height) > largest)
        throw InputError("{0} draws at most {1}x{1}. Choose a smaller size.", info().provenance.device,
                         largest);
}

DrawResult DrawRunner::profile_shader(const UserShaderRequest& request) {
    require_drawable(request.size);
    DrawResult result{.device = info(), .size = request.size};
    const DrawRequest draw = request.full_screen_draw();
    begin(draw);
    run_user_shader(request.inputs, result);
    return result;
}

DrawResult DrawRunner::draw_mesh(const DrawRequest& request, const std::stop_token& stop) {
    require_drawable(request.size);
    DrawResult result{.device = info(), .size = request.size};
    if (!miscounts_ && (request.wanted.cost || request.wanted.tiles))
        miscounts_ = result.device.provenance.on_cpu && counts_hidden_fragments(request.sources);
    begin(request);
    if (request.wanted.trace) result.trace = trace_quads(request, stop);
    if (request.wanted.vertices) result.vertices = trace_vertices(request);
    draw_uninstrumented(request, result, stop);
    return result;
}

// Detects older software drivers, which count rasterised fragments instead of shaded ones. With forced early
// tests, no driver may shade the second of these two layers.
bool DrawRunner::counts_hidden_fragments(const Sources& sources) {
    constexpr Extent size{16, 16};
    const DrawRequest layers{
        .mesh = share({{{{-1, -1, 0}}, {{-1, 3, 0}}, {{3, -1, 0}}}, {{0, 1, 2}, {0, 1, 2}}}),
        .size = size,
        .state = {.force_early = true},
        .sources = sources};
    begin(layers);
    return count(uninstrumented_program(layers), {.size = size}).invocations.value >= 2 * size.area();
}

std::string DrawRunner::why_too_long(const DrawRequest& request, const DrawProgram& program,
                                     std::string_view what) {
    std::optional<DrawRequest> miniature;
    const bool traces_fragments = program.purpose == DrawPurpose::trace && !abilities().no_warps.empty();
    const double milliseconds = predict_milliseconds(
        request.size, safe_pixels(request, traces_fragments), stopwatch(), [&](Extent size) {
            begin(miniature.emplace(miniature_of(request, size)));
            count(program, {.size = size});
        });
    if (miniature) begin(request);
    if (milliseconds <= longest_submission_ms) return {};
    return too_long_text(what, info(), milliseconds) +
           " Choose a smaller size, a lighter scene or less shader work.";
}

std::optional<DrawRunner::TraceCounters> DrawRunner::run_whole(const DrawProgram& program, const Area& area,
                                                               size_t record_bytes) {
    const uint64_t most_bytes = std::min(limits.buffer_bytes, abilities().largest_buffer);
    kept_.reset();
    while (true) {
        buffer_bytes_ = std::min(buffer_bytes_, most_bytes);
        const TraceCounters counters =
            run_traced(program, area, buffer_bytes_, static_cast<uint32_t>(buffer_bytes_ / record_bytes));
        const uint64_t needed = uint64_t{counters.records} * record_bytes;
        if (needed <= buffer_bytes_) return counters;
        if (needed > most_bytes) return std::nullopt;
        buffer_bytes_ = 2 * (needed - needed / 4);
    }
}

Warps DrawRunner::warps_of(const TraceCounters& counters) const {
    return {counters.warps, abilities().warp_size, info().sm_count > 0, abilities().no_warps};
}

UninitVector<QuadRecord> DrawRunner::read_quads(TraceCounters& counters) {
    UninitVector<QuadRecord> quads(counters.records);
    read_records(std::as_writable_bytes(std::span(quads)));
    return quads;
}

std::optional<Trace> DrawRunner::summarized(const DrawRequest& request, const TraceCounters& counters) {
    // The depth test of masked triangles is finished on the CPU, from every record.
    if (!request.wanted.summary || has_material(*request.mesh, AlphaMode::mask)) return std::nullopt;
    std::optional<TraceSummary> summary = summarize_records(counters, request.size);
    if (!summary) return std::nullopt;
    Trace trace{.size = request.size,
                .warps = warps_of(counters),
                .summary = TraceSummary{summary->warp_width, summary->quads_by_live_lanes}};
    trace.warps.width = summary->warp_width;
    kept_ = {key_of_trace(request), counters, trace};
    if (request.wanted.excerpt) return excerpt(request);
    trace.summary = std::move(summary);
    return trace;
}

std::optional<Trace> DrawRunner::excerpt(const DrawRequest& request) {
    if (!request.wanted.excerpt || !kept_ || kept_->key != key_of_trace(request)) return std::nullopt;
    std::optional<UninitVector<QuadRecord>> quads = select_warps(kept_->counters, *request.wanted.excerpt);
    if (!quads) return std::nullopt;
    Trace trace = kept_->totals;
    trace.quads = std::move(*quads);
    sort_by_thread(trace.quads);
    return trace;
}

OrReason<Trace> DrawRunner::trace_quads(const DrawRequest& request, const std::stop_token& stop) {
    if (std::optional<Trace> part = excerpt(request)) return {std::move(part)};
    DrawProgram program{"scene.vert", "trace.frag",      request.state, material_defines(request.material),
                        false,        DrawPurpose::trace};
    Trace trace{.size = request.size, .has_clock = request.wanted.clock && abilities().has_clock};
    if (trace.has_clock) program.defines["CLOCKED"] = "1";
    if (std::string reason = why_too_long(request, program, "Tracing this draw"); !reason.empty())
        return {.reason = std::move(reason)};
    TraceCounters total;
    for (std::vector<Area> bands{{.size = trace.size}}; !bands.empty();) {
        if (stop.stop_requested()) throw Cancelled();
        const Area band = bands.back();
        bands.pop_back();
        std::optional<TraceCounters> counters = run_whole(program, band, abilities().record_bytes);
        if (!counters) {
            if (band.size.height <= 2)
                return {.reason = "One row of quads is more than this device can trace."};
            const auto [upper, lower] = halves(band);
            bands.insert(bands.end(), {lower, upper});
            continue;
        }
        if (band.size == trace.size) {
            if (std::optional<Trace> reduced = summarized(request, *counters)) return {std::move(reduced)};
        }
        UninitVector<QuadRecord> quads = read_quads(*counters);
        if (trace.quads.size() + quads.size() > limits.budget_quads)
            return {.reason = trace_refusal(limits.budget_quads)};
        if (trace.quads.empty()) {
            trace.quads = std::move(quads);
        } else {
            for (QuadRecord& quad : quads) quad.first.warp += total.warps;
            trace.quads.insert(trace.quads.end(), quads.begin(), quads.end());
        }
        total.warps += counters->warps;
    }
    trace.warps = warps_of(total);
    sort_by_thread(trace.quads);
    find_warp_widths(trace, abilities().reported_width);
    drop_hidden_in_slices(request, trace);
    return {std::move(trace)};
}

OrReason<VertexTrace> DrawRunner::trace_vertices(const DrawRequest& request) {
    if (!abilities().no_vertex_trace.empty()) return {.reason = abilities().no_vertex_trace};
    const DrawProgram program{.vertex_shader = "trace_vertices.vert",
                              .fragment_shader = "trace_vertices.frag",
                              .state = {.cull_back = request.state.cull_back,
                                        .depth_test = false,
                                        .depth_write = false,
                                        .spares_double_sided = request.state.spares_double_sided},
                              .purpose = DrawPurpose::vertex_trace};
    if (std::string reason = why_too_long(request, program, "Tracing these vertices"); !reason.empty())
        return {.reason = std::move(reason)};
    const std::optional<TraceCounters> counters =
        run_whole(program, {.size = request.size}, sizeof(VertexRecord));
    if (!counters) return {.reason = "This scene has more vertices than this device can trace."};
    VertexTrace trace{warps_of(*counters), std::vector<VertexRecord>(counters->records),
                      read_record_of_triangle()};
    read_records(std::as_writable_bytes(std::span(trace.records)));
    find_warp_widths(trace, abilities().reported_width);
    // The scissor does not affect vertex shading, so drawing one quad is enough.
    const Area one_quad{.size = {std::min(request.size.width, 2), std::min(request.size.height, 2)}};
    trace.untraced_runs = count(uninstrumented_program(request), one_quad).vertex_invocations;
    return {std::move(trace)};
}

void DrawRunner::draw_uninstrumented(const DrawRequest& request, DrawResult& result,
                                     const std::stop_token& stop) {
    const bool wants_image = request.wanted.image || (request.wanted.trace && !result.trace);
    if (!wants_image && !request.wanted.cost && !request.wanted.tiles) return;
    const DrawProgram program = uninstrumented_program(request);
    if (const std::string reason = why_too_long(request, program, "This draw"); !reason.empty())
        throw InputError("{}", reason);
    Cost cost;
    const double counted_ms =
        measured(stopwatch(), request.size, [&] { cost = count(program, {.size = request.size}); });
    if (miscounts_ == true)
        cost.invocations = {.reason =
                                "This driver counts hidden fragments as shaded, even where they are not. A "
                                "newer Mesa counts them properly."};
    if (wants_image) result.image = read_image();
    if (request.wanted.tiles && cost.invocations) {
        // Repeat the whole draw once per tile, with the scissor set to that tile.
        const Extent tile = *request.wanted.tiles;
        result.tiles = Grid<uint32_t>(grid_for(request.size, tile));
        for (size_t i = 0; i < result.tiles.values.size(); ++i) {
            if (stop.stop_requested()) throw Cancelled();
            const Pixel corner{result.tiles.pixel(i).x * tile.width, result.tiles.pixel(i).y * tile.height};
            const Extent inside{std::min(tile.width, request.size.width - corner.x),
                                std::min(tile.height, request.size.height - corner.y)};
            result.tiles.values[i] = *count(program, {corner, inside}).invocations;
        }
    }
    if (!request.wanted.cost) return;
    // The counted draw above served as the warm-up.
    cost.milliseconds = time_in_submissions(timed_draws(result.device), counted_ms, [&](int draws) {
        if (stop.stop_requested()) throw Cancelled();
        return time(program, draws);
    });
    result.cost = std::move(cost);
}

}  // namespace wg
