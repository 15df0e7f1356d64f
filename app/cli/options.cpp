// The command line's grammar and help.
#include <CLI/CLI.hpp>

#include "cli/arguments.h"
#include "core/command_line.h"
#include "core/paths.h"
#include "core/text.h"
#include "core/version.h"
#include "platform/system.h"

namespace wg {
namespace {

constexpr const char* any_target = "A lesson, tour, link, figure, model, shader, kernel or recording";

void add_device_options(CLI::App& command, Arguments& arguments) {
    command.add_option("--graphics", arguments.graphics, std::string(graphics_forms))->type_name("DEVICE");
    command.add_option("--compute", arguments.compute, std::string(compute_forms))->type_name("DEVICE");
    command
        .add_option("--remote", arguments.remote_command,
                    "Run the devices on a server: a command that starts Warpglass there, such as \"ssh HOST "
                    ".local/bin/warpglass\"")
        ->type_name("COMMAND")
        ->check([](const std::string& text) { return trim(text).empty() ? "it needs a command" : ""; });
}

void add_state_options(CLI::App& command, Arguments& arguments) {
    command.add_option("--set", arguments.sets, "Change a setting; repeatable. 'warpglass list' shows them")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--preset", arguments.preset, "Start from one of the lesson's presets")
        ->type_name("NAME");
    command.add_flag(escaped_flag, "Read a code such as {U+0022} as its character, in every argument");
    add_device_options(command, arguments);
}

void add_document_options(CLI::App& command, Arguments& arguments) {
    command.add_option("--step", arguments.step, "One step of the tour")->type_name("NAME");
    command.add_flag("--run-source", arguments.run_source,
                     "Run the main of a CUDA file, and the source files that a tour or figure names");
}

void add_figure_option(CLI::App& command, Arguments& arguments, const SettingSpec& spec) {
    const auto store = [&arguments, key = spec.key](const std::string& value) {
        arguments.figure[key] = value;
    };
    if (spec.type.kind == SettingKind::toggle) {
        command.add_flag_callback("--" + spec.key, [store] { store("on"); }, spec.help);
    } else {
        command.add_option("--" + spec.key)->description(spec.help)->type_name(spec.label)->each(store);
    }
}

// Adds the options that the window and `shot` share.
void add_screen_options(CLI::App& command, Arguments& arguments) {
    add_state_options(command, arguments);
    command.add_option("--pin", arguments.pins, "Compare with the result under this setting; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--pin-graphics", arguments.pin_graphics, "Compare with this device's draw")
        ->type_name("DEVICE");
    command.add_option("--pin-compute", arguments.pin_compute, "Compare with this device's kernel")
        ->type_name("DEVICE");
    command.add_flag("--present", arguments.present, "Presenter mode");
    add_document_options(command, arguments);
}

void add_shot_options(CLI::App& shot, Arguments& arguments) {
    shot.add_option("target", arguments.target, any_target)->required();
    shot.add_option(
            "-o,--output", arguments.output,
            "The file to write; for a tour, the folder. A CSV file has a heatmap's value for each pixel")
        ->type_name("OUT.png|.svg|.pdf|.gif|.csv|FOLDER")
        ->required();
    shot.add_option("--format", arguments.format, "Of a tour's figures")
        ->check(CLI::IsMember({"png", "svg", "pdf", "gif"}));
    const Settings options = figure_options_table().defaults();
    for (const SettingSpec& spec : options.specs()) add_figure_option(shot, arguments, spec);
    for (const AnnotationOption& option : annotation_options()) {
        shot.add_option(std::string("--") + option.key)
            ->description(option.help)
            ->type_name(option.form)
            ->take_all()
            ->each([&arguments, key = option.key](const std::string& value) {
                arguments.annotations.emplace_back(key, value);
            });
    }
    shot.add_flag("--no-annotations", arguments.no_annotations,
                  "Leave out the annotations that the figure has stored");
    shot.add_flag_callback(
            "--window", [&arguments] { arguments.figure["panel"] = "window"; },
            "The whole window, with its controls and the CUDA panel")
        ->excludes("--panel");
    add_screen_options(shot, arguments);
}

void add_export_options(CLI::App& command, Arguments& arguments) {
    command.add_option("tour", arguments.target, "A file, or a shipped tour's name")->required();
    command.add_option("-o,--output", arguments.output, "The folder to write")
        ->type_name("FOLDER")
        ->required();
    add_figure_option(command, arguments, figure_options_table().defaults().spec("theme"));
    add_device_options(command, arguments);
    command.add_flag("--run-source", arguments.run_source, "Let the tour run the source files that it names");
}

void add_link_options(CLI::App& command, Arguments& arguments) {
    command.add_option("target", arguments.target, "A lesson, a shipped tour, a figure or another link")
        ->required();
    command.add_option("--page", arguments.page, "Where you published the browser version; it is remembered")
        ->type_name("ADDRESS");
    CLI::Option* embed =
        command.add_flag("--embed", arguments.embed, "Print HTML that shows the picture in your own page");
    command.add_option("--controls", arguments.controls, "The settings that the embedded lesson offers")
        ->type_name("KEY,KEY")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->needs(embed);
    add_figure_option(command, arguments, figure_options_table().defaults().spec("theme"));
    command.get_option("--theme")->needs(embed);
    add_screen_options(command, arguments);
}

void add_cuda_options(CLI::App& command, Arguments& arguments) {
    programs::Options& program = arguments.program;
    const auto is_count = [](const std::string& text) {
        return parse_integer(text).value_or(0) > 0 && !text.starts_with('0')
                   ? ""
                   : "it takes a whole number, from 1";
    };
    command.add_option("files", program.files, "The program's .cu, .cpp and .c files")
        ->type_name("FILE")
        ->required();
    command.add_option("-I", program.include_folders, "Look for headers in this folder; repeatable")
        ->type_name("DIR")
        ->allow_extra_args(false);
    command.add_option("-D", program.macros, "Define a macro; repeatable")
        ->type_name("NAME[=VALUE]")
        ->allow_extra_args(false);
    command
        .add_option("--compute", arguments.compute,
                    fmt::format("{}. The model always runs first; an NVIDIA GPU then adds times",
                                program_compute_forms))
        ->type_name("DEVICE");
    command.add_option("--report", arguments.output, "Also write the results as JSON")->type_name("OUT.json");
    command.add_flag_callback(
        "--no-checks", [&program] { program.checks = false; },
        "Run faster, without looking for races and uninitialised data");
    command
        .add_option("--sample", program.sample,
                    "Run only N blocks of each launch, for estimated counts alone")
        ->type_name("N")
        ->check(is_count);
    command
        .add_option("--max-steps", program.max_steps,
                    fmt::format("Call a block endless after N instructions; the default is {}",
                                ptx::default_max_steps))
        ->type_name("N")
        ->check(is_count);
    command.footer(
        "Words after -- are the program's arguments. For nvcc's other options, set NVCC_APPEND_FLAGS.\n"
        "The exit status is 2 if the program does not compile or is not supported, 3 if a kernel has a "
        "mistake, and "
        "otherwise the program's own.");
}

void add_commands(CLI::App& app, Arguments& arguments) {
    const auto add = [&](Command command, const char* name, const char* help) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&arguments, command] {
            arguments.command = command;
        });
    };
    add(Command::list, "list", "The lessons, with their settings and presets, and the tours")
        .add_flag("--json", arguments.json, "For scripts");

    CLI::App& doctor = add(
        Command::doctor, "doctor",
        "Try each lesson and say what will be live, recorded or modelled, and how to get what is missing");
    doctor.add_option("tour", arguments.target, "Try this tour's steps instead");
    doctor.add_flag("--json", arguments.json, "For scripts");
    add_device_options(doctor, arguments);
    add_document_options(doctor, arguments);

    CLI::App& measure = add(Command::measure, "measure", "Print a lesson's metrics");
    measure.add_option("target", arguments.target, any_target)->required();
    measure.add_option("--sweep", arguments.sweeps, "Measure each of these values; repeatable")
        ->type_name("KEY=A,B,C")
        ->allow_extra_args(false);
    measure.add_flag("--csv", arguments.csv, "A row for each metric")
        ->excludes(measure.add_flag("--json", arguments.json, "A line for each combination of settings"));
    add_state_options(measure, arguments);
    add_document_options(measure, arguments);

    add_cuda_options(
        add(Command::cuda, "cuda", "Run a CUDA program with no GPU, and show its costs and mistakes"),
        arguments);

    add_shot_options(add(Command::shot, "shot", "Save a figure as PNG, SVG, PDF or GIF; needs no display"),
                     arguments);

    CLI::App& record =
        add(Command::record, "record", "Store this machine's real results, to be shown on any other");
    record.add_option("lessons", arguments.lessons, "All, unless some are named");
    record.add_option("-o,--output", arguments.output, "The recording to write")
        ->type_name("FILE.wgr")
        ->required();
    add_state_options(record, arguments);

    add_export_options(
        add(Command::handout, "export", "Write a tour as a handout that any browser opens offline"),
        arguments);

    add_link_options(add(Command::link, "link", "Print a link that opens this view in the browser version"),
                     arguments);

    CLI::App& exercises = add(Command::exercises, "exercises", "The exercises, and which you have solved");
    exercises.add_option("target", arguments.target, "A lesson or an exercise file; with none, every lesson");
    CLI::Option* submissions =
        exercises
            .add_option("--submissions", arguments.submissions,
                        "Check the students' kernels in this folder, and print a CSV table")
            ->type_name("FOLDER");
    exercises.add_option("-o,--output", arguments.output, "Write that table to a new file")
        ->type_name("OUT.csv")
        ->needs(submissions);
    exercises.add_flag("--check", arguments.check, "Try each one's cases, start, solution and wrong answers")
        ->excludes(submissions);

    CLI::App& bench = add(Command::bench, "bench", "Time kernels, drawing and the window");
    bench.add_flag("--json", arguments.json, "For scripts");
    bench.add_option("--compute", arguments.compute, "auto, cuda[:N] or vulkan[:N]")->type_name("DEVICE");

    bench.add_option("--only", arguments.only, "Run this part; repeatable")
        ->check(CLI::IsMember({"kernels", "drawing", "window", "stepping"}));
    bench.add_option("--probe", arguments.probe)->group("");

    add(Command::glossary, "glossary", "What a term means, with its Chinese name and other vendors' names")
        .add_option("words", arguments.target, "What to look for; with none, every term")
        ->expected(0, -1)
        ->multi_option_policy(CLI::MultiOptionPolicy::Join)
        ->delimiter(' ');

    add(Command::worker, "worker", "").group("")->add_option("device", arguments.compute)->required();
    add(Command::serve, "serve", "").group("");
}

