#include "ui/window.h"

#include "cli/commands.h"
#include "core/files.h"
#include "core/text.h"
#include "documents/report.h"
#include "ui/headless.h"
#include "view/png_file.h"

namespace wg {

void window_command(const Arguments& arguments) {
    const Shade theme = arguments.figure_options().theme;
    const RemotePtr remote = arguments.remote();
    if (run_window({arguments.document(), arguments.devices(), remote,
                    arguments.figure.contains("theme") ? std::optional(theme) : std::nullopt,
                    arguments.present, arguments.run_source}))
        return;

    Session session(arguments.trusted_document(), arguments.devices(), remote);
    wait_for_views(session);
    const std::filesystem::path file = unused_file_name("warpglass", ".png");
    say(fmt::format("There is no display, so the window cannot open. Saving its opening screen as {}.",
                    file.string()));
    const Results& results = session.results();
    fmt::print("{}", Report(results.state.lesson->name, results.state.settings,
                            {results.main.get(), results.panel.get()})
                         .table({}));
    write_file(file, encode_png(render_window(session, {{theme}, arguments.present}, usual_window_size, 1)));
}

}  // namespace wg
