#include "lessons/kernel/launch_panel.h"

#include <cmath>

#include "core/hash.h"
#include "core/shared_cache.h"
#include "lessons/kernel/line_costs.h"
#include "lessons/shared/cuda_lesson.h"
#include "runtime/saved_launches.h"

namespace wg {
namespace {

constexpr const char* timing_needs_gpu =
    "The model gives counts, never times. Timing needs an NVIDIA GPU. To use a server's, start Warpglass "
    "with "
    "--remote \"ssh HOST .local/bin/warpglass\".";

bool is_live_cuda(const DeviceInfo& device) {
    return device.language == Language::cuda && device.provenance.source == Source::measured;
}

bool is_recording(const DeviceInfo& device) {
    return device.provenance.source == Source::recorded;
}

// Empty if a GPU may run the launch.
std::string why_not_on_gpu(const KernelRun& run) {
    if (run.needs_consent) return "The program was not run.";
    if (!run.outcome) return "No kernel was launched.";
    if (run.is_exercise()) return "This file belongs to an exercise, so it runs only on the model GPU.";
    if (!is_live_cuda(run.device) && !is_recording(run.device)) return timing_needs_gpu;
    if (run.outcome->ending != ptx::Ending::finished || !run.outcome->findings.empty())
        return "The launch has a mistake, so it is not run on a GPU.";
    if (!run.saved) return "The launch has too much memory to be handed to a GPU.";
    return "";
}

// A recording needs no data, because it knows a launch by its settings.
LaunchData data_for_gpu(const KernelRun& run) {
    struct Encoded {
        ptx::SavedLaunchPtr launch;  // keeps its address from being used again
        Bytes bytes;
        uint64_t hash = 0;
    };
    static SharedCache<Encoded> cache(2);
    if (!is_live_cuda(run.device)) return {};
    const auto encoded = cache.get(std::hash<ptx::SavedLaunchPtr>()(run.saved), [&] {
        const std::string bytes = runtime::encode_launch(*run.saved);
        return Encoded{run.saved, {bytes.begin(), bytes.end()}, hash_text(bytes)};
    });
    return {{encoded, &encoded->bytes}, encoded->hash};
}

void add_time(View& panel, const KernelAnswer& answer) {
    add_answer(panel, answer, "");
    // The panel may be folded away.
    if (time_of(answer)) panel.cards = {"kernel_ms"};
    std::erase_if(panel.body, [](const Block& block) { return std::holds_alternative<TimingSample>(block); });
}

void add_no_time(View& panel, const std::string& reason) {
    panel.unavailable.push_back({"kernel_ms", launch_label, reason});
    panel.body.emplace_back(Text{reason});
}

void add_counters(View& panel, const KernelRun& run, const KernelProfile& profile, Gpu& gpu) {
    constexpr std::array metrics{"l1tex__data_pipe_lsu_wavefronts_mem_shared_op_",
                                 "l1tex__t_sectors_pipe_lsu_mem_global_op_"};
    const UserKernelRequest kernel = run.request("kernel.counters");
    UserCountersRequest request{kernel.workload, kernel.sources, kernel.launch, data_for_gpu(run)};
    for (const char* metric : metrics)
        request.counters.insert(request.counters.end(),
                                {fmt::format("{}ld.sum", metric), fmt::format("{}st.sum", metric)});
    const KernelAnswer answer = run_cuda_later(gpu, request);
    if (!answer.result || !answer.result->counters) {
        panel.body.emplace_back(Text{answer.result ? answer.result->counters.reason : answer.miss.reason});
        return;
    }
    for (const auto& [first, use, name, what] :
         {std::tuple(0, &KernelLine::shared, "counted_wavefronts", "passes"),
          {2, &KernelLine::global, "counted_sectors", "sectors"}}) {
        const double counted = answer.result->counters->at(request.counters[first]) +
                               answer.result->counters->at(request.counters[first + 1]);
        double modelled = 0;
        for (const KernelLine& line : profile.lines) modelled += (line.*use).cost;
        const bool agrees = std::abs(modelled - counted) <= 0.05 * counted;
        const Metric& metric = panel.metrics.emplace_back(
            count_metric(name, counted, "by hardware counter", answer.result->device.provenance));
        panel.body.emplace_back(
            Text{fmt::format("The counters give {} {}{}.", metric.text, what,
                             agrees ? "" : ". That is over 5% off: ptxas may have merged or moved accesses"),
                 agrees ? Ink::good : Ink::warning});
    }
}

void add_gpu_results(View& panel, const KernelRun& run, const KernelSettings& s, Gpu& gpu) {
    if (run.recorded) {
        add_time(panel, {run.recorded});
        if (s.counters) add_counters(panel, run, *run.recorded->profile, gpu);
        return;
    }
    if (const std::string reason = why_not_on_gpu(run); !reason.empty()) return add_no_time(panel, reason);
    UserKernelRequest request = run.request("kernel.profile");
    request.data = data_for_gpu(run);
    request.profile = profile_of(*run.outcome, run.path);
    if (run.kernel != nullptr) request.code = run.kernel->report;
    const KernelAnswer answer = run_cuda_later(gpu, request);
    if (!answer.result && is_recording(run.device)) return add_no_time(panel, timing_needs_gpu);
    add_time(panel, answer);
    if (s.counters && time_of(answer)) add_counters(panel, run, request.profile, gpu);
}

Text code_summary(const CodeReport& code, int dynamic_shared_bytes, const std::string& prefix = "") {
    return {fmt::format("{}{}, {} spilled, {} of local and {} of shared memory.", prefix,
                        count_of(code.registers, "register"), size_text(code.spill_store_bytes),
                        size_text(code.stack_bytes), size_text(code.shared_bytes + dynamic_shared_bytes)),
            code.spill_store_bytes > 0 ? Ink::warning : Ink::text};
}

void add_code_summaries(View& panel, const KernelRun& run) {
    if (run.recorded) {
        panel.body.emplace_back(code_summary(*run.recorded->code, 0));
    } else if (run.outcome && run.kernel != nullptr) {
        panel.body.emplace_back(code_summary(run.kernel->report, run.launch.shared_bytes));
    } else if (run.compiled) {
        for (const SourceKernel* kernel : own_kernels(*run.compiled))
            panel.body.emplace_back(code_summary(kernel->report, 0, setting_name(*kernel) + ": "));
    }
    if (!panel.provenance && run.kernel != nullptr) panel.provenance = run.kernel->report.provenance;
}

SourceFile compiled_code(const KernelRun& run, Tab tab, Gpu& gpu) {
    const UserKernelRequest kernel = run.request("kernel.code");
    UserCompileRequest request{kernel.workload, kernel.sources};
    if (run.recorded) return compiled_file(tab, run_cuda_later(gpu, request));
    if (run.kernel == nullptr)
        return compiled_file(tab, OrReason<CodeReport>{.reason = "There is no kernel."});
    CodeReport code = run.kernel->report;
    request.kernel = run.kernel->declaration.symbol;
    request.ptx = run.compiled->code.ptx;
    // The driver compiles the code that is timed, so it has the last word.
    if (is_live_cuda(run.device)) return compiled_file(tab, run_cuda_later(gpu, request));
    if (tab == Tab::ptx) return compiled_file(tab, OrReason<CodeReport>{code});
    code.sass = gpu.cuda_tools()->sass_of(*run.compiled, request.kernel);
    if (!code.sass && is_recording(run.device)) {
        if (const KernelAnswer answer = run_cuda(gpu, request); answer.result)
            return compiled_file(tab, answer);
    }
    return compiled_file(tab, OrReason<CodeReport>{code});
}

std::string launch_as_code(const KernelRun& run) {
    std::string text = "// Nothing was launched here.";
    if (run.outcome) {
        std::vector<std::string> names;
        if (run.kernel != nullptr) {
            for (const ptx::SourceParameter& each : run.kernel->declaration.parameters)
                names.push_back(each.name);
        }
        text = fmt::format("{}\n  ({});", replaced(launch_call(run.launch), "<<<", "\n  <<<"),
                           join(names, ", "));
    }
    if (!run.output().empty()) text += "\n\n// Output:\n" + run.output();
    return text;
}

// Opens the form, with the shape of the program's own launch.
Text offer_of_form(const KernelRun& run) {
    const Assignments printed = launch_settings_table().printed({.kernel = setting_name(*run.kernel),
                                                                 .grid = run.launch.grid,
                                                                 .block = run.launch.block,
                                                                 .shared_bytes = run.launch.shared_bytes});
    Assignments changes = from_first_step({{"launch", "1"}, {"from_main", "off"}});
    changes.insert(printed.begin(), printed.end());
    return {.text = "The launch and its data come from main.", .actions = {{"Type another launch", changes}}};
}

}  // namespace

View launch_panel(const KernelSettings& settings, Gpu& gpu) {
    const KernelRun run(settings, gpu);
    View panel{.title = "The launch", .problem = run.problem, .watched = run.watched};
    if (!run.why_no_compiler.empty() && !run.recorded) {
        add_no_time(panel, "The file was not compiled.");
        return panel;
    }
    if (run.problem.empty()) {
        add_gpu_results(panel, run, settings, gpu);
        add_code_summaries(panel, run);
    }
    if (run.plan) {
        panel.body.emplace_back(
            run.plan->form(run.source.is_example ? "" : run.source.path.string() + launch_extension));
        for (const std::string& note : run.plan->notes) add_note(panel, note, Ink::muted);
    } else if (run.outcome && run.kernel != nullptr &&
               std::ranges::count(own_kernels(*run.compiled), run.kernel) > 0) {
        panel.body.emplace_back(offer_of_form(run));
    }
    if (!run.problem.empty()) return panel;
    const bool is_compiled = settings.tab == Tab::ptx || settings.tab == Tab::sass;
    panel.body.emplace_back(Listing{.tabs = {{"source", "Launch"}, {"ptx", "PTX"}, {"sass", "SASS"}},
                                    .shown = is_compiled ? compiled_code(run, settings.tab, gpu)
                                                         : SourceFile{"Launch", launch_as_code(run)},
                                    .tab_key = tab_key});
    return panel;
}

}  // namespace wg
