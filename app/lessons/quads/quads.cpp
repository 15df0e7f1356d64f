// Why does a pixel cost four lanes?
#include "analysis/overdraw.h"
#include "analysis/summary.h"
#include "analysis/wireframe.h"
#include "core/text.h"
#include "lessons/lesson.h"
#include "lessons/shared/analogy_kernels.h"
#include "lessons/shared/draw_cost.h"
#include "lessons/shared/heatmap.h"
#include "lessons/shared/kernel_panel.h"
#include "lessons/shared/material_notes.h"
#include "lessons/shared/quad_inspector.h"
#include "lessons/shared/trace_notes.h"
#include "lessons/shared/warp_inspector.h"
#include "model/chips.h"
#include "view/palette.h"

namespace wg {
namespace {

enum class Show { quads, fragments, helpers, triangle_size, mip };

struct QuadsSettings : DrawSettings, WorkSettings, PanelSettings {
    Show view = Show::quads;
    int range = 0;
    int threads = 0;
};

constexpr int usual_steps = 64;
constexpr std::array charted_sizes{1, 2, 4, 8, 16, 32, 64};

const SettingsTable<QuadsSettings>& table() {
    static const auto built = [] {
        using S = QuadsSettings;
        SettingsTable<S> t;
        t.add(&S::view,
              setting_types::choice<Show>({{"quads", "Quad overdraw"},
                                           {"fragments", "Overdraw"},
                                           {"helpers", "Helpers"},
                                           {"triangle_size", "Triangle size"},
                                           {"mip", "Mip level"}}),
              {"view", "Show", "What the heatmap counts at each pixel.", Placement::main});
        t.include(draw_settings_table(
            {"knot", "triangle", "grid", "slivers", "disc", "receding", "particles", "floor", "screen"}));
        t.add(&S::range, top_of_scale_setting(),
              {"range", "Top of scale",
               "The count that the heatmap shows as yellow. Auto (0) covers nearly all pixels, and max "
               "covers all.",
               Placement::main});
        t.include(work_settings_table());
        t.add(&S::threads, setting_types::integer_or_automatic(32),
              {"threads", "Threads per block",
               "The kernel's block size. 0 uses the average number of live lanes per warp in this draw.",
               Placement::panel});
        t.include(panel_settings_table());
        return t;
    }();
    return built;
}

DrawRequest cost_request(const QuadsSettings& s, const Work& work) {
    DrawRequest request = draw_request("quads.cost", s);
    request.workload.settings.merge(table().select(s, {"work"}));
    request.material.steps = work.steps;
    request.wanted.cost = true;
    return request;
}

void add_metrics(View& view, const DrawResult& result, const LaneCounts& lanes, size_t triangles) {
    const Warps& warps = result.trace->warps;
    const Provenance& source = result.device.provenance;
    const auto count = [&](const char* name, double value, const char* label) {
        view.metrics.push_back(count_metric(name, value, label, source));
    };
    const double quads = static_cast<double>(lanes.shading + lanes.helpers) / quad_lanes;
    count("triangles", triangles, "triangles submitted");
    count("fragments", lanes.shading, "fragments shaded");
    count("quads", quads, "quads shaded");
    count("helper_lanes", lanes.helpers, "helper lanes");
    if (warps.are_known()) {
        count("empty_lanes", lanes.empty, "empty lanes");
        count("warps", warps.count, "warps launched");
    } else {
        for (const char* name : {"empty_lanes", "warps"})
            view.unavailable.push_back({name, "", warps.why_unknown});
    }
    if (quads > 0)
        view.metrics.push_back(share_metric("quad_efficiency", lanes.shading / (quad_lanes * quads),
                                            "of quad lanes shade a pixel", source));
}

Heat heat_of(const QuadsSettings& s, const DrawRequest& request, const PixelMap& map, const Trace& trace) {
    const auto high = static_cast<float>(s.range);
    switch (s.view) {
        case Show::quads: return {"Quads on a pixel", lanes_as_heat(trace, Lanes::all, Lanes::all), 1, high};
        case Show::fragments:
            return {"Fragments on a pixel", lanes_as_heat(trace, Lanes::shading, Lanes::shading), 1, high};
        case Show::helpers:
            return {"Helpers on a pixel", lanes_as_heat(trace, Lanes::helpers, Lanes::all), 0, high};
        case Show::mip:
            return {"Mip level", per_pixel(map, [](const PixelOwner& owner) { return owner.detail(); }), 0,
                    s.range > 0 ? high : 8};
        case Show::triangle_size: break;
    }
    const std::vector<float> areas = triangle_areas(request);
    return {"Triangle's area, in pixels",
            per_pixel(map,
                      [&](const PixelOwner& owner) {
                          return owner.triangle < areas.size() ? areas[owner.triangle] : NAN;
                      }),
            0, high};
}

struct Part {
    std::string label;
    uint64_t count;
    Color color;
};

// Adds a stacked bar, with a legend above it.
void add_split(Diagram& diagram, const std::string& title, const std::vector<Part>& parts,
               size_t keys_per_row) {
    constexpr float title_width = 54;
    constexpr float row_height = 20;
    const float width = diagram.size.x - title_width;
    const float top = diagram.size.y;
    const size_t columns = std::min(parts.size(), keys_per_row);
    const size_t rows = (parts.size() + columns - 1) / columns;
    const float bar_top = top + row_height * rows + 1;
    double total = 0;
    for (const Part& part : parts) total += static_cast<double>(part.count);
    diagram.add_text({0, top, title_width, 34}, title, Ink::text, Align::left, 18);
    float left = title_width;
    for (size_t i = 0; i < parts.size() && total > 0; ++i) {
        const size_t row = i / columns;
        const Point key{title_width + width * (i % columns) / columns, top + row_height * row};
        diagram.add({.box = {key.x, key.y + 4, 12, 12}, .fill = parts[i].color, .rounding = 2});
        diagram.add_text({key.x + 17, key.y, width / columns - 19, row_height},
                         with_commas(static_cast<int64_t>(parts[i].count)) + " " + parts[i].label);
        const auto share = static_cast<float>(width * parts[i].count / total);
        diagram.add({.box = {left, bar_top, share, 12}, .fill = parts[i].color});
        left += share;
    }
    diagram.size.y = bar_top + 16;
}

Diagram lane_splits(const Trace& trace, const LaneCounts& counts) {
    std::vector<Part> lanes{{"live", counts.shading, clear_color(2)},
                            {"helpers", counts.helpers, clear_color(0)}};
    if (trace.warps.are_known()) lanes.push_back({"empty", counts.empty, rgb(0x7C8798)});
    std::vector<Part> quads;
    for (int live = quad_lanes; live >= 1; --live) {
        quads.push_back({fmt::format("with {} live", live), counts.quads_by_live_lanes[live - 1],
                         ramp_color(1 - (live - 1) / 3.5F)});
    }
    const auto laid_out = [&](float width, size_t keys_per_row) {
        Diagram diagram{.id = "splits", .size = {width, 0}, .may_shrink = false};
        add_split(diagram, "Lanes", lanes, keys_per_row);
        add_split(diagram, "Quads", quads, keys_per_row);
        return diagram;
    };
    return with_compact(laid_out(620, quads.size()), laid_out(380, 2));
}

// Plots quad efficiency and time against triangle size, for the same covered area.
void add_size_charts(View& view, const QuadsSettings& s, const Work& work, Gpu& gpu) {
    Plot efficiency{"efficiency",
                    "Triangle size, in pixels",
                    "% of quad lanes that shade (modelled)",
                    {charted_sizes.begin(), charted_sizes.end()},
                    {Series{"", Ink::good}}};
    Plot time{"time", efficiency.x_label, "ms", efficiency.x_ticks, {Series()}};
    QuadsSettings other = s;
    for (const int size : charted_sizes) {
        if (s.size.area() > size_t{1'000'000} * size * size) continue;
        other.triangle_size = size;
        const DrawRequest request = cost_request(other, work);
        const DrawAnswer timed = gpu.draw(request, {DrawSource::best, When::later});
        const DrawAnswer counted = gpu.draw(request, {DrawSource::model, When::later});
        if (!counted.results.empty()) {
            const Shaded& shaded = counted.results.front()->bounds->ideal;
            efficiency.series[0].points.push_back(
                {static_cast<float>(size), 100.0F * shaded.fragments / (quad_lanes * shaded.quads)});
            if (size == s.triangle_size) efficiency.marker = efficiency.series[0].points.back();
        }
        if (!time_of(timed)) continue;
        time.y_detail = timed.results.front()->device.provenance.label(true);
        time.series[0].points.push_back({static_cast<float>(size), static_cast<float>(*time_of(timed))});
        if (size == s.triangle_size) time.marker = time.series[0].points.back();
    }
    view.side.emplace_back(std::move(efficiency));
    if (!time.series[0].points.empty()) view.side.emplace_back(std::move(time));
}

// A summary has counts, but not the triangle or the mip level at each pixel.
bool summary_will_do(const QuadsSettings& s) {
    return s.view != Show::triangle_size && s.view != Show::mip && !s.wireframe && s.scene != "triangle";
}

// Adds the heatmap, and returns the pixel to inspect.
std::optional<Pixel> add_picture(View& view, const QuadsSettings& s, const DrawRequest& request,
                                 const DrawResult& result) {
    const Trace& trace = *result.trace;
    const PixelMap map = trace.summary ? PixelMap() : map_fragments(trace);
    Heat heat = heat_of(s, request, map, trace);
    if (trace.summary) heat.light = light_of(*trace.summary);
    add_heatmap(view, s, request, map, std::move(heat), result.device.provenance);
    if (!s.pick)
        return trace.summary ? pixel_worth_showing(*trace.summary, s.focus, s.zoom) : picked(s, map, trace);
    return s.pick->x < trace.size.width && s.pick->y < trace.size.height ? s.pick : std::nullopt;
}

// Returns a result whose trace has the warps that ran on the pixel.
DrawResultPtr with_warps_at(std::optional<Pixel> at, DrawResultPtr shown, DrawRequest request, Gpu& gpu) {
    if (!at || !shown->trace->summary) return shown;
    request.wanted.excerpt = at;
    const DrawAnswer answer = gpu.draw(request, {DrawSource::best});
    return !answer.results.empty() && answer.results.front()->trace ? answer.results.front() : shown;
}

View main_view(const QuadsSettings& s, Gpu& gpu) {
    DrawRequest request = draw_request(s.view == Show::mip ? "quads.mip" : "quads.trace", s);
    request.material.mipmapped = s.view == Show::mip;
    request.wanted.trace = true;
    request.wanted.summary = request.is_heavy() && summary_will_do(s);
    const DrawAnswer answer = gpu.draw(request, {DrawSource::every_best_first});
    const Work work(s, usual_steps, gpu);
    View view{.cards = {"fragments", "quads", "quad_efficiency"},
              .shader = shader_of(request, answer, "trace.frag", "trace.hlsl")};
    add_draw_time(view, gpu.draw(cost_request(s, work),
                                 {DrawSource::best, request.is_heavy() ? When::later : When::now}));
    const DrawResultPtr shown = first_with_trace(answer, view);
    if (!shown) return view;
    const Trace& trace = *shown->trace;
    const LaneCounts lanes = count_lanes(trace);
    for (const DrawResultPtr& result : answer.results) {
        if (result->trace)
            add_metrics(view, *result, result == shown ? lanes : count_lanes(*result->trace),
                        request.mesh->triangles.size());
    }

    view.provenance = shown->device.provenance;
    const std::optional<Pixel> at = add_picture(view, s, request, *shown);
    const DrawResultPtr inspected = with_warps_at(at, shown, request, gpu);
    const bool has_charts = s.scene == "grid";
    view.side = quad_inspector(
        *inspected->trace, at, *find_block<Picture>(view.body),
        {.explains_colors = !has_charts, .has_blending = has_material(*request.mesh, AlphaMode::blend)});
    if (has_charts) {
        add_size_charts(view, s, work, gpu);
    } else if (const PixelOwner owner = at ? owner_of_pixel(*inspected->trace, *at) : PixelOwner();
               trace.warps.are_known() && owner.state == PixelOwner::State::shaded) {
        view.side.emplace_back(Gap());
        std::ranges::move(warp_inspector(inspect_warp(*inspected->trace, owner.thread), Stage::fragment),
                          std::back_inserter(view.side));
    }
    view.body.emplace_back(lane_splits(trace, lanes));
    if (s.view == Show::mip)
        view.body.emplace_back(
            Text{"Each lane chooses its mip level by comparing its texture coordinate with its neighbours' "
                 "in the quad. At a triangle's edge, those neighbours are helper lanes."});
    add_note(view, work.remark, Ink::muted);
    note_warp_widths(view, trace.warps, *view.provenance);
    note_materials(view, request);
    return view;
}

// Returns the mean number of shading lanes per warp. It uses the model, so no graphics device is needed.
int shading_lanes(const QuadsSettings& s, Gpu& gpu) {
    DrawRequest request = draw_request("", s);
    request.wanted.trace = true;
    const DrawResultPtr result = gpu.draw(request, {DrawSource::default_model}).results.at(0);
    if (!result->trace || result->trace->warps.count == 0) return chips().front().warp_size;
    return std::max(1, static_cast<int>(std::lround(static_cast<double>(result->bounds->ideal.fragments) /
                                                    result->trace->warps.count)));
}

View panel_view(const QuadsSettings& s, Gpu& gpu) {
    const auto request_for = [&](int threads) {
        KernelRequest kernel = partial_kernel(threads, compute_info(gpu));
        kernel.workload = {"quads.partial", {{"threads", std::to_string(threads)}}};
        return kernel;
    };
    const int threads = s.threads > 0 ? s.threads : shading_lanes(s, gpu);
    const KernelRequest for_model = partial_kernel(threads, model_compute_info());
    if (s.tab == Tab::step) return stepping_panel(gpu, for_model, s);
    View view{fmt::format("An analogy in {}", api_name(language_of(gpu)))};
    std::string analogy = "A kernel has no helper lanes, but its warps can have unused lanes.";
    if (s.threads == 0) {
        view.notes.push_back(fmt::format(
            "About {} of this draw's 32 lanes are live (modelled), so here a block has that many threads.",
            threads));
        analogy += " " + view.notes.back();
    }
    view.body.emplace_back(Text{analogy});
    const KernelRequest request = request_for(threads);
    add_variant_comparison(view, gpu, request, count_of(threads, "thread") + " per block", request_for(32),
                           "32 threads per block");
    view.body.emplace_back(kernel_listing(gpu, for_model, s.tab));
    return view;
}

}  // namespace

Lesson quads_lesson() {
    return {
        .name = "quads",
        .menu_label = "Quad overdraw",
        .question = "Why do small triangles cost so much?",
        .summary =
            "Pixels are shaded in quads of 2×2. If a triangle covers one pixel of a quad, all four run the "
            "shader.",
        .defaults = table().defaults(),
        .presets = {{"three_pixels",
                     "three pixels",
                     {{"scene", "triangle"},
                      {"size", "8x8"},
                      {"corners", "0.40625,0.40625,0.625,0.40625,0.40625,0.625"},
                      {"view", "helpers"},
                      {"range", "1"}}},
                    {"shrinking",
                     "smaller",
                     {{"scene", "grid"}, {"triangle_size", "8"}, {"size", "320x240"}}},
                    {"slivers", "slivers", {{"scene", "slivers"}, {"size", "320x240"}}},
                    {"fan", "a fan", {{"scene", "disc"}, {"size", "320x240"}, {"range", "5"}}},
                    {"receding", "far away", {{"scene", "receding"}, {"cull", "back"}, {"range", "9"}}},
                    {"particles", "particles", {{"scene", "particles"}, {"size", "320x240"}}},
                    {"mip", "why helpers", {{"scene", "floor"}, {"size", "320x240"}, {"view", "mip"}}}},
        .main_view = with_settings(table(), main_view),
        .panel_view = with_settings(table(), panel_view),
        .recorded_main = {{},
                          {{"scene", "disc"}, {"size", "320x240"}, {"triangulation", "balanced"}},
                          {{"scene", "receding"}, {"cull", "back"}, {"lod", "on"}},
                          {{"scene", "grid"}, {"size", "320x240"}, {"triangle_size", "2"}},
                          {{"scene", "grid"}, {"size", "320x240"}, {"triangle_size", "32"}}},
        .recorded_panel =
            [] {
                std::vector<Assignments> all(32, {{"tab", "sass"}});
                for (size_t i = 0; i < all.size(); ++i) all[i]["threads"] = std::to_string(i + 1);
                return all;
            }(),
    };
}

}  // namespace wg
