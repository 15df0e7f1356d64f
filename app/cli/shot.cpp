#include "cli/commands.h"
#include "cli/output.h"
#include "core/files.h"
#include "core/paths.h"
#include "core/text.h"
#include "documents/figure_format.h"
#include "documents/output_folder.h"
#include "ui/export/caption.h"
#include "ui/export/figure_file.h"
#include "ui/export/headless.h"
#include "ui/export/rewording_check.h"
#include "view/png_file.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

void check_options(const FigureOptions& options, const fs::path& file) {
    const OutputKind kind = shot_kind_of(file);
    const PictureFormat* format = picture_format_of(file);
    const bool is_animated = options.replay || !options.sweep.empty();
    if (options.shows_window() && kind != OutputKind::png)
        throw InputError("The window is saved as PNG only. End the name with .png.");
    if (is_animated && (format == nullptr || !format->can_animate))
        throw InputError("An animation is saved as PNG or GIF only. End the name with .png or .gif.");
    if (options.shows_window() && (options.bare || options.transparent)) {
        throw InputError("--{} is for a figure, not for the window or the presenter screen. Leave it out.",
                         options.bare ? "bare" : "transparent");
    }
    if (options.transparent && format != nullptr && !format->can_be_transparent)
        throw InputError("A {} cannot have a clear background. Leave out --transparent, or save a PNG.",
                         format->name);
    if (is_animated && options.shows_window())
        throw InputError("The window cannot be animated. Leave out --window.");
    if (options.window_size != usual_window_size && !options.shows_window())
        throw InputError("--window-size needs --window or --present.");
    const Extent size = options.window_size;
    if (size.width < smallest_screen.width || size.height < smallest_screen.height) {
        throw InputError("The window is at least {}x{}. Give --window-size a larger one.",
                         smallest_screen.width, smallest_screen.height);
    }
    if (options.shows_window() && std::max(size.width, size.height) * options.scale > most_pixels_across)
        throw InputError("The image would be over {} pixels across. Lower --scale or --window-size.",
                         most_pixels_across);
}

// Collects timings for a while, so that a live kernel's running chart has a line to show.
void wait_for_chart(Session& session) {
    const auto until = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (!session.timings().empty() && std::chrono::steady_clock::now() < until) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        session.poll();
    }
}

struct Shot {
    std::string bytes;
    std::string caption;  // for a file that does not say what it shows
};

Shot heatmap_shot(Results results, Panel panel) {
    if (panel == Panel::all) {
        panel = Panel::main;
        results.panel = results.pinned_panel = nullptr;
    }
    Shot shot{heatmap_csv(results, panel)};
    const Heat& heat = *heatmap_in(results, panel);
    shot.caption = fmt::format("{}{}, for {} × {} pixels. {}", heat.title,
                               heat.suffix.empty() ? "" : ", in " + heat.suffix, heat.values.size.width,
                               heat.values.size.height, source_line(results, panel));
    return shot;
}

class Photographer {
public:
    explicit Photographer(const Arguments& arguments) : arguments_(arguments), session_(arguments.backends) {}

