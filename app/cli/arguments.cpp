#include "cli/arguments.h"

#include <CLI/CLI.hpp>

#include "core/error.h"
#include "lessons/catalogue.h"

namespace wg {
namespace {

void add_device_options(CLI::App& command, Arguments& arguments) {
    command
        .add_option("--graphics", arguments.graphics,
                    "auto, vulkan[:N], model[:CHIP] or recorded[:NAME|FILE]")
        ->type_name("DEVICE");
    command
        .add_option("--compute", arguments.compute,
                    "auto, cuda[:N], vulkan[:N], recorded[:NAME|FILE] or none")
        ->type_name("DEVICE");
}

void add_state_options(CLI::App& command, Arguments& arguments) {
    command.add_option("--set", arguments.sets, "Change a setting; repeatable. 'warpglass list' shows them")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--preset", arguments.preset, "Start from one of the lesson's presets")
        ->type_name("NAME");
    add_device_options(command, arguments);
}

void add_theme_option(CLI::App& command, Arguments& arguments) {
    command.add_option("--theme", arguments.theme, "dark or light")->check(CLI::IsMember({"dark", "light"}));
}

void add_commands(CLI::App& app, Arguments& arguments) {
    const auto add = [&](Command command, const char* name, const char* help) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&arguments, command] {
            arguments.command = command;
        });
    };
    add(Command::list, "list", "The lessons, with their settings and presets")
        .add_flag("--json", arguments.json, "For scripts");

    CLI::App& doctor = add(Command::doctor, "doctor",
                           "The devices found, what each lesson will use, and how to get what is missing");
    doctor.add_flag("--json", arguments.json, "For scripts");
    add_device_options(doctor, arguments);

    CLI::App& measure = add(Command::measure, "measure", "Print a lesson's figures");
    measure.add_option("target", arguments.target, "A lesson, model or recording")->required();
    measure.add_option("--sweep", arguments.sweeps, "Measure each of these values; repeatable")
        ->type_name("KEY=A,B,C")
        ->allow_extra_args(false);
    measure.add_flag("--csv", arguments.csv, "A row for each figure")
        ->excludes(measure.add_flag("--json", arguments.json, "A line for each combination of settings"));
    add_state_options(measure, arguments);

    CLI::App& shot = add(Command::shot, "shot", "Save a lesson's figure as a PNG; needs no display");
    shot.add_option("target", arguments.target, "A lesson, model or recording")->required();
    shot.add_option("-o,--output", arguments.output, "The file to write")->type_name("OUT.png")->required();
    shot.add_option("--window-size", arguments.window_size, "Of that window; 1600x900 unless told")
        ->type_name("WIDTHxHEIGHT")
        ->needs(shot.add_flag("--window", arguments.window,
                              "The whole window, with its controls and the CUDA panel"));
    shot.add_option("--scale", arguments.scale, "Multiplies the image's size in pixels; from 0.5 to 4")
        ->type_name("N");
    add_theme_option(shot, arguments);
    add_state_options(shot, arguments);

    CLI::App& record =
        add(Command::record, "record", "Store this machine's real results, to be shown on any other");
    record.add_option("lessons", arguments.lessons, "All, unless some are named");
    record.add_option("-o,--output", arguments.output, "The recording to write")
        ->type_name("FILE.wgr")
        ->required();
    add_state_options(record, arguments);

    CLI::App& bench = add(
        Command::bench, "bench",
        "Time the transposes against a copy and cuBLAS, the delay from a toggle to its time, and divergence");
    bench.add_flag("--json", arguments.json, "For scripts");
    bench.add_option("--compute", arguments.compute, "auto, cuda[:N] or vulkan[:N]")->type_name("DEVICE");

    add(Command::worker, "worker", "").group("")->add_option("device", arguments.compute)->required();
}

}  // namespace

State Arguments::state() const {
    return state_of(target.empty() ? wg::lessons().front().name : target);
}

State Arguments::state_of(const std::string& lesson_or_file) const {
    State state = opened(opening_state(wg::lessons().front()), lesson_or_file);
    if (!preset.empty()) state.settings.set(state.lesson->preset(preset).settings);
    for (const std::string& assignment : sets) {
        const auto [key, value] = parse_assignment(assignment);
        state.settings.set(key, value);
    }
    if (!graphics.empty()) state.devices.graphics = parse_graphics(graphics);
    if (!compute.empty()) state.devices.compute = parse_compute(compute);
    return state;
}

std::optional<Arguments> parse_arguments(int count, char** words) {
    Arguments arguments;
    CLI::App app("Warpglass shows what a GPU really does. With no command it opens the window.", "warpglass");
    app.set_version_flag("--version", WARPGLASS_VERSION);
    app.require_subcommand(0, 1);
    app.add_option("target", arguments.target, "A lesson, model or recording to open");
    add_state_options(app, arguments);
    add_theme_option(app, arguments);
    add_commands(app, arguments);
    try {
        app.parse(count, words);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> commands = app.get_subcommands();
        if (commands.empty()) {
            throw InputError(
                "{}. The commands are list, doctor, measure, shot, record and bench; see 'warpglass --help'.",
                error.what());
        }
        throw InputError("{}. See 'warpglass {} --help'.", error.what(), commands.front()->get_name());
    }
    return arguments;
}

}  // namespace wg
