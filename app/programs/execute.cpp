#include "programs/execute.h"

#include "programs/host_lines.h"
#include "programs/progress.h"

namespace wg::programs {

void MessageReader::read(std::string_view bytes, History& history,
                         const std::function<void(const runtime::Message&)>& notice) {
    unread_ += bytes;
    size_t start = 0;
    for (size_t end = unread_.find('\n'); end != std::string::npos; end = unread_.find('\n', start)) {
        std::optional<runtime::Message> message =
            runtime::decode_message(std::string_view(unread_).substr(start, end - start));
        start = end + 1;
        if (!message) {
            history.has_lost_messages = true;
            continue;
        }
        notice(*message);
        history.add(std::move(*message));
    }
    unread_.erase(0, start);
}

void MessageReader::finish(History& history) const {
    history.has_lost_messages = history.has_lost_messages || !unread_.empty();
}

runtime::Settings settings_for(const BuiltProgram& built, const Nvcc& nvcc, const SourceFiles& sources,
                               const Options& options) {
    return {.chip = options.chip,
            .checks = options.is_checked(),
            .sample = options.sample,
            .max_steps = options.max_steps,
            .registers = built.registers,
            .library_folders = sources.library_folders,
            .toolkit_version = nvcc.version()};
}

void start_program(UserProcess& process, const BuiltProgram& built, const Nvcc& nvcc,
                   const SourceFiles& sources, const Options& options, runtime::Settings settings) {
    settings.descriptor = process.descriptor();
    process.start({.program = built.program,
                   .arguments = options.arguments,
                   .environment = {{runtime::settings_variable,
                                    nvcc.write("settings.json", runtime::encode(settings)).string()}},
                   .own_name = sources.files().front().stem().string()});
}

History execute(const BuiltProgram& built, const Nvcc& nvcc, const SourceFiles& sources,
                const Options& options, const std::filesystem::path& snapshot_folder) {
    runtime::Settings settings = settings_for(built, nvcc, sources, options);
    settings.snapshot_folder = snapshot_folder.string();
    UserProcess process;
    start_program(process, built, nvcc, sources, options, settings);
    History history;
    history.lists_launches = options.wants_report;
    ProgressLine progress;
    const auto show_progress = [&](const runtime::Message& message) {
        if (const auto* running = std::get_if<runtime::Running>(&message)) {
            progress.show(*running);
        } else if (progress.erase()) {
            process.send("\n");  // the program waits for this before it prints again
        }
    };
    MessageReader reader;
    while (const std::optional<std::string> bytes = process.receive())
        reader.read(*bytes, history, show_progress);
    progress.erase();
    reader.finish(history);
    history.exit = process.status();
    history.is_interrupted = take_interrupt();
    history.host_lines = host_lines_of(history, built.program, nvcc, sources);
    return history;
}

}  // namespace wg::programs
