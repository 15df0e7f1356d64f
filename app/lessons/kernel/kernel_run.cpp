#include "lessons/kernel/kernel_run.h"

#include "core/lookup.h"
#include "core/paths.h"
#include "core/terminal.h"
#include "lessons/kernel/kernel_check.h"
#include "lessons/kernel/model_launch.h"
#include "lessons/shared/cuda_lesson.h"
#include "ptx/names.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

class NoCompiler : public DeviceError {
public:
    using DeviceError::DeviceError;
};

// Only the folder's links are resolved, so that headers are looked for beside the name that the user gave.
std::string compiled_path(const fs::path& typed) {
    return (real_path(full_path(typed).parent_path()) / typed.filename()).string();
}

bool gives_launch(const LaunchSettings& settings) {
    return launch_text(settings) != launch_text({});
}

Shape3 shape_of(ptx::Dim3 size) {
    return {static_cast<int>(size.x), static_cast<int>(size.y), static_cast<int>(size.z)};
}

// Turns "a.cu(3): error: x" and "a.cu:3:10: fatal error: x" into "a.cu:3: x". Returns nothing for other
// lines.
std::optional<std::string> plain_error(const std::string& line) {
    if (line.starts_with(' ')) return std::nullopt;
    const size_t error = line.find("error: ");
    if (error == std::string::npos)
        return line.find(runtime::not_supported) != std::string::npos ? std::optional(line) : std::nullopt;
    std::string message = line.substr(error + 7);
    const size_t end = line.rfind(": ", error);
    if (end == std::string::npos || line.starts_with(instance_place)) return message;
    std::string place = line.substr(0, end);
    if (const size_t open = place.rfind('('); place.ends_with(')') && open != std::string::npos)
        place = fmt::format("{}:{}", place.substr(0, open), place.substr(open + 1, place.size() - open - 2));
    const std::vector<std::string> parts = split(place, ':');
    if (parts.size() > 2 && parse_integer(parts[parts.size() - 2])) place.erase(place.rfind(':'));
    const bool is_missing = message.ends_with("No such file or directory");
    return fmt::format(
        "{}: {}{}", place, message,
        is_missing ? ". If the header is in another folder, name that in the setting include" : "");
}

}  // namespace

const std::vector<Preset>& kernel_presets() {
    static const std::vector<Preset> all{
        {"race", "a wrong sum", {{"source", "race"}}},
        {"particles", "particles", {{"source", "particles"}}},
        {"blur", "a blur", {{"source", "blur"}}},
        {"mended",
         "the reduction, mended",
         {{"kernel", "sum_halving"}, {"args", "n=1048576"}, {"grid", "4096"}}}};
    return all;
}

UserLaunch launch_of(const runtime::Launched& launched) {
    return {ptx::plain_name(launched.symbol), shape_of(launched.grid), shape_of(launched.block),
            static_cast<int>(launched.shared_bytes)};
}

KernelRun::KernelRun(const KernelSettings& settings, Gpu& gpu)
    : source(settings.source, ".cu", watched),
      path(compiled_path(source.path)),
      device(gpu.compute_device().value_or(DeviceInfo())),
      chip(device.is_model() ? chip_like(device.provenance.device) : default_compute_chip()),
      settings_(settings),
      workload_(workload_settings(settings)) {
    // Version 0.1 guessed launches in its own way, so the time in its recordings goes with their own counts.
    // The examples' launches were never guessed.
    const KernelResultPtr old = recorded_profile(gpu);
    const bool is_from_older_version = old && old->profile->logged_blocks > 0 && !source.is_example;
    try {
        const std::optional<LaunchSettings> saved_launch = read_launch_file();
        if (!is_from_older_version) run(gpu, saved_launch);
        if (old && (is_from_older_version || !why_no_compiler.empty()))
            use_recording(old, saved_launch.value_or(LaunchSettings()));
    } catch (const CompileError& error) {
        problem = error_lines(error.what());
    } catch (const InputError& error) {
        problem = with_typed_paths(error.what());
    }
}