// Does for these names what Windows's shells leave undone.
void read_windows_paths(Arguments& arguments) {
    for (const std::string& name : {arguments.output, arguments.submissions}) {
        if (name.find('"') != std::string::npos)
            throw InputError(
                "'{}' has a quote in it. If you ended a folder's name with a backslash, leave that out.",
                name);
    }
    for (std::string* name : {&arguments.target, &arguments.output}) *name = typed_path(*name).string();
}

}  // namespace

std::optional<Arguments> parse_arguments(std::vector<std::string> words) {
    Arguments arguments;
    CLI::App app("Warpglass shows what a GPU really does. With no command it opens the window.", "warpglass");
    app.set_version_flag("--version", version());
    app.allow_windows_style_options(false);  // a path may start with a slash
    app.require_subcommand(0, 1);
    app.add_option("target", arguments.target, any_target);
    add_screen_options(app, arguments);
    add_figure_option(app, arguments, figure_options_table().defaults().spec("theme"));
    add_commands(app, arguments);
    // The words after -- belong to the user's program, whatever they look like.
    if (words.size() > 1 && words[1] == "cuda") {
        const auto separator = std::ranges::find(words, "--");
        if (separator != words.end()) arguments.program.arguments.assign(separator + 1, words.end());
        words.erase(separator, words.end());
    }
    words = without_escapes(std::move(words));
    try {
        // CLI11 takes them in reverse, without the program's name.
        app.parse(std::vector(words.rbegin(), words.rend() - 1));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> commands = app.get_subcommands();
        if (commands.empty()) {
            throw InputError(
                "{}. The commands are list, doctor, measure, cuda, shot, record, export, link, exercises, "
                "bench and glossary; see 'warpglass --help'.",
                error.what());
        }
        throw InputError("{}. See 'warpglass {} --help'.", error.what(), commands.front()->get_name());
    }
    if (has_windows_paths) read_windows_paths(arguments);
    return arguments;
}

}  // namespace wg
