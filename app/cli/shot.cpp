#include "cli/commands.h"
#include "cli/report.h"
#include "core/codecs.h"
#include "core/files.h"
#include "ui/figure_page.h"
#include "ui/headless.h"
#include "ui/window.h"
#include "view/png_file.h"

namespace wg {
namespace {

const Theme& theme_of(const Arguments& arguments) {
    return arguments.theme == "light" ? light_theme() : dark_theme();
}

template <class Value>
Value option_value(const char* option, const std::string& text, const Codec<Value>& codec) {
    const std::optional<Value> value = codec.parse(text);
    if (!value) throw InputError("Bad value '{}' for {}. It takes {}.", text, option, codec.type.accepts);
    return *value;
}

void wait_for_views(Session& session) {
    session.wait();
    session.rethrow_opening_error();
    if (session.panel_message.is_error) throw DeviceError("{}", session.panel_message.text);
}

// Gives a live kernel's running chart a line to show.
void wait_for_chart(Session& session) {
    const auto until = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (!session.beats().empty() && std::chrono::steady_clock::now() < until) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        session.poll();
    }
}

}  // namespace

void shot_command(const Arguments& arguments) {
    constexpr int largest_side = 8192;
    constexpr Extent smallest_window{800, 450};
    const State state = arguments.state();
    if (lower_case_extension(arguments.output) != ".png")
        throw InputError("Cannot write '{}': shot writes PNG. End the name with .png.", arguments.output);
    require_writable(arguments.output);
    const float scale = option_value("--scale", arguments.scale, codecs::number(0.5F, 4));
    const Extent size = arguments.window_size.empty() ? usual_window_size
                                                      : option_value("--window-size", arguments.window_size,
                                                                     codecs::extent({}, largest_side));
    if (size.width < smallest_window.width || size.height < smallest_window.height) {
        throw InputError("The window is at least {}x{}. Give --window-size a larger one.",
                         smallest_window.width, smallest_window.height);
    }

    Session session(state);
    wait_for_views(session);
    if (arguments.window) wait_for_chart(session);
    write_png(arguments.output, arguments.window ? render_window(session, theme_of(arguments), size, scale)
                                                 : render_figure(session, theme_of(arguments), scale));
    const View& view = *session.main().view;
    if (view.figures.empty() && !view.unavailable.empty())
        say("The figure has no results: " + view.unavailable.front().reason);
}

void window_command(const Arguments& arguments) {
    const State state = arguments.state();
    if (run_window(state, theme_of(arguments))) return;

    Session session(state);
    wait_for_views(session);
    const std::filesystem::path file = unused_file_name("warpglass", ".png");
    say(fmt::format("There is no display, so the window cannot open. Saving its opening screen as {}.",
                    file.string()));
    fmt::print("{}", Report(state.lesson->name, state.settings,
                            {session.main().view.get(), session.panel().view.get()})
                         .table({}));
    write_png(file, render_window(session, theme_of(arguments), usual_window_size, 1));
}

}  // namespace wg
