// Which SM, warp and lane did each piece of a frame run on?
#include "analysis/wireframe.h"
#include "core/text.h"
#include "lessons/ids/fullness.h"
#include "lessons/ids/sm_chart.h"
#include "lessons/lesson.h"
#include "lessons/shared/drawing.h"
#include "lessons/shared/id_picture.h"
#include "lessons/shared/kernel_panel.h"
#include "lessons/shared/material_notes.h"
#include "lessons/shared/quad_inspector.h"
#include "lessons/shared/trace_notes.h"
#include "lessons/shared/warp_inspector.h"
#include "requests/ids_kernel.h"

namespace wg {
namespace {

struct IdsSettings : DrawSettings, PanelSettings {
    ColorBy color = ColorBy::sm;
    Stage stage = Stage::fragment;
    float replay = 1;
    std::optional<int> isolate;
    Extent block{16, 16};
};

const SettingsTable<IdsSettings>& table() {
    static const auto built = [] {
        SettingsTable<IdsSettings> t;
        t.add(&IdsSettings::color,
              setting_types::choice<ColorBy>({{"sm", "SM"},
                                              {"warp", "Warp"},
                                              {"slot", "Slot"},
                                              {"lane", "Lane"},
                                              {"helper", "Helpers"},
                                              {"fullness", "Fullness"},
                                              {"order", "Order"}}),
              {"color", "Colour by", "What a pixel's colour shows about the thread that shaded it.",
               Placement::main});
        t.add(&IdsSettings::stage,
              setting_types::choice<Stage>(
                  {{"fragment", "Fragment"}, {"vertex", "Vertex"}, {"compute", "Compute"}}),
              {"stage", "Stage",
               "Show the threads of the fragment shader, the vertex shader, or a compute shader with one "
               "thread per pixel.",
               Placement::main});
        t.include(draw_settings_table({"knot", "screen", "triangle", "grid"}));
        ValueType<float> timeline = setting_types::number(0, 1);
        timeline.type.play_seconds = 8;
        t.add(&IdsSettings::replay, timeline,
              {"replay", "Replay",
               "The fraction of the warps that is shown, in the order in which they were launched.",
               Placement::main});
        t.add(&IdsSettings::isolate, setting_types::or_word("none", setting_types::integer(0, UINT16_MAX)),
              {"isolate", "Isolate", "Shows only this SM's work in colour.", Placement::picture});
        t.add(&IdsSettings::block, setting_types::extent({{8, 8}, {16, 16}, {32, 8}, {4, 32}, {32, 1}}),
              {"block", "Block", "The shape of a block of threads, in the CUDA panel and the compute stage.",
               Placement::panel});
        t.include(panel_settings_table());
        return t;
    }();
    return built;
}

// One device's results for the three stages.
struct ChipStages {
    DrawResultPtr draw;
    DrawResultPtr dispatch;
    std::map<Stage, StageSummary> summaries;

    ChipStages(DrawResultPtr drawn, DrawResultPtr dispatched)
        : draw(std::move(drawn)), dispatch(std::move(dispatched)) {
        if (draw && draw->trace) summaries[Stage::fragment] = summarize(*draw->trace);
        if (draw && draw->trace && draw->vertices) summaries[Stage::vertex] = summarize(*draw->vertices);
        if (dispatch && dispatch->threads) summaries[Stage::compute] = summarize(*dispatch->threads);
    }

    const DeviceInfo& device(Stage stage) const {
        return (stage == Stage::compute ? dispatch : draw)->device;
    }

    std::vector<float> fullness(Stage stage) const {
        if (stage == Stage::compute) return fullness_of(*dispatch->threads);
        return stage == Stage::vertex ? fullness_of(*draw->vertices) : fullness_of(*draw->trace);
    }