void KernelRun::use_recording(KernelResultPtr result, const LaunchSettings& saved_launch) {
    recorded = std::move(result);
    plan.reset();
    const std::optional<Shape3> block = settings_.block ? settings_.block : saved_launch.block;
    has_recorded_block = block.has_value();
    launch.block = block.value_or(Shape3());
    launch.shared_bytes = settings_.shared_bytes.value_or(saved_launch.shared_bytes.value_or(0));
}

KernelResultPtr KernelRun::recorded_profile(Gpu& gpu) const {
    if (device.provenance.source != Source::recorded) return nullptr;
    const KernelResultPtr result = run_cuda(gpu, request("kernel.profile")).result;
    if (result && (!result->code || !result->profile))
        throw InputError("This kernel's recorded result is damaged: it has no profile.");
    return result;
}

UserKernelRequest KernelRun::request(const char* name) const {
    UserKernelRequest made{{name, workload_}, {{user_kernel_file, source.text}}, launch};
    if (!compiled) return made;
    for (const auto& [header, hash] : compiled->headers)
        made.sources["headers.h"] += fmt::format("{}\n", hash);
    return made;
}

std::string KernelRun::with_typed_paths(std::string_view text) const {
    const fs::path typed = source.is_example ? fs::path() : source.path.parent_path() / "";
    const fs::path folder = fs::path(path).parent_path();
    return folder.has_relative_path() ? replaced(text, (folder / "").string(), typed.string())
                                      : std::string(text);
}

bool KernelRun::is_exercise() const {
    return source.text.find(exercise_mark) != std::string::npos ||
           is_same_file(fs::path(path).parent_path().parent_path(), work_folder());
}

std::string KernelRun::output() const {
    constexpr size_t most_bytes = 64 << 10;
    return terminal_text(program ? program->output : outcome ? outcome->output.substr(0, most_bytes) : "");
}

std::string KernelRun::error_lines(std::string_view messages) const {
    std::vector<std::string> lines;
    for (const std::string& line : split(messages, '\n')) {
        if (const auto plain = plain_error(line)) lines.push_back(*plain);
    }
    return with_typed_paths(lines.empty() ? std::string(messages) : join(lines, "\n"));
}

std::optional<LaunchSettings> KernelRun::read_launch_file() {
    const fs::path file = source.path.string() + launch_extension;
    if (std::error_code ignored; !settings_.reads_launch_file || !fs::exists(file, ignored)) {
        watched.emplace_back(file);
        return std::nullopt;
    }
    launch_file_text = read_watched(file, "launch file", watched);
    return in_file(file, [&] { return parse_launch(launch_file_text); });
}

CompiledSourcePtr KernelRun::compile(Gpu& gpu, const CudaSource& file) {
    CompiledSourcePtr made;
    try {
        if (gpu.cuda_tools() == nullptr) throw DeviceError("This build of Warpglass has no CUDA compiler.");
        made = gpu.cuda_tools()->compile(file);
    } catch (const DeviceError& error) {
        // A server's GPU comes with NVRTC, which is enough for a file with no headers and no main.
        const UserSourceRequest remote{{"kernel.source", workload_},
                                       {{user_kernel_file, text_for_nvrtc(file)}}};
        try {
            const KernelAnswer answer =
                device.provenance.source == Source::measured ? run_cuda(gpu, remote) : KernelAnswer();
            if (!answer.result || !answer.result->compiled) throw NoCompiler("{}", error.what());
            return std::make_shared<const CompiledSource>(read_compiled(*answer.result->compiled));
        } catch (const CompileError& refused) {
            if (needs_nvcc(refused.what())) throw NoCompiler("{}", error.what());
            return std::make_shared<const CompiledSource>(CompiledSource{.errors = refused.what()});
        }
    }
    for (const auto& [header, hash] : made->headers) {
        if (std::ranges::count(watched, fs::path(header), &WatchedFile::path) == 0)
            watched.emplace_back(header);
    }
    return made;
}

