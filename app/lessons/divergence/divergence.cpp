// What does a branch cost when the lanes of a warp disagree?
#include "analysis/divergence.h"

#include "core/text.h"
#include "lessons/divergence/lane_timeline.h"
#include "lessons/lesson.h"
#include "lessons/shared/analogy_kernels.h"
#include "lessons/shared/draw_cost.h"
#include "lessons/shared/heatmap.h"
#include "lessons/shared/id_picture.h"
#include "lessons/shared/kernel_panel.h"
#include "lessons/shared/material_notes.h"
#include "lessons/shared/trace_notes.h"
#include "lessons/shared/warp_inspector.h"
#include "model/raster/materials.h"
#include "requests/wire/encoding.h"
#include "view/heat.h"
#include "view/palette.h"

namespace wg {
namespace {

// In the order of cuda/divergence/patterns.h.
enum class Pattern { stripes_x, stripes_y, checker, noise, loop, mandelbrot };
enum class Show { path, efficiency, clock, sweep };

struct DivergenceSettings : DrawSettings, WorkSettings, PanelSettings {
    DivergenceSettings() {
        scene = "screen";
        // Close enough to see stripes of a pixel or two, and away from the diagonal, whose warps have odd
        // shapes.
        zoom = 8;
        focus = {0.375F, 0.375F};
    }

