// What does my kernel do, and why is it slow?
#include "lessons/kernel/launch_panel.h"
#include "lessons/kernel/line_costs.h"
#include "lessons/shared/cuda_lesson.h"
#include "model/sm/occupancy.h"

namespace wg {
namespace {

// The longest menu of launches or blocks. Others can be typed.
constexpr uint64_t most_menu_rows = 12;

void add_unavailable(View& view, std::initializer_list<const char*> names, const std::string& reason) {
    for (const char* name : names) view.unavailable.push_back({name, "", reason});
}

void add_no_counts(View& view, const std::string& reason) {
    add_unavailable(
        view,
        {"lane_efficiency", "shared_wavefronts", "global_sectors", "findings", "blocks_per_sm", "occupancy"},
        reason);
    view.cards = {"registers", "spill_store_bytes", "stack_bytes"};
}

void add_code(View& view, const CodeReport& code, const Provenance& source) {
    view.metrics.insert(view.metrics.end(),
                        {count_metric("registers", code.registers, "registers per thread", source),
                         bytes_metric("spill_store_bytes", code.spill_store_bytes, "of spill stores", source),
                         bytes_metric("stack_bytes", code.stack_bytes, "of local memory", source)});
}

void add_occupancy(View& view, const CodeReport& code, const UserLaunch& launch, int architecture) {
    const SmLimits& limits = limits_of(architecture);
    const Occupancy occupancy = occupancy_of(limits, {static_cast<int>(launch.block.volume()), code.registers,
                                                      code.shared_bytes + launch.shared_bytes});
    const Provenance model{Source::modelled, fmt::format("sm_{}", limits.architecture)};
    add_note(view, limits_note(architecture));
    view.metrics.insert(view.metrics.end(),
                        {count_metric("blocks_per_sm", occupancy.blocks, "blocks on an SM", model),
                         share_metric("occupancy", occupancy.share, "occupancy", model)});
}

void show_recording(View& view, SourceFile& file, const KernelRun& run) {
    const KernelProfile& profile = *run.recorded->profile;
    const Provenance& source = view.provenance.emplace(run.recorded->device.provenance);
    const bool is_logged = profile.logged_blocks > 0;
    const Provenance model{.source = Source::modelled,
                           .device = is_logged ? short_device_name(source.device) + " log" : run.chip.name,
                           .older_source = source.older_source};
    add_code(view, *run.recorded->code, source);
    add_profile(view, file, profile, is_logged ? source : model, model);
    if (run.has_recorded_block) {
        add_occupancy(view, *run.recorded->code, run.launch, architecture_of(run.recorded->device));
    } else {
        add_unavailable(view, {"blocks_per_sm", "occupancy"},
                        "The recording does not have the block's size.");
    }
    view.cards = {"registers", "lane_efficiency", "shared_wavefronts", "global_sectors"};
    if (!profile.is_complete)
        add_note(view,
                 fmt::format("Passes and sectors are estimated from {}.",
                             count_of(profile.logged_blocks, "block")),
                 Ink::muted);
    std::vector<Action> actions;
    if (run.why_no_compiler.empty()) actions = {{.label = "Run it on the model", .compute = "model"}};
    add_note(view, "These counts come from the recording, which has no steps. " + run.why_no_compiler,
             Ink::muted, std::move(actions));
}

void ask_for_consent(View& view, const KernelRun& run) {
    Text choices{.text = "Warpglass asks once for each file.",
                 .actions = {{.label = "Run it", .runs_main = run.path}},
                 .is_prose = true};
    if (run.kernel != nullptr)
        choices.actions.push_back(
            {"Launch a kernel with test data instead", {{"kernel", setting_name(*run.kernel)}}});
    view.side = {Heading{"Run this program?"},
                 Text{.text = fmt::format(
                          "{} has a main function, which gives the launches and their data. It runs on "
                          "this computer like any program, so it can read and change your files. Run "
                          "it only if you trust whoever wrote it.",
                          run.source.path.filename().string()),
                      .ink = Ink::text,
                      .is_prose = true},
                 choices};
    const std::string reason = "Its main was not run. Add --run-source if you trust whoever wrote it.";
    add_no_counts(view, reason);
    view.notes.push_back(run.kernel == nullptr ? reason
                                               : fmt::format("{} This is what the compiler can tell of {}.",
                                                             reason, setting_name(*run.kernel)));
}

// Lists the numbers around the chosen one.
void add_menu(FormRow& row, uint64_t chosen, uint64_t count,
              const std::function<Choice(uint64_t)>& choice_of) {
    const uint64_t first =
        std::min(chosen - std::min(chosen, most_menu_rows / 2), count - std::min(count, most_menu_rows));
    for (uint64_t number = first; number < std::min(first + most_menu_rows, count); ++number) {
        const Choice choice = choice_of(number);
        row.choices.push_back(choice.value);
        row.choice_labels.push_back(choice.label);
    }
    row.value = choice_of(chosen).value;
}

Form launch_chooser(const KernelRun& run, const KernelSettings& s, uint64_t block) {
    const StepKeys keys;
    Form form{.is_one_line = true};
    if (run.program) {
        FormRow& row = form.rows.emplace_back(
            FormRow{.label = "Launch", .key = "launch", .also_sets = from_first_step()});
        add_menu(row, s.launch - 1, run.program->launches.size(), [&](uint64_t number) {
            return Choice{std::to_string(number + 1),
                          fmt::format("{} of {}   {}", number + 1, run.program->launch_count,
                                      launch_call(launch_of(*run.program->launches[number])))};
        });
    }
    if (run.plan && run.kernel != nullptr && own_kernels(*run.compiled).size() > 1 &&
        !run.launch_file_text.empty()) {
        form.rows.push_back(run.plan->form("").rows.front());
        form.rows.back().id = "chooser/kernel";
    }
    const Shape3 grid = run.launch.grid;
    FormRow& row = form.rows.emplace_back(
        FormRow{.label = "Block", .key = keys.block, .also_sets = {{keys.step, "0"}, {keys.mistake, "0"}}});
    add_menu(row, block, grid.volume(), [&](uint64_t number) {
        const uint64_t rest = number / grid.x;
        return Choice{std::to_string(number),
                      grid.volume() == grid.x ? fmt::format("{} of {}", number, grid.x)
                      : grid.z == 1           ? fmt::format("{} at ({}, {})", number, number % grid.x, rest)
                                              : fmt::format("{} at ({}, {}, {})", number, number % grid.x,
                                                            rest % grid.y, rest / grid.y)};
    });
    return form;
}

// The findings as the user should read them. Each is also a note, for commands.
std::vector<ptx::Finding> readable_findings(View& view, const KernelRun& run) {
    std::vector<ptx::Finding> findings = run.outcome->findings;
    for (ptx::Finding& finding : findings) {
        finding.message = run.with_typed_paths(finding.message);
        // In an exercise, finding the fix is the task.
        finding.fix = run.is_exercise() ? "" : run.with_typed_paths(finding.fix);
        const ptx::Place place = finding.places.empty() ? ptx::Place{run.path} : finding.places.front();
        view.notes.push_back(fmt::format("{}:{}: {}: {} {}", run.with_typed_paths(place.file), place.line,
                                         to_string(finding.kind), finding.message, finding.fix));
    }
    return findings;
}

void add_guesses(View& view, const KernelRun& run, Blocks& findings) {
    const std::vector<std::string> guesses = run.plan->guesses();
    if (guesses.empty()) return;
    add_note(view,
             fmt::format("These are guesses: {}. {}", join(guesses, " "),
                         findings.empty()
                             ? "The results hold only for them."
                             : "A wrong guess may be the cause of the mistake, so set the launch first."),
             findings.empty() ? Ink::muted : Ink::warning);
    for (Block& finding : findings) {
        Text& card = std::get<Text>(finding);
        card.ink = Ink::warning;
        if (!card.title.empty()) card.title += ", perhaps from a guess";
    }
}

void add_steps(View& view, SourceFile& file, const KernelRun& run, const KernelSettings& s) {
    const std::vector<ptx::Finding> findings = readable_findings(view, run);
    view.side_is_picture = true;
    // The form stays in view as long as it alone gives the launch.
    view.folds_panel =
        run.program || !run.launch_file_text.empty() || (run.is_exercise() && run.plan->guesses().empty());
    Stepper stepper;
    try {
        if (!run.saved) throw InputError("It begins with too much memory.");
        stepper = make_stepper(run.saved, findings, s, run.path, file, {.is_narrow = !view.folds_panel});
    } catch (const InputError& error) {
        stepper.notes = {fmt::format("This launch cannot be stepped through. {}", error.what())};
        for (const ptx::Finding& finding : findings)
            stepper.findings.emplace_back(Text{finding.message + " " + finding.fix, Ink::bad});
    }
    view.side = {launch_chooser(run, s, stepper.block)};
    std::ranges::move(stepper.picture, std::back_inserter(view.side));
    if (run.plan) add_guesses(view, run, stepper.findings);
    std::ranges::move(stepper.findings, std::back_inserter(view.body));
    view.footer = std::move(stepper.timeline);
    view.timeline_steps = stepper.steps;
    view.timeline_start = stepper.start;
    for (const std::string& note : stepper.notes) add_note(view, note);
}

void show_launch(View& view, SourceFile& file, const KernelRun& run, const KernelSettings& s) {
    const Provenance& model = view.provenance.emplace(Source::modelled, run.chip.name);
    const ptx::Outcome& outcome = *run.outcome;
    add_profile(view, file, profile_of(outcome, run.path), model, model);
    view.metrics.push_back(
        count_metric("findings", static_cast<double>(outcome.findings.size()), "mistakes found", model));
    view.cards = {"occupancy", "lane_efficiency", "shared_wavefronts", "global_sectors"};
    add_steps(view, file, run, s);
    if (outcome.findings.empty() && outcome.ending == ptx::Ending::finished && !outcome.lost_checks)
        view.body.emplace_back(Text{"✓ No race or bad access was found in this launch.", Ink::good});
    if (run.kernel != nullptr)
        add_occupancy(view, run.kernel->report, run.launch, run.compiled->code.architecture);
    if (outcome.ending == ptx::Ending::trap && run.plan) add_note(view, "A thread called __trap().");
    if (outcome.ending != ptx::Ending::finished)
        add_note(view, "The launch ended early, so the counts are for only a part of it.");
    if (outcome.lost_checks && run.plan)
        add_note(view, "The check for races ran out of memory, and may have missed some.");
    if (std::ranges::any_of(outcome.lines, [&](const ptx::LineCounts& line) {
            return line.place.file != run.path && run.compiled->headers.contains(line.place.file);
        }))
        add_note(view, "The totals include lines in headers, which are not shown.", Ink::muted);
}

void add_host_results(View& view, SourceFile& file, const KernelRun& run, const KernelSettings& s) {
    const ProgramRun& program = *run.program;
    view.metrics.push_back(count_metric("launches", static_cast<double>(program.launch_count),
                                        "launches in all", {Source::modelled, run.chip.name}));
    const auto wrong = std::ranges::find_if(program.launches,
                                            [](const auto& each) { return !each->outcome.findings.empty(); });
    if (const auto number = wrong - program.launches.begin() + 1;
        wrong != program.launches.end() && number != s.launch) {
        const Action show{"Show it",
                          from_first_step({{"launch", std::to_string(number)}, {StepKeys().mistake, "1"}})};
        add_note(view, fmt::format("Launch {}, of {}, has a mistake.", number, launch_of(**wrong).kernel),
                 Ink::bad, {show});
    }
    for (const auto& [place, text] : program.host_mistakes) {
        if (place.file == run.path) file.tags[place.line - 1] = {0, "failed", Ink::bad, text};
        add_note(view,
                 place.line > 0
                     ? fmt::format("{}:{}: {}", std::filesystem::path(place.file).filename().string(),
                                   place.line, text)
                     : text,
                 Ink::bad);
    }
    for (const std::string& note : program.notes) add_note(view, note, Ink::muted);
}

void add_output(View& view, const std::string& output) {
    constexpr size_t most_lines = 3;
    constexpr size_t longest_line = 120;
    if (output.empty()) return;
    const std::vector<std::string> lines = split(trim(output), '\n');
    std::vector<std::string> shown;
    for (const std::string& line : std::span(lines).first(std::min(lines.size(), most_lines)))
        shown.push_back(line.size() > longest_line
                            ? line.substr(0, line.find(' ', longest_line)).substr(0, 2 * longest_line) + " …"
                            : line);
    view.side.emplace_back(
        Text{.text = join(shown, "\n"),
             .title = lines.size() > most_lines
                          ? fmt::format("Output: the CUDA panel has all {} lines", lines.size())
                          : "Output"});
}

void show_problem(View& view, SourceFile& file, const KernelRun& run) {
    view.problem = run.problem;
    view.body = {problem_text(run.problem)};
    const std::string start = run.with_typed_paths(run.path) + ":";
    for (const std::string& line : split(run.problem, '\n')) {
        const size_t end = line.find(": ", start.size());
        if (!line.starts_with(start) || end == std::string::npos) continue;
        if (const auto number = parse_integer(line.substr(start.size(), end - start.size())))
            file.errors.emplace(static_cast<int>(*number) - 1, line.substr(end + 2));
    }
    if (!file.errors.empty()) file.focus = file.errors.begin()->first;
}

void show_results(View& view, SourceFile& file, const KernelRun& run, const KernelSettings& s) {
    if (run.kernel != nullptr) {
        const CodeReport& code = run.kernel->report;
        add_code(view, code, view.provenance.emplace(code.provenance));
    }
    if (run.needs_consent) {
        ask_for_consent(view, run);
    } else if (run.outcome) {
        show_launch(view, file, run, s);
    } else {
        const std::string reason = run.program ? "The program launched no kernel." : run.why_no_compiler;
        add_no_counts(view, reason);
        add_note(view, reason);
        if (run.kernel == nullptr) add_unavailable(view, {"registers"}, reason);
    }
    if (run.program) add_host_results(view, file, run, s);
    add_output(view, run.output());
}

// A file with long lines is fitted to those that have counts.
size_t columns_to_fit(const SourceFile& file) {
    constexpr size_t longest_short_line = 64;
    const std::vector<std::string> lines = split(file.text, '\n');
    size_t widest = 0;
    for (const std::string& line : lines) widest = std::max(widest, line.size());
    if (widest <= longest_short_line) return widest;
    widest = 0;
    for (const auto& [line, note] : file.notes)
        widest = std::max(widest, line < std::ssize(lines) ? lines[line].size() : 0);
    return widest;
}

View main_view(const KernelSettings& s, Gpu& gpu) {
    const KernelRun run(s, gpu);
    View view{.watched = run.watched, .side_share = 0.55F};
    Listing listing = run.source.listing({"lanes", "passes", "sectors"});
    if (!run.problem.empty()) {
        show_problem(view, listing.shown, run);
    } else if (run.recorded) {
        show_recording(view, listing.shown, run);
    } else {
        show_results(view, listing.shown, run, s);
    }
    if (listing.copy)
        listing.copy->launch =
            run.plan && run.kernel != nullptr ? run.plan->form("").contents : run.launch_file_text;
    // Hide empty note columns, to leave room for the code.
    if (listing.shown.notes.empty() && run.problem.empty()) listing.shown.note_titles = {""};
    listing.shown.columns = columns_to_fit(listing.shown);
    view.body.insert(run.problem.empty() ? view.body.begin() : view.body.end(), std::move(listing));
    return view;
}

}  // namespace

Lesson kernel_lesson() {
    // The example with a race never runs on a GPU.
    const std::vector<Assignments> recorded =
        combinations({{"source", {"reduce", "particles", "blur"}}}, {{"tab", "sass"}});
    return {.name = "kernel",
            .menu_label = "Your kernel",
            .question = "What does my kernel do?",
            .summary = "Step through a CUDA kernel warp by warp. Each line shows what it costs.",
            .defaults = kernel_settings_table().defaults(),
            .presets = kernel_presets(),
            .main_view = with_settings(kernel_settings_table(), main_view),
            .panel_view = with_settings(kernel_settings_table(), launch_panel),
            .recorded_main = recorded,
            .recorded_panel = recorded,
            .needs_cuda = true,
            .source_extensions = {".cu", ".cuh"}};
}

}  // namespace wg