void KernelRun::run(Gpu& gpu, const std::optional<LaunchSettings>& saved_launch) {
    const fs::path include = fs::path(path).parent_path() / settings_.include;
    std::error_code ignored;
    // An example runs without consent, so a tour must not be able to give it headers.
    const bool has_include =
        !source.is_example && !settings_.include.empty() && fs::is_directory(include, ignored);
    const CudaSource file{
        .path = path,
        .text = source.text,
        .include_folder = has_include ? include.string() : "",
        .architecture = architecture_of(device),
        .is_program = settings_.prefers_main() || !(saved_launch || gives_launch(settings_))};
    const CompileInstance compile_instance = [&](const std::string& instance) {
        if (instance.empty() && compiled) return compiled;
        CudaSource kernels = file;
        kernels.text = with_instance(file.text, instance);
        kernels.is_program = false;
        return compile(gpu, kernels);
    };
    try {
        if (file.is_program) compiled = compile(gpu, file);
        if (compiled && !compiled->errors.empty()) throw CompileError("{}", compiled->errors);
        if (compiled && compiled->has_main) return run_main(*gpu.cuda_tools(), file);
        if (settings_.launch > 1)
            throw InputError("It has no main, so it has only one launch. Set launch to 1.");
        run_plan(saved_launch.value_or(LaunchSettings()), compile_instance);
    } catch (const NoCompiler& error) {
        why_no_compiler = error.what();
    }
}

void KernelRun::run_main(CudaTools& tools, const CudaSource& file) {
    if (!compiled->link_errors.empty()) throw CompileError("{}", compiled->link_errors);
    if (const std::vector<const SourceKernel*> own = own_kernels(*compiled); !own.empty())
        kernel = own.front();
    if (source.is_example) tools.allow(path);
    needs_consent = !tools.is_allowed(path);
    if (needs_consent) return;

    std::vector<std::string> words = split(settings_.argv, ' ');
    std::erase(words, "");
    const uint64_t number = settings_.launch - 1;
    program = tools.run_main(file, *compiled, {number, words, chip.key, settings_.max_steps()});
    if (!program->refusal.empty()) throw InputError("{}", program->refusal);
    if (number == 0 && program->launches.empty()) return;
    if (number >= program->launches.size())
        throw InputError("There is no launch {}, because the program makes only {}.", settings_.launch,
                         program->launch_count);
    const std::shared_ptr<const runtime::Launched>& launched = program->launches[number];
    kernel = compiled->kernel_with(launched->symbol);
    launch = launch_of(*launched);
    outcome = {launched, &launched->outcome};
    if (const auto found = program->saved.find(number); found != program->saved.end()) saved = found->second;
}

void KernelRun::run_plan(const LaunchSettings& saved_launch, const CompileInstance& compile_instance) {
    plan.emplace().make(settings_, saved_launch, compile_instance);
    compiled = plan->compiled;
    kernel = plan->kernel;
    const std::shared_ptr<const ModelLaunch> ran = launch_on_model(*plan, chip, settings_.max_steps());
    if (ran->outcome.ending == ptx::Ending::unsupported) throw InputError("{}", ran->outcome.refusal);
    plan->launch.grid = ran->grid;
    launch = plan->launch;
    outcome = {ran, &ran->outcome};
    saved = ran->saved;
    buffers = {ran, &ran->buffers};
    if (device.provenance.source == Source::recorded && source.is_example)
        match_recorded_preset(saved_launch, compile_instance);
}

// Different settings can give the same launch, and a recording knows it only by those of a preset.
void KernelRun::match_recorded_preset(const LaunchSettings& saved_launch,
                                      const CompileInstance& compile_instance) {
    const auto data_of = [](const KernelPlan& each) {
        std::string text = launch_call(each.launch);
        for (size_t i = 0; i < each.parameters.size(); ++i)
            text += " " + value_of(each.launch, each.parameters, i);
        return text;
    };
    std::vector<Assignments> candidates{{}};
    std::ranges::transform(kernel_presets(), std::back_inserter(candidates), &Preset::settings);
    for (const Assignments& changes : candidates) {
        Settings all = kernel_settings_table().defaults();
        all.set(changes);
        const KernelSettings other = kernel_settings_table().read(all);
        if (other.source != settings_.source) continue;
        KernelPlan theirs;
        theirs.make(other, saved_launch, compile_instance);
        if (data_of(theirs) == data_of(*plan)) workload_ = workload_settings(other);
    }
}

}  // namespace wg
