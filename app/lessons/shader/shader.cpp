// Why is my shader slow?
#include <bit>
#include <cmath>

#include "lessons/lesson.h"
#include "lessons/shader/shader_errors.h"
#include "lessons/shader/shader_inputs.h"
#include "lessons/shared/draw_cost.h"
#include "lessons/shared/trace_notes.h"
#include "requests/shipped_sources.h"
#include "view/heat.h"
#include "view/palette.h"

namespace wg {
namespace {

// The settings `pass`, `file` and `tab`, looked up in the project.
struct ShaderSelection {
    std::optional<int> pass;
    const ShaderFile* of_line;
    const ShaderFile* listed;
};

const ShaderFile* file_named(const ShaderProject& project, const std::string& name) {
    std::vector<std::string> names;
    for (const ShaderFile& file : project.files) {
        if (file.name == name) return &file;
        names.push_back(file.name);
    }
    throw InputError("This shader has no file '{}'. It has {}.", name, join(names, ", "));
}

ShaderSelection selection_of(const ShaderProject& project, const ShaderSettings& s) {
    const std::optional<int> pass = project.pass_index(s.pass);
    if (!pass && s.pass != "all") throw InputError("This shader has no pass {}.", ProjectPass{s.pass}.name());
    const ShaderFile* of_line =
        s.file.empty() ? project.find(&ShaderFile::key, pass ? project.passes[*pass].file : user_shader_file)
                       : file_named(project, s.file);
    // An edit may remove the file whose tab was chosen.
    const ShaderFile* listed = project.find(&ShaderFile::name, s.tab);
    return {pass, of_line, listed != nullptr ? listed : of_line};
}

UserShaderRequest request_of(ShaderSettings s, const ShaderProject& project, const ShaderSelection& chosen,
                             int line) {
    // A helper lane cannot report an endless loop. With an even size, there are no helper lanes.
    if (s.size.width % 2 != 0 || s.size.height % 2 != 0)
        throw InputError("The width and the height must both be even, such as 480x270.");
    s.line = line;
    if (line == 0) s.file.clear();
    UserShaderRequest request{.workload = {"shader.profile", shader_workload(s)},
                              .size = s.size,
                              .sources = load_sources({"toy.frag", "probes.frag", "probes.comp"}),
                              .inputs = {.seconds = s.time,
                                         .mouse = s.pick,
                                         .line = line,
                                         .loop_budget = s.loop_budget,
                                         .file = line > 0 ? chosen.of_line->key : user_shader_file,
                                         .pass = chosen.pass,
                                         .language = project.language(),
                                         .entry = s.entry,
                                         .uniforms = s.uniforms}};
    request.sources.insert(project.sources.begin(), project.sources.end());
    for (const ProjectPass& pass : project.passes) {
        ShaderPass& added =
            request.inputs.passes.emplace_back(ShaderPass{pass.name(), {project.common, pass.file}});
        // Editors that have no Common tab include that file instead.
        if (project.common.empty() || needed_by(pass.file, project.sources).contains(project.common))
            added.files = {pass.file};
        for (const ProjectChannel& channel : pass.channels) added.channels.push_back(channel.contents);
    }
    return request;
}

Listing listing_of(const ShaderProject& project, const ShaderFile& file, const UserSource& source) {
    Listing listing = source.listing({"lanes"});
    if (source.is_example) return listing;
    listing.shown.name = file.name;
    listing.shown.text = replaced(file.text, "\t", "    ");
    listing.shown.path = file.path.string();
    listing.tab_key = "tab";
    for (size_t i = 0; project.files.size() > 1 && i < project.files.size(); ++i)
        listing.tabs.push_back({project.files[i].name, project.files[i].name});
    return listing;
}

// `chosen` is the line whose heatmap is shown, if it is in this file.
void add_line_notes(SourceFile& file, const ShaderFile& listed, const ShaderProfile& profile, int chosen,
                    bool has_tabs) {
    constexpr std::array parts{"this line", "the paths of this branch", "the body of this loop"};
    double worst = 1;
    for (const ShaderLine& line : profile.lines) {
        if (line.file != listed.key) continue;
        const bool forks = line.kind != ShaderLine::Kind::plain;
        if (line.lanes.issued == 0) {
            if (forks)
                file.notes.emplace(line.line - 1, LineNote{0, "none", Ink::muted, "No lane runs this code."});
            continue;
        }
        LineNote note = lanes_note(line.lanes, parts.at(static_cast<size_t>(line.kind)));
        if (!forks) note.ink = Ink::muted;
        note.on_click = {.settings = {{"line", std::to_string(line.line == chosen ? 0 : line.line)}}};
        if (has_tabs) note.on_click->settings["file"] = listed.name;
        file.notes.emplace(line.line - 1, std::move(note));
        if (line.kind == ShaderLine::Kind::loop && line.lanes.efficiency() < worst)
            std::tie(worst, file.focus) = std::pair(line.lanes.efficiency(), line.line - 1);
    }
    if (chosen > 0) file.changed_lines = {file.focus = chosen - 1};
}

void add_pictures(View& view, ShaderShow show, const Image& image, const ShaderProfile& heat_of,
                  const std::string& title) {
    // A compute shader may write no image.
    const bool shows_image = !image.empty() && show != ShaderShow::efficiency;
    if (shows_image)
        view.body.emplace_back(Picture{.id = "picture",
                                       .image = std::make_shared<const Image>(image),
                                       .provenance = view.provenance,
                                       .grid = {2, 2}});
    if (shows_image && show == ShaderShow::image) return;
    Heat heat{.title = title,
              .values = Grid<float>(heat_of.percent.size),
              .high = 100,
              .suffix = "%",
              .quantity = "Active lanes"};
    std::ranges::transform(heat_of.percent.values, heat.values.values.begin(), [](uint32_t percent) {
        return percent == ShaderProfile::not_run ? NAN : static_cast<float>(percent);
    });
    Picture picture{
        .id = "lanes", .provenance = shows_image ? std::nullopt : view.provenance, .grid = {2, 2}};
    Legend legend = paint_heat(picture, std::move(heat));
    view.body.insert(view.body.end(), {std::move(picture), std::move(legend)});
}

std::string passes_text(const ShaderProject& project, const ShaderSelection& chosen) {
    return chosen.pass ? project.passes[*chosen.pass].name() : "all passes";
}

std::string heat_title(const ShaderProject& project, const ShaderSelection& chosen, int line) {
    if (line > 0)
        return fmt::format("Active in line {}{}", line,
                           project.files.size() > 1 ? " of " + chosen.of_line->name : "");
    if (project.passes.size() == 1) return "Active lanes";
    return "Active lanes in " + passes_text(project, chosen);
}

void add_counts(View& view, const ShaderProfile& profile, const Provenance& from) {
    std::vector<int> widths;
    for (uint32_t rest = profile.warp_widths; rest != 0; rest &= rest - 1)
        widths.push_back(1 << std::countr_zero(rest));
    Metric divergent = count_metric("divergent_warps", profile.divergent_warps, "warps diverge", from);
    divergent.is_repeatable = true;
    view.metrics.insert(
        view.metrics.end(),
        {count_metric("warps", profile.warps, fmt::format("warps of {} lanes", widths_text(widths)), from),
         divergent,
         share_metric("divergent_share",
                      static_cast<double>(profile.divergent_warps) / std::max(profile.warps, 1U),
                      "of warps diverge", from),
         efficiency_metric("lane_efficiency", profile.lanes, "of lanes are active", from),
         count_metric("changed_pixels", profile.changed_pixels, "pixels differ once it is instrumented",
                      from)});
    view.cards.insert(view.cards.end(), {"warps", "divergent_share", "lane_efficiency"});
}

void add_results(View& view, Listing& listing, const ShaderSettings& s, const ShaderProject& project,
                 const ShaderSelection& chosen, Gpu& gpu) {
    const DrawAnswer answer = gpu.draw(request_of(s, project, chosen, 0), {DrawSource::best});
    add_draw_time(view, answer);
    Text remark = answer.results.empty() ? miss_text(answer.miss) : Text();
    const bool is_example = listing.copy.has_value();
    if (is_example && (answer.results.empty() || answer.results[0]->profile->warp_widths != 32))
        remark.actions.push_back({.label = "Show the Hopper recording", .graphics = "recorded"});
    if (answer.results.empty()) {
        view.unavailable.push_back({"lane_efficiency", "of lanes are active", answer.miss.reason});
        view.body = {std::move(remark)};
        return;
    }
    const DrawResult& whole = *answer.results[0];
    const ShaderProfile& profile = *whole.profile;
    const Provenance& from = view.provenance.emplace(whole.device.provenance);
    for (Metric& time : view.metrics) {
        if (profile.is_compute) time.label = "to run the dispatch";
        if (project.passes.size() > 1) time.label = "to draw " + passes_text(project, chosen);
    }
    add_counts(view, profile, from);
    const auto counted = std::ranges::find_if(profile.lines, [&](const ShaderLine& each) {
        return each.line == s.line && each.file == chosen.of_line->key && each.lanes.issued > 0;
    });
    const DrawAnswer of_line = counted != profile.lines.end()
                                   ? gpu.draw(request_of(s, project, chosen, s.line), {DrawSource::best})
                                   : DrawAnswer();
    const int line = of_line.results.empty() ? 0 : s.line;
    if (line > 0) {
        view.metrics.push_back(
            efficiency_metric("line_efficiency", counted->lanes, fmt::format("in line {}", line), from));
        std::ranges::replace(view.cards, std::string("warps"), "line_efficiency");
        remark.actions.insert(remark.actions.begin(), {"The whole shader", {{"line", "0"}}});
    }
    add_pictures(view, s.view, whole.image, line > 0 ? *of_line.results[0]->profile : profile,
                 heat_title(project, chosen, line));
    add_line_notes(listing.shown, *chosen.listed, profile, chosen.listed == chosen.of_line ? line : 0,
                   !listing.tabs.empty());
    if (line == 0) remark.text = "Click a line for its own heatmap.";
    remark.is_mouse_hint = true;
    view.body.emplace_back(std::move(remark));
    if (is_example) return;
    add_input_notes(view, project, s, profile);
    if (Form form = inputs_form(project, s, profile); !form.rows.empty())
        view.side.emplace_back(std::move(form));
}

View main_view(const ShaderSettings& s, Gpu& gpu) {
    View view{.side_share = 0.56F};
    const UserSource source(s.source, ".glsl", view.watched);
    Listing listing = source.listing({"lanes"});
    ShaderProject project;
    try {
        project = read_project(source, view.watched);
        listing = listing_of(project, project.files.front(), source);
        const ShaderSelection chosen = selection_of(project, s);
        listing = listing_of(project, *chosen.listed, source);
        if (!source.is_example) set_channels(project, s, view.watched);
        add_results(view, listing, s, project, chosen, gpu);
    } catch (const InputError& error) {
        const ShaderErrors errors(project, error.what());
        if (errors.first_file != nullptr && s.tab.empty())
            listing = listing_of(project, *errors.first_file, source);
        errors.mark(listing.shown);
        view = {.problem = errors.text, .watched = view.watched, .side_share = view.side_share};
        view.side = {problem_text(view.problem)};
    }
    view.side.emplace_back(std::move(listing));
    return view;
}

}  // namespace

Lesson shader_lesson() {
    constexpr int longest_example = 64;
    std::vector<Assignments> recorded;
    for (const Choice& example : shader_examples()) {
        for (int line = 0; line <= longest_example; ++line)
            recorded.push_back({{"source", example.value}, {"line", std::to_string(line)}});
    }
    return {.name = "shader",
            .menu_label = "Your shader",
            .question = "Why is my shader slow?",
            .summary = "See how many lanes are active in each line of a shader.",
            .defaults = shader_table().defaults(),
            .presets = {{"shadows", "the shadow loop", {{"line", "26"}}},
                        {"julia", "a Julia set", {{"source", "julia"}}},
                        {"tiles", "tiles and noise", {{"source", "tiles"}}}},
            .main_view = with_settings(shader_table(), main_view),
            .recorded_main = recorded,
            .has_panel = false,
            .source_extensions = {".glsl", ".frag", ".fs", ".fsh", ".comp", ".hlsl", ".json"}};
}

}  // namespace wg