    Shot shoot(const Document& document, const FigureOptions& options, const fs::path& file) {
        Recipe recipe{document.state, options};
        if (options.shows_window()) {
            const Document shown = options.panel == Panel::window ? arguments_.in_window(document) : document;
            recipe.state = shown.state;
            Session session(shown, arguments_.backends, {arguments_.devices()});
            wait_for_views(session);
            wait_for_chart(session);
            session.is_hidden = shown.link && shown.link->is_hidden;
            recipe.sources = sources_in(session.results(), options.panel);
            require_same_sources(document, recipe);
            Display display{{options.theme}, options.panel == Panel::presenter};
            if (shown.link) display.follow(*shown.link);
            display.is_presenting |= options.panel == Panel::presenter;
            return {encode_png(render_window(session, display, options.window_size, options.scale),
                               recipe_text(recipe, file))};
        }
        const std::vector<Results> frames = frames_of(session_, document.state, options);
        recipe.sources = sources_in(frames.front(), options.part());
        require_same_sources(document, recipe);
        for (const Results& frame : frames) {
            const View& view = frame.main ? *frame.main : *frame.panel;
            if (view.metrics.empty() && !view.unavailable.empty())
                say("The figure has no results: " + view.unavailable.front().reason);
        }
        if (shot_kind_of(file) == OutputKind::heatmap) return heatmap_shot(frames.front(), options.panel);
        say_rewording_problems(frames, options);
        return {figure_file(frames, recipe, file),
                options.bare ? suggested_caption(frames.front(), options) : ""};
    }

private:
    // Throws if a regenerated figure would silently show another GPU's results, unless the command changes
    // what the figure shows.
    void require_same_sources(const Document& document, const Recipe& recipe) const {
        const std::optional<Recipe>& old = document.figure;
        if (!old || old->state != recipe.state || old->options.part() != recipe.options.part() ||
            old->sources == recipe.sources)
            return;
        if (!arguments_.graphics.empty() || !arguments_.compute.empty()) return;
        throw DeviceError(
            "'{}' was {}, and here it would be {}. Make it on that GPU, perhaps with --remote, or accept "
            "other "
            "sources by naming them with --graphics and --compute.",
            arguments_.target, old->sources.text(), recipe.sources.text());
    }

    const Arguments& arguments_;
    BlockingSession session_;
};

FigureOptions options_of(const Step& step) {
    return {.title = step.title, .caption = step.answer.empty() ? step.caption : step.answer};
}

// A slide has no result to make a figure of, but the screen can show it.
bool can_shoot(const Step& step, const FigureOptions& options) {
    return !step.slide || options.panel == Panel::presenter || options.panel == Panel::window;
}

void shoot_tour(const Arguments& arguments, Document document) {
    const fs::path folder = arguments.output;
    const std::string extension = "." + arguments.format;
    if (picture_format_of(folder) != nullptr || lower_case_extension(folder) == ".csv")
        throw InputError(
            "A tour has a figure for each step. Give -o a folder, or choose a step with --step.");
    check_options(arguments.figure_options(), "step" + extension);
    OutputFolder output(folder, *document.tour);
    const auto name_for = [&](const Step& step) { return allowed_file_name(step.name + extension); };
    for (const Step& step : document.tour->steps) output.require_replaceable(name_for(step));
    Photographer photographer(arguments);
    for (document.step = 0; document.step < document.tour->steps.size(); ++document.step) {
        const Step& step = document.tour->steps[document.step];
        if (!can_shoot(step, arguments.figure_options())) continue;
        const fs::path file = folder / name_for(step);
        document.state = with_devices(step.state, arguments.devices());
        say(printable(file.string()));
        const Shot shot = photographer.shoot(document, arguments.figure_options(options_of(step)), file);
        output.write({{name_for(step), shot.bytes}});
        if (!shot.caption.empty()) fmt::print("{}\n", printable(file.string() + ": " + shot.caption));
    }
}

}  // namespace

void shot_command(const Arguments& arguments) {
    const Document document = arguments.trusted_document();
    if (document.tour && arguments.step.empty() && !document.link) return shoot_tour(arguments, document);
    FigureOptions stored = document.figure ? document.figure->options
                           : document.tour ? options_of(document.tour->steps[document.step])
                                           : FigureOptions();
    const fs::path file = arguments.output;
    if (arguments.figure.contains("panel")) stored.window_size = usual_window_size;
    // No option turns these off, so a stored one must not stand in the way of what the command asks for.
    if (arguments.figure_options(stored).shows_window()) stored.bare = stored.transparent = false;
    if (const PictureFormat* format = picture_format_of(file))
        stored.transparent &= format->can_be_transparent;
    const FigureOptions options = arguments.figure_options(stored);
    if (document.tour && !can_shoot(document.tour->steps[document.step], options))
        throw InputError("'{}' is a slide, which has no figure. Add --present to save the slide itself.",
                         document.tour->steps[document.step].name);
    check_options(options, file);
    require_replaceable(file, shot_kind_of(file), inputs_of(arguments.target, document.state));
    const Shot shot = Photographer(arguments).shoot(document, options, file);
    write_file(file, shot.bytes);
    if (!shot.caption.empty()) fmt::print("{}\n", printable(shot.caption));
}

}  // namespace wg