    std::string why_absent(Stage stage) const {
        if (stage == Stage::compute) return dispatch->threads.reason;
        return draw->trace ? draw->vertices.reason : draw->trace.reason;
    }
};

std::string no_sm_ids(const DeviceInfo& device) {
    if (device.is_model()) return "Only a real GPU can tell which SM runs a block.";
    if (device.language == Language::hlsl) return "Direct3D 12 has no way to tell a shader its SM.";
    return short_device_name(device.provenance.device) + " does not report SM IDs.";
}

void add_metrics(View& view, const StageSummary& summary, Stage stage, const DeviceInfo& device) {
    const Provenance& source = device.provenance;
    const auto count = [&](const char* name, double value, std::string label) {
        view.metrics.push_back(count_metric(name, value, std::move(label), source));
    };
    if (summary.warps.has_sm_ids) {
        count("sms_seen", summary.warps_per_sm.size(), "SMs seen");
        view.metrics.back().add_remark(fmt::format("of {}", device.sm_count));
    }
    if (stage == Stage::fragment) {
        count("fragments", summary.working_lanes, "fragments shaded");
        count("quads", static_cast<double>(summary.working_lanes + summary.helper_lanes) / quad_lanes,
              "quads shaded");
        count("helper_lanes", summary.helper_lanes, "helper lanes");
    }
    if (!summary.warps.are_known()) return;
    count("warps", summary.warps.count, "warps launched");
    const std::optional<Extent> shape = summary.warp_shape;
    std::vector<int> widths;
    widths.reserve(summary.warps_by_width.size());
    for (const auto& [width, warps] : summary.warps_by_width) widths.push_back(width);
    const std::string detail = widths.size() > 1 ? fmt::format("most often {}", summary.usual_width())
                               : shape ? fmt::format("as {} × {} pixels", shape->width, shape->height)
                                       : "";
    view.metrics.push_back(
        words_metric("warp_size", summary.usual_width(), widths_text(widths), "lanes per warp", source));
    view.metrics.back().add_remark(detail);
    if (shape) {
        count("warp_width", shape->width, "pixels across a full warp");
        count("warp_height", shape->height, "pixels down a full warp");
    }
    if (summary.warps.count > 0) {
        view.metrics.push_back(share_metric(
            "lane_use", static_cast<double>(summary.working_lanes) / summary.warps.lanes(),
            stage == Stage::vertex ? "of lanes have a vertex" : "of lanes have a pixel", source));
    }
}

void list_missing_cards(View& view, const std::string& reason, const std::string& no_warps = "") {
    const std::vector<Unavailable> cards{{"sms_seen", "SMs seen", reason},
                                         {"warps", "warps launched", reason},
                                         {"warp_size", "lanes per warp", reason},
                                         {"lane_use", "of lanes have work", "No warp was launched."}};
    for (const Unavailable& card : cards) {
        view.cards.push_back(card.name);
        if (std::ranges::count(view.metrics, card.name, &Metric::name) > 0) continue;
        view.unavailable.push_back(card);
        if (view.metrics.empty()) view.unavailable.back().reason = reason;
        if (!no_warps.empty() && card.name != "sms_seen") view.unavailable.back().reason = no_warps;
    }
}

uint32_t warps_shown(const IdsSettings& s, const Warps& warps) {
    return static_cast<uint32_t>(std::llround(static_cast<double>(s.replay) * warps.count));
}

PixelMap map_of(const IdsSettings& s, const ChipStages& chip) {
    const uint32_t shown = warps_shown(s, chip.summaries.at(s.stage).warps);
    if (s.stage == Stage::compute) return map_threads(*chip.dispatch->threads, shown);
    if (s.stage == Stage::vertex) return map_vertices(*chip.draw->trace, *chip.draw->vertices, shown);
    return map_fragments(*chip.draw->trace, shown);
}

// Returns the picked pixel, or during a replay one of the newest warp.
std::optional<Pixel> inspected_pixel(const IdsSettings& s, const ChipStages& chip, const PixelMap& map) {
    std::optional<Pixel> at = s.pick;
    if (!at && s.replay < 1) {
        const auto newest = std::ranges::max_element(map.values, {}, [](const PixelOwner& owner) {
            return std::pair(owner.state, owner.thread.warp);
        });
        at = map.pixel(newest - map.values.begin());
    }
    if (!at)
        at = pixel_worth_showing(map, s.focus, s.zoom,
                                 s.stage == Stage::fragment ? &*chip.draw->trace : nullptr);
    return at;
}

// Highlights and describes the warp at a pixel.
Blocks inspect(const IdsSettings& s, const ChipStages& chip, const DrawRequest& request, const PixelMap& map,
               std::optional<Pixel> at, Picture& picture) {
    if (!at || !map.contains(*at) || map[*at].state != PixelOwner::State::shaded) {
        return {Heading{"No warp here"},
                Text{s.pick ? fmt::format("Nothing has shaded pixel {}, {}.", s.pick->x, s.pick->y)
                            : "Nothing has been shaded."}};
    }
    if (!chip.summaries.at(s.stage).warps.are_known())
        return quad_inspector(*chip.draw->trace, map, at, picture);
    const ThreadId& thread = map[*at].thread;
    if (s.stage != Stage::vertex) {
        const WarpDetail warp = s.stage == Stage::compute ? inspect_warp(*chip.dispatch->threads, thread)
                                                          : inspect_warp(*chip.draw->trace, thread);
        const int covered = light_up(picture, warp, map);
        const char* cause = has_material(*request.mesh, AlphaMode::mask) ? "Discarded or covered later:"
                                                                         : "Later triangles cover";
        return warp_inspector(warp, s.stage, covered > 0 ? fmt::format("{} {}.", cause, covered) : "");
    }
    const WarpDetail warp = inspect_warp(*chip.draw->vertices, thread);
    for (const Lane& lane : warp.lanes) {
        if (const auto dot = project(request, lane.item)) picture.dots.push_back(*dot);
    }
    Blocks blocks = warp_inspector(warp, s.stage);
    blocks.emplace_back(
        Text{"A triangle takes the colour of the thread that shaded its first corner. The dots are this "
             "warp's vertices."});
    return blocks;
}

const char* meaning_of_fullness(Stage stage) {
    if (stage == Stage::vertex)
        return "A warp is full if every lane shades a vertex. A batch of triangles may bring fewer vertices "
               "than there are lanes.";
    if (stage == Stage::compute)
        return "A warp is full if every lane has a pixel. Lanes past the end of a block or outside the image "
               "have none.";
    return "A warp is full if every lane shades a pixel. Helper lanes and empty lanes cost time, and shade "
           "none.";
}

Text caption(const IdsSettings& s, const ChipStages& shown, const ChipStages& best) {
    const DeviceInfo& device = shown.device(s.stage);
    const StageSummary& summary = shown.summaries.at(s.stage);
    const bool is_model = device.provenance.source == Source::modelled;
    std::vector<Action> actions;
    std::vector<std::string> sentences;
    if (s.color == ColorBy::fullness && summary.warps.are_known())
        sentences.emplace_back(meaning_of_fullness(s.stage));
    if (&shown != &best) {
        sentences.push_back(best.summaries.contains(s.stage) ? no_sm_ids(best.device(s.stage))
                                                             : best.why_absent(s.stage));
    }
    if (is_model) {
        sentences.push_back(fmt::format("This is a model: its assignment of {} to SMs is illustrative.",
                                        s.stage == Stage::fragment ? "tiles"
                                        : s.stage == Stage::vertex ? "vertices"
                                                                   : "blocks"));
    } else if (!summary.warps.has_sm_ids && (needs_sm_ids(s.color) || s.isolate)) {
        sentences.push_back(no_sm_ids(device));
        actions.push_back({.label = "Show the model's", .graphics = "auto"});
    } else if (!summary.warps.are_known()) {
        sentences.push_back(summary.warps.why_unknown);
    } else if (!summary.warps.has_sm_ids && summary.warps.widths.empty()) {
        sentences.push_back(fmt::format("These are {}'s own warps, {} lanes wide.",
                                        short_device_name(device.provenance.device), summary.warps.width));
    }
    const auto sms_used = std::ssize(summary.warps_per_sm);
    const std::string& name = device.provenance.device;
    const bool is_hopper = name.find("H100") != std::string::npos || name.find("H200") != std::string::npos;
    if (s.stage == Stage::fragment && is_hopper && sms_used * 8 < device.sm_count &&
        summary.warps.count > 4U * device.sm_count) {
        sentences.push_back(
            fmt::format("Only {} of this compute chip's {} SMs shaded pixels; a GeForce can use all its SMs.",
                        sms_used, device.sm_count));
        actions.push_back({"Try the compute stage", {{"stage", "compute"}}});
    }
    if (s.color == ColorBy::helper && s.stage != Stage::fragment)
        sentences.emplace_back("Only the fragment stage has helpers.");
    if (is_model) actions.push_back({.label = "Show the Hopper recording", .graphics = "recorded:hopper"});
    if (!summary.warps.are_known() && s.color != ColorBy::order)
        actions.push_back({"Show the order of shading", {{"color", "order"}}});
    if (device.provenance.source == Source::recorded)
        actions.push_back({.label = "Use this machine's GPU", .graphics = "auto"});
    Text text = paragraph(sentences);
    text.actions = std::move(actions);
    return text;
}

void add_picture(View& view, const IdsSettings& s, const ChipStages& chip, const DrawRequest& request) {
    SmColors sm_colors;
    for (const auto& [stage, summary] : chip.summaries) sm_colors.add(summary);
    const DeviceInfo& device = chip.device(s.stage);
    const StageSummary& summary = chip.summaries.at(s.stage);
    const PixelMap map = map_of(s, chip);
    const bool shows_fullness = s.color == ColorBy::fullness && summary.warps.are_known();
    const std::vector<float> fullness = shows_fullness ? chip.fullness(s.stage) : std::vector<float>();
    const IdColoring coloring{s.color, summary, sm_colors, s.isolate, s.stage != Stage::compute, fullness};
    Picture picture = s.stage == Stage::compute
                          ? Picture{.id = "picture", .provenance = device.provenance, .grid = s.block}
                          : scene_picture(s, request, map, {}, device.provenance);
    Legend legend = coloring.paint(picture, map);
    const std::optional<Pixel> at = inspected_pixel(s, chip, map);
    view.side = inspect(s, chip, request, map, at, picture);
    if (shows_fullness && at && map.contains(*at) && map[*at].state == PixelOwner::State::shaded)
        find_block<Heading>(view.side)->text += fmt::format(": {:.0f}% full", fullness[map[*at].thread.warp]);
    view.body = {std::move(picture), std::move(legend)};
    if (shows_fullness) {
        view.metrics.push_back(count_metric("full_warps", std::ranges::count(fullness, 100.0F),
                                            "warps are full", device.provenance));
        view.side.insert(view.side.end(),
                         {Gap(), Heading{"Warps by how full they are"}, fullness_chart(fullness)});
    }
    if (shows_fullness || !summary.warps.has_sm_ids) return;

    std::vector<SmChartRow> rows;
    for (const auto& [stage, name] :
         {std::pair(Stage::vertex, "Vertex"), {Stage::fragment, "Fragment"}, {Stage::compute, "Compute"}}) {
        if (chip.summaries.contains(stage))
            rows.push_back({name, &chip.summaries.at(stage), stage == s.stage});
    }
    view.side.insert(view.side.end(),
                     {Gap(), Heading{"Work per SM"}, sm_chart(rows, device.sm_count, sm_colors, s.isolate)});
}

const char* result_for(ColorBy color) {
    if (color == ColorBy::sm) return "sms_seen";
    if (color == ColorBy::lane) return "warp_size";
    return color == ColorBy::helper || color == ColorBy::fullness ? "lane_use" : "warps";
}

View main_view(const IdsSettings& s, Gpu& gpu) {
    DrawRequest request = draw_request("ids.draw", s);
    request.wanted = {.trace = true, .vertices = true};
    const DrawAnswer drawn = gpu.draw(request);
    const DrawAnswer dispatched = gpu.draw(DispatchRequest{
        {"ids.compute", table().select(s, {"size", "block"})}, s.size, s.block, ids_sources()});
    View view{.shader = shader_of(request, drawn, "api.glsl", "trace.hlsl")};
    const DrawAnswer& needed = s.stage == Stage::compute ? dispatched : drawn;
    if (needed.results.empty()) {
        view.body = {miss_text(needed.miss)};
        list_missing_cards(view, needed.miss.reason);
        return view;
    }

    std::vector<ChipStages> chips;
    chips.reserve(needed.results.size());
    const auto nth = [](const DrawAnswer& answer, size_t i) {
        return i < answer.results.size() ? answer.results[i] : nullptr;
    };
    for (size_t i = 0; i < needed.results.size(); ++i) chips.emplace_back(nth(drawn, i), nth(dispatched, i));
    // Show the first device that has the stage and any SM IDs needed, or else the first that has the stage.
    const ChipStages& shown = *std::ranges::max_element(chips, {}, [&](const ChipStages& chip) {
        if (!chip.summaries.contains(s.stage)) return 0;
        return chip.summaries.at(s.stage).warps.has_sm_ids || !(needs_sm_ids(s.color) || s.isolate) ? 2 : 1;
    });
    view.provenance = shown.device(s.stage).provenance;
    view.result = result_for(s.color);
    for (const ChipStages& chip : chips) {
        if (chip.summaries.contains(s.stage))
            add_metrics(view, chip.summaries.at(s.stage), s.stage, chip.device(s.stage));
    }
    if (shown.summaries.contains(s.stage)) {
        add_picture(view, s, shown, request);
        view.body.emplace_back(caption(s, shown, chips.front()));
        for (const ChipStages& chip : chips) {
            if (!chip.summaries.contains(s.stage)) continue;
            const Provenance& source = chip.device(s.stage).provenance;
            note_warp_widths(view, chip.summaries.at(s.stage).warps, source);
            if (s.stage == Stage::vertex) add_vertices_shaded(view, *chip.draw->vertices, source);
        }
        if (s.stage == Stage::fragment) note_materials(view, request);
        list_missing_cards(view, no_sm_ids(shown.device(s.stage)),
                           shown.summaries.at(s.stage).warps.why_unknown);
        return view;
    }
    if (shown.draw && !shown.draw->image.empty())
        view.body = {scene_picture(s, request, {}, shown.draw->image, *view.provenance)};
    view.body.emplace_back(Text{shown.why_absent(s.stage), Ink::warning});
    list_missing_cards(view, shown.why_absent(s.stage));
    return view;
}

void add_kernel_picture(View& view, const IdsSettings& s, const KernelResult& result) {
    const ThreadTrace trace = thread_trace_of(result);
    const StageSummary summary = summarize(trace);
    const Provenance& source = result.device.provenance;
    view.metrics.push_back(
        count_metric("kernel_warps", summary.warps.count, "warps that the kernel launched", source));
    if (summary.warps.has_sm_ids) {
        view.metrics.push_back(
            count_metric("kernel_sms_seen", summary.warps_per_sm.size(), "SMs that ran the kernel", source));
    } else {
        view.unavailable.push_back({"kernel_sms_seen", "SMs that ran the kernel", no_sm_ids(result.device)});
    }

    SmColors sm_colors;
    sm_colors.add(summary);
    const bool falls_back = needs_sm_ids(s.color) && !summary.warps.has_sm_ids;
    const PixelMap map = map_threads(trace, warps_shown(s, summary.warps));
    const std::vector<float> fullness = fullness_of(trace);
    const IdColoring coloring{
        falls_back ? ColorBy::warp : s.color, summary, sm_colors, s.isolate, false, fullness};
    Picture picture{.id = "panel_picture", .grid = trace.block};
    coloring.paint(picture, map);
    picture.heat.reset();  // the panel shows no legend
    Blocks inspector;
    if (s.pick && map.contains(*s.pick)) {
        const WarpDetail warp = inspect_warp(trace, trace.threads[*s.pick]);
        light_up(picture, warp, map);
        inspector = warp_inspector(warp, Stage::compute);
    }
    view.body.emplace_back(std::move(picture));
    if (falls_back) {
        add_note(view, no_sm_ids(result.device) + " These colours are warps.", Ink::muted);
    } else if (s.color == ColorBy::helper) {
        view.body.emplace_back(Text{"A kernel has no helper lanes."});
    } else if (s.color == ColorBy::fullness) {
        view.body.emplace_back(
            Text{fmt::format("Full warps: {} of {}.", with_commas(std::ranges::count(fullness, 100.0F)),
                             with_commas(summary.warps.count))});
    } else if (summary.warps.has_sm_ids) {
        view.body.emplace_back(Text{fmt::format("{} ran on {}. A block stays on one SM.",
                                                count_of(grid_for(map.size, trace.block).area(), "block"),
                                                count_of(std::ssize(summary.warps_per_sm), "SM"))});
    }
    view.body.insert(view.body.end(), inspector.begin(), inspector.end());
}

View panel_view(const IdsSettings& s, Gpu& gpu) {
    constexpr int model_side = 512;
    const Extent model_size{std::min(s.size.width, model_side), std::min(s.size.height, model_side)};
    const KernelRequest for_model = ids_kernel(ids_sources(), model_size, s.block);
    if (s.tab == Tab::step) return stepping_panel(gpu, for_model, s);
    KernelRequest request =
        compute_info(gpu).is_model() ? for_model : ids_kernel(ids_sources(), s.size, s.block);
    request.workload = {"ids.kernel", table().select(s, {"size", "block"})};
    request.timing = live_timing;
    View view{fmt::format("The same in {}", api_name(language_of(gpu)))};
    if (const KernelAnswer answer = gpu.run(request, {.retime = Retime::continually}); answer.result) {
        view.provenance = answer.result->device.provenance;
        if (answer.result->wrong_elements == 0U) add_kernel_picture(view, s, *answer.result);
        add_kernel_time(view, *answer.result, fmt::format("{}×{}", s.block.width, s.block.height));
    } else {
        add_kernel_miss(view, answer.miss);
    }
    view.body.emplace_back(kernel_listing(gpu, for_model, s.tab));
    return view;
}

}  // namespace

Lesson ids_lesson() {
    Lesson lesson{
        .name = "ids",
        .menu_label = "SMs, warps, lanes",
        .question = "Which SM shaded this pixel?",
        .summary =
            "A GPU divides the screen among its SMs, a warp of pixels at a time. Click a pixel to see its "
            "warp.",
        .defaults = table().defaults(),
        .presets =
            {{"tiles", "two big triangles", {{"scene", "screen"}, {"size", "256x256"}, {"wireframe", "on"}}},
             {"lanes", "lanes up close", {{"scene", "triangle"}, {"size", "32x24"}, {"color", "lane"}}},
             {"small_triangles",
              "smaller triangles",
              {{"detail", "8"}, {"color", "helper"}, {"order", "front_to_back"}}},
             {"fullness", "how full warps are", {{"color", "fullness"}}},
             {"half_way", "half a frame", {{"color", "order"}, {"replay", "0.5"}}}},
        .main_view = with_settings(table(), main_view),
        .panel_view = with_settings(table(), panel_view),
        .recorded_panel = combinations({{"size", {"480x360", "256x256", "128x96", "32x24"}},
                                        {"block", {"16x16", "8x8", "32x8", "4x32", "32x1"}}},
                                       {{"tab", "sass"}}),
    };
    lesson.recorded_main = combinations({{"block", {"16x16", "8x8", "32x8", "4x32", "32x1"}}});
    append(lesson.recorded_main, combinations({{"scene", {"screen", "triangle", "grid"}}}));
    append(lesson.recorded_main, combinations({{"triangle_size", {"4", "8", "16"}}}, {{"scene", "grid"}}));
    append(lesson.recorded_main, combinations({{"detail", {"1", "8"}}}));
    return lesson;
}

}  // namespace wg
