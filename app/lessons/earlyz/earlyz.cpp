// When can a GPU test depth before it shades?
#include "core/text.h"
#include "lessons/earlyz/depth_test.h"
#include "lessons/earlyz/fates.h"
#include "lessons/lesson.h"
#include "lessons/shared/analogy_kernels.h"
#include "lessons/shared/draw_cost.h"
#include "lessons/shared/heatmap.h"
#include "lessons/shared/kernel_panel.h"
#include "lessons/shared/material_notes.h"
#include "lessons/shared/quad_inspector.h"
#include "model/raster/model_draw.h"
#include "scene/model_file.h"
#include "view/palette.h"

namespace wg {
namespace {

enum class Show { wasted, image, discarded, failed, tiles, table };
enum class Forced { as_it_ran, early, late };

struct EarlyzSettings : DrawSettings, WorkSettings, PanelSettings {
    EarlyzSettings() {
        scene = "city";
        size = {320, 240};
        order = DrawOrder::front_to_back;
    }

    Show view = Show::wasted;
    Effect shader = Effect::plain;
    bool force_early = false;
    bool prepass = false;
    bool equal = false;
    bool blend = false;
    bool alpha_to_coverage = false;
    int msaa = 1;
    Forced trace = Forced::as_it_ran;
    int range = 8;
};

constexpr int usual_steps = 128;

const SettingsTable<EarlyzSettings>& table() {
    static const auto built = [] {
        using S = EarlyzSettings;
        SettingsTable<S> t;
        t.add(&S::view,
              setting_types::choice<Show>({{"wasted", "Waste"},
                                           {"image", "Image"},
                                           {"discarded", "Discards"},
                                           {"failed", "Failed tests"},
                                           {"tiles", "By tile"},
                                           {"table", "Every case"}}),
              {"view", "Show",
               "The wasted shader runs per pixel, the final image, the discarded fragments, the fragments "
               "that fail the depth test, the shader runs per tile, or a table of every case.",
               Placement::main});
        t.add(&S::shader,
              setting_types::choice<Effect>({{"plain", "Plain"},
                                             {"discard", "Discards"},
                                             {"discard_never", "Discard, never taken"},
                                             {"depth", "Writes depth"},
                                             {"depth_greater", "Writes greater depth"},
                                             {"depth_less", "Writes lesser depth"},
                                             {"store", "Writes to storage"},
                                             {"sample_mask", "Writes sample mask"},
                                             {"discard_first", "Discards before its work"}}),
              {"shader", "Shader", "What the fragment shader does besides computing a colour.",
               Placement::main});
        t.include(draw_settings_table({"city", "layers", "foliage", "tree", "knot"}));
        t.place("wireframe", Placement::more);
        t.place("order", Placement::main);
        t.add(&S::force_early, setting_types::toggle(),
              {"force_early", "Force early",
               "layout(early_fragment_tests): test and write depth before the shader, whatever it does.",
               Placement::main});
        t.add(&S::prepass, setting_types::toggle(),
              {"prepass", "Pre-pass",
               "Draw only the depth first. Then draw again with the shader, a \"less or equal\" test and no "
               "depth writes.",
               Placement::main});
        t.add(&S::equal, setting_types::toggle(),
              {"equal",
               "Equal test",
               "After the pre-pass, shade only the fragments whose depth is the stored one. Only the "
               "pre-pass then needs to discard.",
               Placement::main,
               {{"prepass", {"on"}}}});
        t.add(&S::blend, setting_types::toggle(), {"blend", "Blend", "Alpha blending, at an alpha of 0.9."});
        t.add(&S::msaa, setting_types::offering(setting_types::integer(1, 4), {1, 4}, true),
              {"msaa", "MSAA", "Multisample anti-aliasing: the number of samples per pixel."});
        t.add(
            &S::alpha_to_coverage, setting_types::toggle(),
            {"alpha_to_coverage", "Alpha-to-coverage", "An alpha of 0.9 decides which samples are covered."});
        t.add(&S::trace,
              setting_types::choice<Forced>({{"auto", "Nearest"}, {"early", "Early"}, {"late", "Late"}}),
              {"trace", "Trace forced",
               "Counting each pixel's runs changes when depth is tested. So the heatmap forces the test to "
               "be early, late, or whichever is closer to the real draw."});
        t.add(&S::range, top_of_scale_setting(),
              {"range", "Top of scale",
               "The count that the heatmap shows as yellow. Auto (0) covers nearly all pixels, and max "
               "covers all."});
        t.include(work_settings_table());
        t.include(panel_settings_table());
        return t;
    }();
    return built;
}

DrawState state_of(const EarlyzSettings& s) {
    DrawState state = draw_state(s);
    state.prepass = s.prepass;
    state.equal_test = s.equal;
    state.effect = s.shader;
    state.force_early = s.force_early;
    state.blend = s.blend;
    state.alpha_to_coverage = s.alpha_to_coverage;
    state.samples = s.msaa;
    return state;
}

DrawRequest uninstrumented_request(const std::string& name, const EarlyzSettings& s, const Work& work) {
    DrawRequest request = draw_request(name, s);
    request.workload.settings.merge(table().select(
        s, {"shader", "force_early", "prepass", "blend", "alpha_to_coverage", "msaa", "work"}));
    if (s.equal) request.workload.settings.merge(table().select(s, {"equal"}));
    request.state = state_of(s);
    request.material.steps = work.steps;
    return request;
}

DrawRequest forced_trace(const EarlyzSettings& s, bool late) {
    DrawRequest request = draw_request(late ? "earlyz.late" : "earlyz.early", s);
    if (!late) request.workload.settings.merge(table().select(s, {"prepass"}));
    if (!late && s.equal) request.workload.settings.merge(table().select(s, {"equal"}));
    request.state.prepass = s.prepass && !late;
    request.state.equal_test = s.equal;
    request.state.depth_test &= !late;  // a late test shades the same fragments as no test
    request.wanted.trace = true;
    return request;
}

void add_metrics(View& view, const DrawAnswer& answer, const std::optional<TestPlace>& place) {
    const Cost& cost = *answer.results.front()->cost;
    const Provenance& source = *view.provenance;
    view.metrics.push_back(
        count_metric("samples_passed", cost.samples_passed, "samples passed the test", source));
    if (!place) {
        view.unavailable.insert(view.unavailable.end(),
                                {{"invocations", "runs of the shader", cost.invocations.reason},
                                 {"late_share", "where the test ran", cost.invocations.reason}});
        return;
    }
    const Provenance model{Source::modelled, "an ideal GPU"};
    const bool known = place->verdict() != TestVerdict::nothing_hidden;
    view.metrics.insert(view.metrics.end(),
                        {count_metric("invocations", place->invocations, "runs of the shader", source),
                         count_metric("ideal_invocations", place->ideal, "with an ideal early test", model),
                         count_metric("all_fragments", place->all, "with no early test", model)});
    if (known) {
        view.metrics.push_back({"late_share", place->late_share(), "",
                                std::string(verdict_text(place->verdict())), "is where the depth test ran",
                                modelled_from(source)});
    } else {
        view.unavailable.push_back({"late_share", "no fragment can be dropped",
                                    "Even an ideal early test would drop almost nothing here, so the count "
                                    "cannot show where the test ran."});
    }
}

Image on_background(Image image, const Mesh& mesh) {
    if (has_material(mesh, AlphaMode::blend)) {
        // The image was cleared to a transparent black, so the background shows by what alpha leaves.
        for (Color& pixel : image.values) {
            const auto over = [&](int drawn, int behind) {
                return static_cast<uint8_t>(std::min(drawn + behind * (255 - pixel.a) / 255, 255));
            };
            pixel = {over(pixel.r, empty_pixel.r), over(pixel.g, empty_pixel.g),
                     over(pixel.b, empty_pixel.b)};
        }
    }
    for (Color& pixel : image.values) pixel = pixel.a == 0 ? empty_pixel : Color{pixel.r, pixel.g, pixel.b};
    return image;
}

// Returns the caption.
std::string add_tiles(View& view, const EarlyzSettings& s, const Work& work, const PixelMap& map,
                      double whole, Gpu& gpu) {
    constexpr Extent most_tiles{16, 9};
    const Extent quads = grid_for(s.size, {2 * most_tiles.width, 2 * most_tiles.height});
    const Extent tile{2 * quads.width, 2 * quads.height};
    DrawRequest request = uninstrumented_request("earlyz.tiles", s, work);
    request.wanted.tiles = tile;
    const DrawAnswer answer = gpu.draw(request, {DrawSource::best});
    if (answer.results.empty() || answer.results.front()->tiles.empty()) {
        view.body.emplace_back(miss_text(
            answer.results.empty() ? answer.miss : Miss{"This driver does not count invocations."}));
        return {};
    }
    const Grid<uint32_t>& tiles = answer.results.front()->tiles;
    Heat heat{"Shader runs per pixel", Grid<float>(s.size), 0, static_cast<float>(s.range)};
    for (size_t i = 0; i < heat.values.values.size(); ++i) {
        const Pixel at{heat.values.pixel(i).x / tile.width, heat.values.pixel(i).y / tile.height};
        const int area = std::min(tile.width, s.size.width - at.x * tile.width) *
                         std::min(tile.height, s.size.height - at.y * tile.height);
        heat.values.values[i] = static_cast<float>(tiles[at]) / area;
    }
    add_heatmap(view, s, request, map, heat, *view.provenance).numbers_heat = false;
    double sum = 0;
    for (const uint32_t count : tiles.values) sum += count;
    view.metrics.push_back(
        count_metric("tile_invocations", sum, "runs, summed over the tiles", *view.provenance));
    return fmt::format(
        "The unmodified shader, drawn once for each of {} × {} tiles. They sum to {}; the whole frame "
        "counted {}.",
        tiles.size.width, tiles.size.height, with_commas(std::llround(sum)),
        with_commas(std::llround(whole)));
}

void add_waste(View& view, const EarlyzSettings& s, const DrawRequest& request, const PixelMap& map,
               Grid<float> wasted, bool late) {
    add_heatmap(view, s, request, map,
                {late ? "Wasted runs with a late test" : "Wasted runs with an early test", std::move(wasted),
                 0, static_cast<float>(s.range), "", "wasted runs"},
                *view.provenance);
    const bool has_masks = has_material(*request.mesh, AlphaMode::mask);
    const char* left_out = state_of(s).has_discard_effect() && !has_masks ? ", and has no discard"
                           : s.msaa > 1                                   ? ", and has no MSAA"
                                                                          : "";
    view.body.emplace_back(paragraph(
        {fmt::format("The colours show how often the shader ran for hidden {}fragments at each pixel.",
                     has_masks ? "or discarded " : "")},
        fmt::format("The picture is a trace, which must force the test early or late{}. The metrics are for "
                    "the unmodified shader.",
                    left_out)));
}

void add_image(View& view, const EarlyzSettings& s, const Work& work, const PixelMap& map, Gpu& gpu) {
    DrawRequest request = uninstrumented_request("earlyz.image", s, work);
    request.wanted.image = true;
    const DrawAnswer answer = gpu.draw(request, {DrawSource::best});
    view.body.push_back(answer.results.empty()
                            ? Block(miss_text(answer.miss))
                            : scene_picture(s, request, map,
                                            on_background(answer.results.front()->image, *request.mesh),
                                            *view.provenance));
    std::string caption;
    if (s.force_early && may_discard(request) && s.depth_write && !s.prepass) {
        caption =
            "Depth is written before the shader discards, so each hole hides whatever is drawn behind it "
            "later.";
    } else if (has_material(*request.mesh, AlphaMode::mask) && !request.state.tests_equal()) {
        caption = "The shader discards a fragment where the texture is transparent.";
    }
    view.body.emplace_back(paragraph({caption}, ""));
}

// Returns the inspector.
Blocks add_fates(View& view, const EarlyzSettings& s, const DrawRequest& request, const PixelMap& map,
                 std::optional<Pixel> at, Gpu& gpu) {
    const DrawResultPtr result = modelled_fates(gpu, request);
    const Grid<PixelFates>& fates = result->bounds->fates;
    const bool of_discards = s.view == Show::discarded;
    Picture& picture =
        add_heatmap(view, s, request, map,
                    {of_discards ? "Discarded fragments" : "Failed depth tests",
                     heat_of_fate(fates, of_discards ? &PixelFates::discarded : &PixelFates::failed), 0,
                     static_cast<float>(s.range)},
                    result->device.provenance);
    Blocks inspector = fates_inspector(fates, at, picture);
    view.metrics.push_back(count_metric("depth_failures", total_of(fates, &PixelFates::failed),
                                        "fragments fail the depth test", result->device.provenance));
    const char* caption = !of_discards
                              ? "The colours count the fragments that fail the depth test at each pixel."
                          : !may_discard(request) ? "This shader discards nothing."
                          : request.state.tests_equal()
                              ? "Only the pre-pass discards. The main shader has no discard at all."
                              : "The colours count the fragments that the shader ran for and then discarded.";
    view.body.emplace_back(
        paragraph({caption}, "The picture is modelled, with the test where Hopper runs it."));
    return inspector;
}

void add_picture(View& view, const EarlyzSettings& s, const Work& work, const DrawRequest& unmodified,
                 const std::optional<TestPlace>& place, Gpu& gpu) {
    const bool late =
        s.trace == Forced::late || (s.trace == Forced::as_it_ran && place && place->late_share() > 0.5);
    const DrawRequest request = forced_trace(s, false);
    const DrawResultPtr early = first_with_trace(gpu.draw(request, {DrawSource::best}), view);
    const DrawResultPtr counted =
        late && early ? first_with_trace(gpu.draw(forced_trace(s, true), {DrawSource::best}), view) : early;
    if (!counted) return;
    const bool has_masks = has_material(*request.mesh, AlphaMode::mask);
    // A trace has the alpha test, but none of the switches that change its result.
    if (has_masks && !s.force_early && s.msaa == 1 && !request.state.tests_equal() &&
        view.provenance->source != Source::modelled)
        view.metrics.push_back(discarded_metric(discarded_in(*counted->trace), *view.provenance));
    const PixelMap map = map_fragments(*early->trace);
    const std::optional<Pixel> at = picked(s, map, *early->trace);
    Blocks inspector;
    if (s.view == Show::wasted) {
        add_waste(view, s, request, map, wasted_runs(request, *counted->trace, *early->trace), late);
    } else if (s.view == Show::tiles) {
        const std::string caption = add_tiles(view, s, work, map, place ? place->invocations : 0, gpu);
        view.body.emplace_back(paragraph({caption}, ""));
    } else if (s.view == Show::image) {
        add_image(view, s, work, map, gpu);
    } else {
        inspector = add_fates(view, s, unmodified, map, at, gpu);
    }
    add_note(view, work.remark, Ink::muted);
    if (s.prepass && has_masks)
        add_note(view,
                 "The pre-pass runs a cheap shader of its own. It is in the time, but not in the counts.",
                 Ink::muted);
    note_materials(view, request, false);
    auto* picture = find_block<Picture>(view.body);
    if (picture == nullptr) return;
    if (inspector.empty())
        inspector = quad_inspector(*counted->trace, map, at, *picture,
                                   {.detail = fmt::format("in a trace forced {}{}", late ? "late" : "early",
                                                          has_masks ? "" : ", with no discard"),
                                    .has_blending = has_material(*request.mesh, AlphaMode::blend)});
    view.side.emplace_back(Gap());
    std::ranges::move(inspector, std::back_inserter(view.side));
}

void add_modelled_discards(View& view, const DrawRequest& request, Gpu& gpu) {
    if (!may_discard(request)) {
        view.metrics.push_back(discarded_metric(0, {Source::modelled, "an ideal GPU"}));
        return;
    }
    const DrawResultPtr result = modelled_fates(gpu, request);
    view.metrics.push_back(
        discarded_metric(total_of(result->bounds->fates, &PixelFates::discarded), result->device.provenance));
}

View main_view(const EarlyzSettings& s, Gpu& gpu) {
    const Work work(s, usual_steps, gpu);
    DrawRequest request = uninstrumented_request("earlyz.cost", s, work);
    request.wanted.cost = true;
    const DrawAnswer answer = gpu.draw(request, {DrawSource::best});
    View view{.cards = {"samples_passed", "late_share", "invocations"},
              .shader = shader_of(request, answer, "scene.frag", "scene.hlsl")};
    add_draw_time(view, answer);
    if (answer.results.empty()) {
        view.body = {miss_text(answer.miss)};
        view.unavailable.push_back({"invocations", "runs of the shader", answer.miss.reason});
        return view;
    }
    view.provenance = answer.results.front()->device.provenance;
    const std::optional<TestPlace> place = test_place(gpu, request, answer);
    add_metrics(view, answer, place);
    if (s.view == Show::table) {
        view.cards.clear();
        add_test_table(view, gpu, work.steps);
        return view;
    }
    if (place) view.side = {Heading{"Where the test ran"}, test_diagram(*place, request.state)};
    add_picture(view, s, work, request, place, gpu);
    add_modelled_discards(view, request, gpu);
    if (s.view == Show::failed) {
        view.cards.front() = "depth_failures";
    } else if (s.view == Show::discarded || has_material(*request.mesh, AlphaMode::mask)) {
        view.cards.front() = "discarded";
    }
    return view;
}

// Returns the end of the sentence that says when the kernel tests.
std::string hopper_remark(const EarlyzSettings& s) {
    if (!s.depth_test) return "";
    const DrawState state = state_of(s);
    if (!tests_late(state) && !state.force_early) {
        // If the shader can drop a fragment, depth is written only after it, and later tests miss that write.
        const bool delays_write =
            state.writes_depth() && (state.effect != Effect::plain || state.alpha_to_coverage);
        if (delays_write || state.effect == Effect::depth_greater)
            return ". Hopper's test is only partly early for this draw";
        // The panel does not load the scene, so it cannot tell whether a file has such materials.
        if (state.writes_depth() && s.material == MaterialChoice::file &&
            (s.scene == "tree" || is_model_file(s.scene)))
            return ". Hopper's test is only partly early for materials that discard, such as leaves";
    }
    return ", as Hopper does for this draw";
}

View panel_view(const EarlyzSettings& s, Gpu& gpu) {
    const bool nearest_first = s.order != DrawOrder::back_to_front || s.prepass;
    const auto request_for = [&](bool tests_first) {
        KernelRequest request = layers_kernel(tests_first, nearest_first, compute_info(gpu));
        request.workload = {fmt::format("earlyz.layers.{}.{}", tests_first ? "before" : "after",
                                        nearest_first ? "near" : "far")};
        return request;
    };
    const auto name_of = [](bool tests_first) { return tests_first ? "Test, then work" : "Work, then test"; };
    const bool tests_first = !tests_late(state_of(s));
    const KernelRequest for_model = layers_kernel(tests_first, nearest_first, model_compute_info());
    if (s.tab == Tab::step) return stepping_panel(gpu, for_model, s);
    View view{fmt::format("An analogy in {}", api_name(language_of(gpu)))};
    view.body.emplace_back(Text{fmt::format(
        "A kernel has no depth hardware, but it can test before or after its work. This one "
        "goes through 16 layers, {} first, "
        "and tests {}{}.",
        nearest_first ? "nearest" : "farthest", tests_first ? "before" : "after", hopper_remark(s))});
    const KernelRequest request = request_for(tests_first);
    add_variant_comparison(view, gpu, request, name_of(tests_first), request_for(!tests_first),
                           name_of(!tests_first));
    view.body.emplace_back(kernel_listing(gpu, for_model, s.tab, {{"TEST_FIRST", "1"}}));
    return view;
}

}  // namespace

Lesson earlyz_lesson() {
    // An engine does not sort a tree's leaves.
    const auto tree = [](Assignments changes) {
        changes.insert({{"scene", "tree"}, {"size", "480x360"}, {"order", "file"}});
        return changes;
    };
    Lesson lesson{
        .name = "earlyz",
        .menu_label = "Early-Z",
        .question = "Was that hidden pixel shaded?",
        .summary = "A GPU tests depth before shading when it can. Only a few kinds of shader prevent that.",
        .defaults = table().defaults(),
        .presets = {{"backwards", "back to front", {{"order", "back_to_front"}}},
                    {"depth", "write depth", {{"shader", "depth"}}},
                    {"leaves", "leaves", {{"scene", "foliage"}, {"shader", "discard"}, {"view", "image"}}},
                    {"broken",
                     "force early",
                     {{"scene", "foliage"}, {"shader", "discard"}, {"view", "image"}, {"force_early", "on"}}},
                    {"prepass", "a pre-pass", {{"order", "back_to_front"}, {"prepass", "on"}}},
                    {"table", "every case", {{"view", "table"}}},
                    {"tree", "a tree", tree({{"view", "image"}})},
                    {"discards", "its discards", tree({{"view", "discarded"}})},
                    {"equal", "the cure", tree({{"prepass", "on"}, {"equal", "on"}})}},
        .main_view = with_settings(table(), main_view),
        .panel_view = with_settings(table(), panel_view),
        .recorded_main = combinations({{"shader",
                                        {"plain", "discard", "discard_never", "depth", "depth_greater",
                                         "depth_less", "store", "sample_mask", "discard_first"}},
                                       {"force_early", {"off", "on"}},
                                       {"prepass", {"off", "on"}},
                                       {"view", {"wasted", "tiles"}}}),
        .recorded_panel =
            combinations({{"shader", {"plain", "depth"}}, {"order", {"front_to_back", "back_to_front"}}},
                         {{"tab", "sass"}}),
    };
    append(
        lesson.recorded_main,
        combinations({{"blend", {"off", "on"}}, {"msaa", {"1", "4"}}, {"alpha_to_coverage", {"off", "on"}}}));
    append(lesson.recorded_main, {{{"view", "image"}},
                                  tree({{"prepass", "on"}}),
                                  tree({{"shader", "discard_first"}}),
                                  tree({{"shader", "discard"}})});
    return lesson;
}

}  // namespace wg
