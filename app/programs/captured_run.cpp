#include "programs/captured_run.h"

#include "core/files.h"
#include "core/task.h"
#include "programs/execute.h"
#include "programs/host_lines.h"
#include "ptx/names.h"
#include "runtime/saved_launches.h"

namespace wg::programs {
namespace {

void show_launch_progress(const runtime::Running& running) {
    report_progress({"Running " + ptx::plain_name(running.symbol) + " on the model",
                     static_cast<double>(running.blocks_done) / static_cast<double>(running.blocks)});
}

void read_saved_launches(CapturedRun& run, const std::filesystem::path& folder, uint64_t first,
                         const SourceFiles& sources) {
    // A launch's data and the states of its bytes, with room for its code.
    constexpr size_t most_megabytes = 3 * runtime::most_saved_launch_bytes >> 20;
    const uint64_t end = std::min(first + runtime::LaunchSaver::most_launches, run.history.launches);
    for (uint64_t number = first; number < end; ++number) {
        const std::filesystem::path file = runtime::saved_launch_file(folder, number);
        if (!std::filesystem::exists(file)) continue;
        run.saved[number] = runtime::decode_launch(read_file(file, "saved launch", most_megabytes));
        run.saved[number].library_folders = sources.library_folders;
    }
}

}  // namespace

CapturedRun run_captured(const BuiltProgram& built, const Nvcc& nvcc, const SourceFiles& sources,
                         const Options& options, uint64_t first_saved, const std::function<void()>& watch) {
    const std::string activity = "Running " + sources.files().front().filename().string();
    CapturedRun run;
    run.history.lists_launches = true;
    runtime::Settings settings = settings_for(built, nvcc, sources, options);
    settings.launch_folder = nvcc.folder().string();
    settings.first_saved_launch = first_saved;
    UserProcess process;
    process.capture_output([&](std::string_view text) {
        const size_t room = CapturedRun::most_output_bytes - run.output.size();
        run.output += text.substr(0, room);
        run.is_output_cut = run.is_output_cut || text.size() > room;
    });
    start_program(process, built, nvcc, sources, options, settings);
    report_progress({activity});

    bool is_launch_shown = false;
    const auto notice = [&](const runtime::Message& message) {
        const auto* running = std::get_if<runtime::Running>(&message);
        if (running != nullptr) show_launch_progress(*running);
        if (std::exchange(is_launch_shown, running != nullptr) && running == nullptr) {
            report_progress({activity});
            process.send("\n");  // the program waits for this
        }
    };
    MessageReader reader;
    while (const std::optional<std::string> bytes = process.receive()) {
        throw_if_cancelled();
        watch();
        reader.read(*bytes, run.history, notice);
    }
    reader.finish(run.history);
    run.history.exit = process.status();
    run.history.host_lines = host_lines_of(run.history, built.program, nvcc, sources);
    read_saved_launches(run, nvcc.folder(), first_saved, sources);
    return run;
}

}  // namespace wg::programs
