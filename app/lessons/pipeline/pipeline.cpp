// What happens to one triangle?
#include "analysis/summary.h"
#include "core/text.h"
#include "lessons/lesson.h"
#include "lessons/pipeline/triangle_path.h"
#include "lessons/shared/chip_diagram.h"
#include "lessons/shared/cuda_lesson.h"
#include "lessons/shared/cuda_requests.h"
#include "lessons/shared/draw_cost.h"
#include "lessons/shared/material_notes.h"
#include "lessons/shared/trace_notes.h"
#include "view/palette.h"

namespace wg {
namespace {

struct PipelineSettings : DrawSettings, PanelSettings {
    PipelineSettings() { tab = Tab::shader; }

    std::optional<int> triangle;
    float step = 0;
};

struct Stop {
    const char* label;
    Unit unit;
    std::vector<std::string> cards;
    const char* words;  // description, with a link to a lesson
};

const std::array<Stop, 10>& stops() {
    static const std::array<Stop, 10> all{{
        {"Draw",
         Unit::front_end,
         {"indices", "triangles"},
         "The driver writes the draw call into a list of commands. The GPU's front end reads it, and the "
         "indices are distributed in batches. [What a call costs](transfer/graph)"},
        {"Fetch",
         Unit::geometry,
         {"vertices", "vertex_bytes"},
         "Vertex fetch reads the data (attributes) of each vertex in a batch, through the L2 cache. [How "
         "memory moves](coalescing)"},
        {"Vertex",
         Unit::sm,
         {"vertices_shaded", "vertex_warps"},
         "An SM runs the vertex shader, with one thread per vertex. A vertex that is in several batches is "
         "shaded in each. [Warps by stage](ids)"},
        {"Cull",
         Unit::geometry,
         {"triangles_outside", "triangles_clipped", "triangles_facing_away", "triangles_between_pixels"},
         "Now that its position is known, a triangle can be cut to fit the view (clipping), or dropped "
         "(culling). [Small triangles](quads/receding)"},
        {"Tiles",
         Unit::crossbar,
         {"triangles_drawn", "tile_visits"},
         "Each tile of the screen belongs to one group of SMs, a GPC. A triangle is sent to every GPC whose "
         "tiles it touches. [Tiles by SM](ids/tiles)"},
        {"Raster",
         Unit::raster,
         {"triangles_drawn", "rasterised"},
         "The rasteriser finds the pixels whose centres are inside the triangle. Each becomes a fragment. "
         "[Overdraw](quads/particles)"},
        {"Early-Z",
         Unit::depth,
         {"rasterised", "rejected", "fragments"},
         "Where the shader allows it, depth is tested before shading, and hidden fragments are dropped. "
         "[Early-Z](earlyz)"},
        {"Quads",
         Unit::raster,
         {"fragments", "quads", "helper_lanes"},
         "Fragments are grouped into quads of 2×2 pixels. Helper lanes fill the gaps, so that a shader can "
         "compare neighbours. [Quads](quads/three_pixels)"},
        {"Pixel",
         Unit::sm,
         {"quads", "warps"},
         "Quads are gathered into warps, and the same SMs now run the fragment shader. [When it "
         "branches](divergence)"},
        {"Merge",
         Unit::colour,
         {"fragments", "overwritten", "pixels"},
         "The output merger puts results back into the order of the draw, then blends or writes them. [The "
         "order of shading](ids)"},
    }};
    return all;
}

const SettingsTable<PipelineSettings>& table() {
    static const auto built = [] {
        using S = PipelineSettings;
        SettingsTable<S> t;
        t.include(draw_settings_table({"knot", "city", "triangle", "grid", "disc", "receding"}));
        t.place("wireframe", Placement::more);
        t.place("detail", Placement::more);
        t.place("cull", Placement::main);
        t.add(&S::triangle, setting_types::or_word("auto", setting_types::integer(0, INT32_MAX)),
              {"triangle", "Triangle", "The number of the triangle to follow while no pixel is picked."});
        t.include(panel_settings_table());
        t.add(&S::step, setting_types::steps(static_cast<int>(PipelineStage::merge), 2),
              {"step", "Step", "The stage of the pipeline that the triangle has reached.", Placement::main});
        return t;
    }();
    return built;
}

// `unhidden` is the same device's draw with no depth test.
void add_counts(View& view, const Mesh& mesh, const DrawResult& result, const DrawResult* unhidden) {
    const auto count = [&](const char* name, double value, const char* label) {
        view.metrics.push_back(count_metric(name, value, label, result.device.provenance));
    };
    const StageSummary summary = summarize(*result.trace);
    const auto fragments = static_cast<double>(summary.working_lanes);
    const auto pixels = static_cast<double>(std::ranges::count(
        map_fragments(*result.trace).values, PixelOwner::State::shaded, &PixelOwner::state));
    count("triangles", mesh.triangles.size(), "triangles submitted");
    count("indices", 3.0 * mesh.triangles.size(), "indices");
    count("vertices", mesh.vertices.size(), "vertices");
    view.metrics.push_back(bytes_metric("vertex_bytes", mesh.vertices.size() * sizeof(Vertex),
                                        "of attributes", result.device.provenance));
    if (result.vertices) {
        count("vertex_warps", result.vertices->warps.count, "vertex warps");
    } else {
        for (const char* name : {"vertices_shaded", "vertex_warps"})
            view.unavailable.push_back({name, "vertex stage", result.vertices.reason});
    }
    if (unhidden != nullptr) {
        count("rasterised", unhidden->cost->samples_passed, "fragments rasterised");
        count("rejected", unhidden->cost->samples_passed - fragments, "rejected early");
    }
    count("fragments", fragments, "fragments shaded");
    count("quads", result.trace->quads.size(), "quads shaded");
    count("helper_lanes", summary.helper_lanes, "helper lanes");
    if (summary.warps.are_known()) {
        count("warps", summary.warps.count, "pixel warps");
    } else {
        view.unavailable.push_back({"warps", "pixel warps", summary.warps.why_unknown});
    }
    const bool has_masks = has_material(mesh, AlphaMode::mask);
    const auto discarded = static_cast<double>(has_masks ? discarded_in(*result.trace) : 0);
    if (has_masks) view.metrics.push_back(discarded_metric(discarded, result.device.provenance));
    count("overwritten", fragments - discarded - pixels,
          has_material(mesh, AlphaMode::blend) ? "are overwritten or blended over" : "are overwritten");
    count("pixels", pixels, "pixels are visible");
}

// Adds the triangle counts from the model, because no API counts them the same way on every GPU.
void add_fates(View& view, const DrawAnswer& modelled) {
    if (modelled.results.empty()) return;
    const TriangleCounts& fates = modelled.results.front()->bounds->triangles;
    for (const auto& [name, value, label] :
         {std::tuple("triangles_outside", fates.outside, "are out of view"),
          {"triangles_clipped", fates.clipped, "are clipped"},
          {"triangles_facing_away", fates.facing_away, "are culled as back faces"},
          {"triangles_between_pixels", fates.between_pixels, "will cover no pixel"},
          {"triangles_drawn", fates.drawn, "triangles cover a pixel"},
          {"tile_visits", fates.tile_visits, "visits to tiles"}})
        view.metrics.push_back(count_metric(name, value, label, modelled.results.front()->device.provenance));
}

uint32_t followed_triangle(const PipelineSettings& s, const DrawRequest& request, const Trace& trace,
                           const PixelMap& map) {
    const Mesh& mesh = *request.mesh;
    if (s.pick && map.contains(*s.pick) && map[*s.pick].state == PixelOwner::State::shaded)
        return map[*s.pick].triangle;
    if (!s.triangle) return triangle_worth_following(request, trace, map);
    if (std::cmp_greater_equal(*s.triangle, mesh.triangles.size()))
        throw InputError("There is no triangle {}. This scene has {}, numbered from 0.", *s.triangle,
                         mesh.triangles.size());
    return *s.triangle;
}

struct PathLayout {
    Point size;
    size_t stops_across;
    Box chip;
    Box close_up;
    const char* key = "";  // under the chip
};

constexpr PathLayout wide_path{{700, 480}, 10, {0, 46, 340, 434}, {350, 89, 348, 348}};
constexpr PathLayout compact_path{
    {440, 724}, 5, {0, 82, 440, 370}, {100, 484, 240, 240}, "Each small box in a GPC is an SM."};

Diagram path_diagram(const PathLayout& layout, const PipelineSettings& s, const TrianglePath& path,
                     const ChipFacts& chip, const PixelMap& map) {
    const auto now = static_cast<size_t>(s.step);
    Diagram diagram{"journey", layout.size};
    const float pitch = (diagram.size.x + 3) / layout.stops_across;
    for (size_t i = 0; i < stops().size(); ++i) {
        const size_t row = i / layout.stops_across;
        diagram.add({.box = {pitch * (i % layout.stops_across), 37.0F * row, pitch - 3, 34},
                     .fill = i == now  ? Ink::accent
                             : i < now ? Ink::faint
                                       : Ink::well,
                     .rounding = 4,
                     .text = stops()[i].label,
                     .text_paint = i == now ? Ink::well : Ink::text,
                     .text_size = 21,
                     .on_click = {{"step", std::to_string(i)}},
                     .tag = static_cast<int>(i)});
    }
    add_chip(diagram, layout.chip, chip,
             {.at_work = stops()[now].unit, .sms = path.sms(static_cast<PipelineStage>(now))});
    diagram.add_text({0, layout.chip.y + layout.chip.height + 2, layout.chip.width, 22}, layout.key);
    add_close_up(diagram, layout.close_up, path, static_cast<PipelineStage>(now), map, s.pick);
    return diagram;
}

Picture locator(const PipelineSettings& s, const DrawRequest& request, const PixelMap& map,
                const TrianglePath& path, const Provenance& source) {
    Image image(map.size, empty_pixel);
    for (size_t i = 0; i < image.values.size(); ++i) {
        if (map.values[i].state == PixelOwner::State::shaded)
            image.values[i] = under_light(rgb(0x8894A6), map.values[i].light());
    }
    for (const Pixel at : path.seen) image[at] = clear_color(0);
    Picture picture = scene_picture(s, request, map, std::move(image), source);
    picture.lit = path.seen;
    return picture;
}

View main_view(const PipelineSettings& s, Gpu& gpu) {
    DrawRequest request = draw_request("pipeline.trace", s);
    DrawRequest counting = request;
    request.wanted = {.trace = true, .vertices = true};
    const DrawAnswer answer = gpu.draw(request);
    const auto stage = static_cast<PipelineStage>(s.step);
    const Stop& stop = stops().at(static_cast<size_t>(stage));
    View view{.cards = stop.cards, .timeline_steps = static_cast<int>(PipelineStage::merge)};
    DrawResultPtr shown = first_with_trace(answer, view);
    if (!shown) return view;

    counting.workload.name = "pipeline.raster";
    counting.state.depth_test = false;
    counting.state.alpha_test = false;
    counting.wanted.cost = true;
    const DrawAnswer unhidden = gpu.draw(counting);
    for (size_t i = 0; i < answer.results.size(); ++i) {
        const DrawResultPtr& result = answer.results[i];
        if (!result->trace) continue;
        add_counts(view, *request.mesh, *result,
                   i < unhidden.results.size() ? unhidden.results[i].get() : nullptr);
        // The diagram needs a device that reports SM IDs.
        if (!shown->trace->warps.has_sm_ids && result->trace->warps.has_sm_ids) shown = result;
    }
    add_fates(view, gpu.draw(counting, {DrawSource::model}));

    view.provenance = shown->device.provenance;

    const PixelMap map = map_fragments(*shown->trace);
    const TrianglePath path(request, *shown, map, followed_triangle(s, request, *shown->trace, map));
    const std::optional<ChipFacts> known = facts_of(shown->device);
    ChipFacts chip = known.value_or(*facts_of({{.device = "RTX 2060"}}));
    if (!known && shown->device.sm_count > 0)
        std::tie(chip.gpcs, chip.sms, chip.l2_kib) = std::tuple(0, shown->device.sm_count, -1);
    view.body = {with_compact(path_diagram(wide_path, s, path, chip, map),
                              path_diagram(compact_path, s, path, chip, map)),
                 Text{.text = path.words(stage), .ink = Ink::text, .is_prose = true}};
    // Reports list every note, but the window shows each only at the steps that it is about.
    const Blocks without_notes = view.body;
    for (const DrawResultPtr& result : answer.results) {
        if (result->trace && result->vertices)
            add_vertices_shaded(view, *result->vertices, result->device.provenance);
    }
    if (stage != PipelineStage::vertex) view.body = without_notes;
    const Blocks without_materials = view.body;
    note_materials(view, request);
    if (stage != PipelineStage::draw && stage != PipelineStage::pixel) view.body = without_materials;
    if (stage == PipelineStage::merge && has_material(*request.mesh, AlphaMode::mask))
        view.cards.insert(view.cards.begin() + 1, "discarded");
    const char* chip_note =
        shown->trace->warps.has_sm_ids ? "The SMs' positions in the diagram are only an illustration."
        : known                        ? "This device does not report which SMs do the work."
                : "This device does not report its SMs, so the diagram shows an RTX 2060.";
    view.notes.emplace_back(chip_note);
    view.side = {with_links(stop.words),
                 Heading{"Triangle " + with_commas(path.triangle), "Click another to follow it."},
                 locator(s, request, map, path, *view.provenance), Text{chip_note}};
    if (stage == PipelineStage::vertex || stage == PipelineStage::pixel) {
        const std::string file = stage == PipelineStage::vertex ? "transform.glsl" : "scene.frag";
        view.shader = {file, request.sources.at(file)};
        view.compiled_shader = {
            "Compiled to SPIR-V, and optimised",
            gpu.spirv_of(request.sources, stage == PipelineStage::vertex ? "scene.vert" : file)};
    }
    return view;
}

KernelRequest transform_kernel(const DeviceInfo& device) {
    const int64_t floats = device.is_model() ? 4096 : 4 << 20;
    return cuda_request(
        "pipeline.transform",
        {.buffers = {words(4096), words(floats), words(floats)},
         .prepare = {random_floats(0, 4096), random_floats(1, floats, 1 << 28)},
         .operation =
             Launch{"transform", {}, blocks(floats / 4 / linear_block.width), linear_block, {0, 1, 2}},
         .check =
             Launch{"transform_check", {}, blocks(floats / linear_block.width), linear_block, {0, 1, 2}}});
}

View panel_view(const PipelineSettings& s, Gpu& gpu) {
    const KernelRequest for_model = transform_kernel(model_compute_info());
    if (s.tab == Tab::step) return stepping_panel(gpu, for_model, s);
    const DeviceInfo device = compute_info(gpu);
    View panel{device.is_model() ? "A thousand vertices in CUDA" : "A million vertices in CUDA"};
    add_answer(panel, run_cuda(gpu, transform_kernel(device)), "");
    panel.body.emplace_back(kernel_listing(gpu, for_model, s.tab));
    return panel;
}

}  // namespace

Lesson pipeline_lesson() {
    return {.name = "pipeline",
            .menu_label = "A triangle's life",
            .question = "What happens to one triangle?",
            .summary =
                "The graphics pipeline: the SMs shade its vertices and its pixels, and fixed hardware does "
                "the rest.",
            .defaults = table().defaults(),
            .presets = {{"vertex_shader", "its vertex shader", {{"step", "2"}}},
                        {"culling", "culling", {{"step", "3"}, {"cull", "back"}}},
                        {"early_z", "Early-Z", {{"step", "6"}}},
                        {"pixel_shader", "its pixel warps", {{"step", "8"}}}},
            .main_view = with_settings(table(), main_view),
            .panel_view = with_settings(table(), panel_view),
            .recorded_main = {{}},
            .recorded_panel = {{{"tab", "sass"}}},
            .needs_cuda = true};
}

}  // namespace wg