    Show view = Show::path;
    Pattern pattern = Pattern::stripes_x;
    int cell = 2;
    bool align = false;
    bool sort = false;
    bool branchless = false;
    float step = 0;
    Extent block{16, 16};
};

constexpr int usual_steps = 512;
constexpr std::array swept_cells{1, 2, 4, 8, 16, 32};
// A cell that is a multiple of this holds whole warps, if a warp is at most 8 pixels on each side.
constexpr Extent pixel_warp_grain{8, 8};

const SettingsTable<DivergenceSettings>& table() {
    static const auto built = [] {
        using S = DivergenceSettings;
        SettingsTable<S> t;
        t.add(&S::view,
              setting_types::choice<Show>(
                  {{"path", "Path"}, {"efficiency", "Efficiency"}, {"clock", "Clock"}, {"sweep", "Sweep"}}),
              {"view", "Show",
               "The path that each pixel took, its warp's lane efficiency or clock ticks, or time against "
               "cell size.",
               Placement::main});
        t.add(&S::pattern,
              setting_types::choice<Pattern>({{"stripes_x", "Columns"},
                                              {"stripes_y", "Rows"},
                                              {"checker", "Checker"},
                                              {"noise", "Noise"},
                                              {"loop", "Loop"},
                                              {"mandelbrot", "Mandelbrot"}}),
              {"pattern", "Pattern",
               "The first four choose between the two paths of a branch. The last two run a loop for up to "
               "32 iterations.",
               Placement::main});
        t.add(
            &S::cell, setting_types::integer(1, 64, true),
            {"cell", "Cell", "The width in pixels of one stripe or square of the pattern.", Placement::main});
        t.add(&S::align, setting_types::toggle(),
              {"align", "Align", "Round the cells up to whole warps. This changes the image.",
               Placement::main});
        t.add(&S::sort, setting_types::toggle(),
              {"sort", "Sort", "Do the same work in sorted order. The sorting itself is not timed.",
               Placement::main});
        t.add(&S::branchless, setting_types::toggle(),
              {"branchless", "Branchless",
               "Select the operands instead of branching. A loop must then run all its iterations in every "
               "lane.",
               Placement::main});
        t.include(draw_settings_table({"screen", "knot", "grid", "city"}));
        for (const char* key : {"scene", "detail", "triangle_size", "wireframe"})
            t.place(key, Placement::more);
        t.include(work_settings_table());
        t.add(&S::block, setting_types::extent({{32, 1}, {16, 16}, {8, 8}, {4, 32}}),
              {"block", "Block", "The shape of a block of the kernel's threads.", Placement::panel});
        t.include(panel_settings_table());
        t.add(&S::step, setting_types::steps(most_loop_iterations + 2, 0.3F),
              {"step", "Time", "How many of the inspected warp's steps are shown; 0 shows them all.",
               Placement::main});
        return t;
    }();
    return built;
}

ControlFlow control_of(const DivergenceSettings& s) {
    return {static_cast<int>(s.pattern) >= first_loop_pattern, s.branchless, most_loop_iterations};
}

Branching branching_of(const DivergenceSettings& s, Extent grain) {
    const Extent grains = grid_for({s.cell, s.cell}, grain);
    const Extent cell =
        s.align ? Extent{grains.width * grain.width, grains.height * grain.height} : Extent{s.cell, s.cell};
    return {static_cast<int>(s.pattern), cell, s.sort, s.branchless};
}

DrawRequest request_of(const std::string& name, const DivergenceSettings& s, const Work& work) {
    DrawRequest request = draw_request(name, s);
    request.workload.settings.merge(
        table().select(s, {"pattern", "cell", "align", "sort", "branchless", "work"}));
    request.material = {.steps = work.steps,
                        .branching = with_ends(branching_of(s, pixel_warp_grain), s.size)};
    return request;
}

DrawRequest timing_request(const DivergenceSettings& s, const Work& work) {
    DrawRequest request = request_of("divergence.cost", s, work);
    request.wanted.cost = true;
    return request;
}

// Times the draw, and a baseline with the same work but no divergence. Returns true if the draw has a time.
bool add_times(View& view, const DivergenceSettings& s, const Work& work, Gpu& gpu) {
    // A loop's baseline is sorted, because aligning would change its iteration counts.
    DivergenceSettings uniform = s;
    uniform.sort = control_of(s).is_loop;
    uniform.align = !uniform.sort || s.align;
    uniform.branchless = false;
    const DrawRequest request = timing_request(s, work);
    const DrawRequest baseline_request = timing_request(uniform, work);
    const bool is_baseline = request.workload == baseline_request.workload;
    // The sweep cannot defer this draw: it must know now whether there are times to chart.
    const bool can_wait = request.is_heavy() && s.view != Show::sweep;
    const DrawOptions options{DrawSource::best, can_wait ? When::later : When::now, cache_key(request)};
    const DrawAnswer cost = gpu.draw(request, options);
    add_draw_time(view, cost);
    if (!time_of(cost)) return false;
    const char* baseline_name = uniform.sort ? "sorted" : "aligned";
    const Provenance& source = cost.results[0]->device.provenance;
    if (is_baseline) {
        view.metrics.push_back(baseline_metric("speedup", baseline_name, source));
    } else if (const DrawAnswer baseline = gpu.draw(baseline_request, options); time_of(baseline)) {
        view.metrics.push_back(speedup_metric("speedup", *cost.results[0]->cost->milliseconds,
                                              *baseline.results[0]->cost->milliseconds, baseline_name,
                                              source));
    } else {
        view.unavailable.push_back({"speedup", fmt::format("against {}", baseline_name),
                                    baseline.results.empty()
                                        ? baseline.miss.reason
                                        : baseline.results[0]->cost->milliseconds.reason});
    }
    view.cards.emplace_back("speedup");
    return true;
}

double divergent_share(const std::vector<WarpFlow>& flows) {
    return static_cast<double>(std::ranges::count(flows, true, &WarpFlow::diverges)) /
           std::max<size_t>(flows.size(), 1);
}

// Names the lane groups that the trace identifies: warps, or on Direct3D 12 only quads.
const char* group_of(const Trace& trace) {
    return trace.warps.are_known() ? "warp" : "quad";
}

void add_metrics(View& view, const Trace& trace, const std::vector<WarpFlow>& flows,
                 const Provenance& source) {
    double useful = 0;
    double issued = 0;
    for (const WarpFlow& flow : flows) {
        useful += flow.useful;
        issued += flow.issued;
    }
    const std::string groups = group_of(trace) + std::string("s");
    const std::string prefix = trace.warps.are_known() ? "" : "quad_";
    view.metrics.push_back(count_metric(groups, flows.size(), groups + " launched", source));
    view.metrics.push_back(count_metric("divergent_" + groups,
                                        std::ranges::count(flows, true, &WarpFlow::diverges),
                                        groups + " diverge", source));
    view.metrics.back().is_repeatable = trace.warps.are_known();
    if (!trace.warps.are_known()) {
        for (const char* name : {"warps", "divergent_warps", "divergent_share", "lane_efficiency"})
            view.unavailable.push_back({name, "", trace.warps.why_unknown});
        for (const std::string name : {"divergent_share", "lane_efficiency"})
            std::ranges::replace(view.cards, name, prefix + name);
    }
    if (flows.empty()) return;
    view.metrics.push_back(share_metric(prefix + "divergent_share", divergent_share(flows),
                                        fmt::format("of {} diverge", groups), source));
    view.metrics.push_back(
        share_metric(prefix + "lane_efficiency", useful / issued,
                     trace.warps.are_known() ? "lane efficiency" : "lane efficiency within quads", source));
    view.metrics.back().add_remark(trace.warps.are_known() ? "with helpers" : "");
    view.metrics.back().is_repeatable = trace.warps.are_known();
}

// Returns the first cell size at which the value has fallen half way, or nothing if it does not clearly fall.
std::optional<int> step_in(const std::vector<Point>& points) {
    if (points.size() < swept_cells.size() || points.front().y <= 1.3F * points.back().y) return std::nullopt;
    const float middle = (points.front().y + points.back().y) / 2;
    return static_cast<int>(
        std::ranges::find_if(points, [&](const Point& point) { return point.y < middle; })->x);
}

// Plots time against cell size. If the device has no timer, plots the share of divergent warps instead.
void add_sweep(View& view, const DivergenceSettings& s, const Work& work, bool has_time, Gpu& gpu) {
    Plot plot{"sweep",
              "Stripe size in pixels, on two triangles with no fix",
              has_time ? "ms" : "% of warps that diverge",
              {swept_cells.begin(), swept_cells.end()},
              {{"Columns", clear_color(0)}, {"Rows", clear_color(1)}}};
    plot.is_large = true;
    plot.y_detail = view.provenance->label();
    // Use the default scene and no fixes: small triangles or a fix would hide the warp's shape.
    DivergenceSettings other;
    other.work = s.work;
    for (const Pattern pattern : {Pattern::stripes_x, Pattern::stripes_y}) {
        for (const int cell : swept_cells) {
            other.pattern = pattern;
            other.cell = cell;
            std::optional<double> value;
            if (has_time) {
                value = time_of(gpu.draw(timing_request(other, work), {DrawSource::best, When::later}));
            } else {
                DrawRequest request = request_of("divergence.trace", other, work);
                request.wanted.trace = true;
                const DrawAnswer answer = gpu.draw(request, {.when = When::later});
                if (!answer.results.empty() && answer.results[0]->trace &&
                    answer.results[0]->trace->warps.are_known())
                    value = 100 * divergent_share(flows_of(*answer.results[0]->trace, control_of(other)));
            }
            if (value)
                plot.series[static_cast<size_t>(pattern)].points.push_back(
                    {static_cast<float>(cell), static_cast<float>(*value)});
        }
    }
    const std::optional<int> width = step_in(plot.series[0].points);
    const std::optional<int> height = step_in(plot.series[1].points);
    view.body.emplace_back(std::move(plot));
    if (!width || !height) {
        view.body.emplace_back(Text{"No clear step in both directions yet."});
        return;
    }
    view.metrics.insert(
        view.metrics.end(),
        {count_metric("step_width", *width, "pixels across at which the cost falls", *view.provenance),
         count_metric("step_height", *height, "pixels down at which the cost falls", *view.provenance)});
    view.body.emplace_back(Text{
        fmt::format(
            "The cost falls once stripes are {} pixels wide or {} tall: that is the shape of a warp on {}.",
            *width, *height, short_device_name(view.provenance->device)),
        Ink::text});
}

void add_picture(View& view, const DivergenceSettings& s, const DrawRequest& request, const Trace& trace,
                 const PixelMap& map, const std::vector<WarpFlow>& flows) {
    const ControlFlow control = control_of(s);
    const auto add = [&](const std::string& title, float high, const char* suffix, const auto& value) {
        add_heatmap(view, s, request, map, {title, per_pixel(map, value), 0, high, suffix}, *view.provenance);
    };
    if (s.view == Show::efficiency) {
        add(trace.warps.are_known() ? "Warp's lane efficiency" : "Quad's lane efficiency", 100, "%",
            [&](const PixelOwner& owner) { return 100 * flows[owner.thread.warp].efficiency(); });
    } else if (s.view == Show::clock && trace.has_clock) {
        add("Warp's clock ticks", 0, "",
            [&](const PixelOwner& owner) { return flows[owner.thread.warp].ticks; });
        view.body.emplace_back(
            Text{"Ticks have no defined unit, and include the time that a warp waits while others run."});
    } else if (control.is_loop) {
        add("Loop iterations", most_loop_iterations, "",
            [](const PixelOwner& owner) { return owner.detail(); });
    } else {
        Image image(map.size, empty_pixel);
        for (size_t i = 0; i < map.values.size(); ++i) {
            const PixelOwner& owner = map.values[i];
            if (owner.state == PixelOwner::State::shaded)
                image.values[i] = under_light(branch_path_color(owner.detail(), control), owner.light());
        }
        Picture picture = scene_picture(s, request, map, std::move(image), *view.provenance);
        picture.shows_input = true;
        view.body = {std::move(picture),
                     Legend{"Path of the branch",
                            {{branch_path_color(0, control), "A"}, {branch_path_color(1, control), "B"}}}};
    }
    if (s.view == Show::clock && !trace.has_clock)
        add_note(view, "This device has no shader clock, so the picture shows each pixel's path instead.");
    if (!trace.warps.are_known())
        add_note(
            view,
            trace.warps.why_unknown + " A warp holds several quads, so it diverges more often than they do.",
            Ink::muted);
}

void add_inspector(View& view, const DivergenceSettings& s, const Trace& trace, const PixelMap& map,
                   const std::vector<WarpFlow>& flows) {
    const std::optional<Pixel> at = s.pick ? s.pick : pixel_worth_showing(map, s.focus, s.zoom, nullptr);
    if (!at || !map.contains(*at) || map[*at].state != PixelOwner::State::shaded) {
        view.side = {Heading{"No warp here", "Click a pixel of the scene."}};
        return;
    }
    const WarpDetail warp = inspect_warp(trace, map[*at].thread);
    const std::span<const QuadRecord> quads = quads_of_warp(trace, warp.id.warp);
    const WarpFlow& flow = flows[warp.id.warp];
    LaneTimeline timeline = lane_timeline(quads, warp.width, control_of(s), s.step);
    if (auto* picture = find_block<Picture>(view.body)) light_up(*picture, warp, map);
    view.timeline_steps = timeline.steps;
    const char* story = flow.diverges             ? "Its lanes diverge, so the grey ones are masked off."
                        : s.branchless            ? "No lane is masked."
                        : trace.warps.are_known() ? "Its lanes agree, so none waits."
                                                  : "Its lanes agree, but may wait for other quads.";
    view.side = {trace.warps.are_known() ? warp_heading(warp, Stage::fragment)
                                         : Heading{"One quad", "The rest of its warp is unknown."},
                 std::move(timeline.diagram),
                 Text{fmt::format("Time runs down. {} Its lane efficiency is {:.0f}%.", story,
                                  100 * flow.efficiency()),
                      Ink::text}};
}

View main_view(const DivergenceSettings& s, Gpu& gpu) {
    const Work work(s, usual_steps, gpu);
    View view{.cards = {"divergent_share", "lane_efficiency"}};
    const bool has_time = add_times(view, s, work, gpu);

    DrawRequest request = request_of("divergence.trace", s, work);
    request.wanted = {.trace = true, .clock = true};
    const DrawAnswer answer = gpu.draw(request);
    view.shader = shader_of(request, answer, "branching.glsl", "material.hlsli");
    const DrawResultPtr shown = first_with_trace(answer, view);
    if (!shown) return view;
    view.provenance = shown->device.provenance;
    const std::vector<WarpFlow> flows = flows_of(*shown->trace, control_of(s));
    add_metrics(view, *shown->trace, flows, *view.provenance);
    for (const DrawResultPtr& other : answer.results) {
        if (other != shown && other->trace)
            add_metrics(view, *other->trace, flows_of(*other->trace, control_of(s)),
                        other->device.provenance);
    }
    const PixelMap map = map_fragments(*shown->trace);
    if (s.view == Show::sweep) {
        add_sweep(view, s, work, has_time, gpu);
    } else {
        add_picture(view, s, request, *shown->trace, map, flows);
    }
    add_note(view, work.remark, Ink::muted);
    note_warp_widths(view, shown->trace->warps, *view.provenance);
    note_materials(view, request);
    add_inspector(view, s, *shown->trace, map, flows);
    return view;
}

View panel_view(const DivergenceSettings& s, Gpu& gpu) {
    const Extent grain{std::min(s.block.width, 32), 32 / std::min(s.block.width, 32)};
    const KernelRequest for_model = branch_kernel(branching_of(s, grain), s.block, model_compute_info());
    if (s.tab == Tab::step) return stepping_panel(gpu, for_model, s);
    KernelRequest request = branch_kernel(branching_of(s, grain), s.block, compute_info(gpu));
    request.workload = {"divergence.branch",
                        table().select(s, {"pattern", "cell", "align", "sort", "branchless", "block"})};
    View view{fmt::format("The same in {}", api_name(language_of(gpu)))};
    if (const KernelAnswer answer = gpu.run(request, {.retime = Retime::continually}); answer.result) {
        const KernelResult& result = *answer.result;
        view.provenance = result.device.provenance;
        Heat heat{"Active lanes", Grid<float>(branch_image_size()), 0, static_cast<float>(result.warp_size)};
        std::ranges::copy(elements_of<int32_t>(result.outputs.at(0)), heat.values.values.begin());
        Picture picture{.id = "panel_picture", .magnifies = false};
        Legend legend = paint_heat(picture, heat);
        view.body = {std::move(picture), std::move(legend)};
        double lanes = 0;
        for (const float active : heat.values.values) lanes += active;
        view.metrics.push_back({"kernel_active_lanes", lanes / heat.values.size.area(), "",
                                fmt::format("{:.1f}", lanes / heat.values.size.area()),
                                "active lanes, on average", *view.provenance});
        if (result.warp_size == 32)
            view.body.emplace_back(
                Text{fmt::format("With this block a warp is {} × {} pixels.", grain.width, grain.height)});
        add_kernel_time(
            view, result,
            fmt::format("cell {}, {}×{}", request.launch().numbers[0], s.block.width, s.block.height));
    } else {
        add_kernel_miss(view, answer.miss);
    }
    view.body.emplace_back(kernel_listing(gpu, for_model, s.tab, {{"SORTED", "0"}, {"BRANCHLESS", "0"}}));
    return view;
}

}  // namespace

Lesson divergence_lesson() {
    const std::pair<std::string, std::vector<std::string>> patterns{
        "pattern", {"stripes_x", "stripes_y", "checker", "noise", "loop", "mandelbrot"}};
    Lesson lesson{
        .name = "divergence",
        .menu_label = "Divergence",
        .question = "When is a branch slow?",
        .summary =
            "If the lanes of a warp take different paths at a branch, the warp runs both paths, one after "
            "the other.",
        .defaults = table().defaults(),
        .presets = {{"wide", "stripes 4 wide", {{"cell", "4"}, {"view", "efficiency"}}},
                    {"sweep", "find the warp's shape", {{"view", "sweep"}}},
                    {"noise", "noise", {{"pattern", "noise"}, {"cell", "6"}, {"view", "efficiency"}}},
                    {"sorted", "sort it", {{"pattern", "noise"}, {"cell", "6"}, {"sort", "on"}}},
                    {"loop", "a loop", {{"pattern", "loop"}, {"cell", "4"}}},
                    {"mandelbrot",
                     "Mandelbrot",
                     {{"pattern", "mandelbrot"}, {"cell", "1"}, {"view", "efficiency"}, {"zoom", "1"}}}},
        .main_view = with_settings(table(), main_view),
        .panel_view = with_settings(table(), panel_view),
        .recorded_main = combinations({patterns}),
        .recorded_panel = combinations({patterns,
                                        {"align", {"off", "on"}},
                                        {"sort", {"off", "on"}},
                                        {"branchless", {"off", "on"}},
                                        {"cell", {"2", "1", "4", "6", "8"}}}),
    };
    append(lesson.recorded_main, {{{"align", "on"}}, {{"sort", "on"}}, {{"branchless", "on"}}});
    append(lesson.recorded_main, combinations({{"cell", {"4", "8"}}}, {{"pattern", "stripes_y"}}));
    append(lesson.recorded_panel, combinations({patterns,
                                                {"block", {"32x1", "16x16", "8x8", "4x32"}},
                                                {"cell", {"1", "2", "4", "8", "16", "32"}}},
                                               {{"tab", "sass"}}));
    return lesson;
}

}  // namespace wg
