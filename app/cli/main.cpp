#include <chrono>

#include "backends/local_backends.h"
#include "backends/remote/remote.h"
#include "backends/remote/server.h"
#include "cli/commands.h"
#include "core/abandonable.h"
#include "core/error.h"
#include "core/task.h"
#include "core/terminal.h"
#include "core/text.h"
#include "instrument/cuda_tools.h"
#include "platform/error_dialog.h"
#include "platform/startup.h"
#include "platform/system.h"
#include "platform/terminal.h"
#include "scene/import/import.h"

namespace {

wg::BackendsPtr backends_for(const std::string& remote_command) {
    if (remote_command.empty()) return wg::local_backends();
    return std::make_shared<wg::Remote>(remote_command, wg::local_backends());
}

// Returns the exit status.
int run(const wg::Arguments& arguments) {
    switch (arguments.command) {
        case wg::Command::window: wg::window_command(arguments); break;
        case wg::Command::list: wg::list_command(arguments); break;
        case wg::Command::doctor: wg::doctor_command(arguments); break;
        case wg::Command::measure: wg::measure_command(arguments); break;
        case wg::Command::cuda: return wg::cuda_command(arguments);
        case wg::Command::shot: wg::shot_command(arguments); break;
        case wg::Command::record: wg::record_command(arguments); break;
        case wg::Command::handout: wg::export_command(arguments); break;
        case wg::Command::link: wg::link_command(arguments); break;
        case wg::Command::exercises: wg::exercises_command(arguments); break;
        case wg::Command::bench: wg::bench_command(arguments); break;
        case wg::Command::glossary: wg::glossary_command(arguments); break;
        case wg::Command::worker: wg::worker_command(arguments); break;
        case wg::Command::serve: wg::serve_remote(arguments.backends); break;
    }
    return 0;
}

// Shows progress only after a second, and only on a terminal. The window shows its own progress.
wg::ProgressListener progress_on_terminal(wg::Command command) {
    using Clock = std::chrono::steady_clock;
    if (command == wg::Command::window || command == wg::Command::worker || command == wg::Command::serve ||
        !wg::is_standard_error_a_terminal())
        return {};
    return [start = Clock::now()](const wg::TaskProgress& progress) {
        if (Clock::now() - start > std::chrono::seconds(1)) wg::show_status(progress.text());
    };
}

// Editors recognise "file:line: message" only at the start of a line.
bool starts_with_place(std::string_view message) {
    const std::string_view place = message.substr(0, message.find(": "));
    const size_t colon = place.rfind(':');
    return colon != std::string_view::npos && wg::parse_integer(place.substr(colon + 1));
}

int fail(const std::string& reason, int status) {
    wg::say(starts_with_place(reason) ? reason : "warpglass: " + reason);
    if (wg::is_started_from_desktop()) wg::show_error_dialog(reason);
    return status;
}

// Returns the exit status.
int run_command_line(int count, char** words) {
    try {
        wg::set_model_importer(wg::import_model);
        int status = 0;
        if (auto arguments = wg::parse_arguments(wg::start_program(count, words))) {
            arguments->backends = backends_for(arguments->remote_command);
            if (arguments->run_source) arguments->backends->cuda_tools()->allow_all();
            const wg::TaskScope scope({}, progress_on_terminal(arguments->command));
            status = run(*arguments);
            wg::show_status("");
        }
        return std::fflush(stdout) == 0 ? status : fail("Cannot write to standard output.", 1);
    } catch (const wg::InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail(wg::out_of_memory, 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}

}  // namespace

int main(int count, char** words) {
    wg::keep_freed_memory();
    const int status = run_command_line(count, words);
    wg::exit_if_work_is_running(status);
    return status;
}
