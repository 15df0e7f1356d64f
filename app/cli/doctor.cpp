#include "backends/cuda/compiler.h"
#include "backends/vulkan/vulkan_device.h"
#include "cli/commands.h"
#include "cli/system_report.h"
#include "core/version.h"
#include "devices/caching_gpu.h"
#include "documents/json.h"
#include "documents/report.h"
#include "lessons/catalogue.h"
#include "requests/ids_kernel.h"

namespace wg {
namespace {

struct FoundDevice {
    std::string name;  // as --graphics or --compute takes it
    Provenance provenance;
    std::string remark;
};

struct Lack {
    std::string what;
    std::string advice;
};

struct LessonUse {
    std::string lesson;
    std::optional<Provenance> main;
    std::optional<Provenance> panel;
    std::string problem;  // why it fails, or lacks a result
    bool fails = false;
};

struct Diagnosis {
    std::vector<SystemFact> system = system_report();
    std::vector<FoundDevice> devices;
    std::vector<LessonUse> uses;
    std::vector<Lack> missing;
    bool is_of_tour = false;
};

void find_vulkan(Diagnosis& diagnosis) {
    bool has_sm_ids = false;
    try {
        int index = 0;
        for (const VulkanListing& each : list_vulkan_devices()) {
            const int sms = each.info.sm_count;
            const std::string abilities =
                fmt::format("warps of {} lanes, {}", each.warp_size,
                            sms > 0 ? count_of(sms, "SM") + " with IDs" : "no SM IDs");
            diagnosis.devices.push_back(
                {fmt::format("vulkan:{}", index++), each.info.provenance,
                 each.lacks.empty() ? abilities : "unusable: it lacks " + each.lacks});
            has_sm_ids |= sms > 0;
        }
        if (index == 0)
            throw DeviceError("No Vulkan device was found. Install your GPU's driver, or Mesa's lavapipe.");
    } catch (const DeviceError& error) {
        diagnosis.missing.push_back({"Vulkan", error.what()});
    }
    if (!has_sm_ids) {
        diagnosis.missing.push_back(
            {"SM IDs",
             "They need an NVIDIA GPU and its driver. Until then the model's are shown, and "
             "--graphics recorded shows a real GPU's."});
    }
}

void find_other_apis(Diagnosis& diagnosis, Backends& backends) {
    for (const DeviceName& name : {parse_graphics("opengl"), parse_graphics("d3d12")}) {
        try {
            const DeviceInfo info = backends.open_draws(name, {})->info();
            diagnosis.devices.push_back({name.text, info.provenance,
                                         info.sm_count > 0 ? count_of(info.sm_count, "SM") + " with IDs"
                                         : name.kind == DeviceKind::d3d12
                                             ? "quads and pixels, but no warps or SM IDs"
                                             : "no SM IDs"});
        } catch (const DeviceError& error) {
            diagnosis.missing.push_back({std::string(name.api()), error.what()});
        }
    }
}

void find_cuda_tools(Diagnosis& diagnosis, KernelDevice& device) {
    KernelRequest request = ids_kernel(ids_sources(), {32, 32}, {32, 1});
    request.counters = {"smsp__inst_executed.sum"};
    if (const auto counters = device.run(request, {}).counters; !counters)
        diagnosis.missing.push_back({"Hardware counters", counters.reason});
    if (const auto sass =
            device.run(CompileRequest{.sources = request.sources, .kernel = request.launch().kernel}, {})
                .sass;
        !sass)
        diagnosis.missing.push_back({"SASS", sass.reason});
}

void find_cuda(Diagnosis& diagnosis, Backends& backends) {
    for (int index = 0;; ++index) {
        const DeviceName name = parse_compute(fmt::format("cuda:{}", index));
        try {
            const auto device = backends.open_kernels(name, say, {});
            const DeviceInfo info = device->info();
            diagnosis.devices.push_back(
                {name.text, info.provenance,
                 fmt::format("{}, {} MiB of L2", count_of(info.sm_count, "SM"), info.l2_bytes >> 20)});
            if (index == 0) find_cuda_tools(diagnosis, *device);
        } catch (const Error& error) {
            if (index == 0) diagnosis.missing.push_back({"CUDA", error.what()});
            return;
        }
    }
}

void find_compiler(Diagnosis& diagnosis) {
    try {
        const cuda::Compiler compiler;
    } catch (const DeviceError& error) {
        diagnosis.missing.push_back({"Compiling kernels", error.what()});
    }
}

void find_recordings(Diagnosis& diagnosis, const BackendsPtr& backends) {
    for (const std::string& name : shipped_recordings()) {
        const DeviceName device = parse_graphics("recorded:" + name);
        const Recording recording = open_recording(name);
        diagnosis.devices.push_back({device.text, recording.results.front().device.provenance,
                                     count_of(std::ssize(recording.results), "result")});
        CachingGpu gpu(backends, {device, device});
        for (const Lesson& lesson : lessons()) {
            const View main = lesson.main_view(lesson.defaults, gpu);
            const View panel = lesson.panel_view(lesson.defaults, gpu);
            const Report report(lesson.name, lesson.defaults, {&main, &panel});
            if (std::ranges::none_of(report.metrics,
                                     [](const Metric& metric) { return metric.provenance.older_source; }))
                continue;
            diagnosis.missing.push_back(
                {"A fresh recording", fmt::format("{} was made from an older source of {}. On such a GPU, "
                                                  "'warpglass record {}' makes a new one.",
                                                  device.text, lesson.name, lesson.name)});
        }
    }
}

void find_remote(Diagnosis& diagnosis, Backends& remote) {
    const auto find = [&](const char* api, const char* name, const auto& open) {
        try {
            diagnosis.devices.push_back({name, open()->info().provenance, "on the server"});
        } catch (const LinkLost&) {
            return;
        } catch (const DeviceError& error) {
            diagnosis.missing.push_back({api, error.what()});
        }
    };
    find("Vulkan", "vulkan:0", [&] { return remote.open_draws(parse_graphics("vulkan"), {}); });
    find("CUDA", "cuda:0", [&] { return remote.open_kernels(parse_compute("cuda"), say, {}); });
    if (const std::string reason = remote.link()->why_lost(); !reason.empty())
        diagnosis.missing.push_back({"The server", reason});
}

LessonUse try_out(BlockingSession& session, const std::string& name, const State& state) {
    LessonUse use{name};
    try {
        for (const Side side : {Side::main, Side::panel}) {
            if (state.pin) session.quick_view_of(pinned_job_of(state), side);
            const ViewPtr view = session.quick_view_of(job_of(state), side);
            (side == Side::main ? use.main : use.panel) = view->provenance;
            if (!view->provenance && !view->unavailable.empty())
                use.problem = view->unavailable.front().reason;
        }
    } catch (const Error& error) {
        use.problem = error.what();
        use.fails = true;
    }
    return use;
}

Diagnosis diagnose(const Arguments& arguments) {
    std::vector<std::pair<std::string, State>> states;
    Diagnosis diagnosis;
    if (arguments.target.empty()) {
        for (const Lesson& lesson : lessons())
            states.emplace_back(lesson.name, opening_state(lesson, arguments.devices()));
    } else {
        const Document document = arguments.trusted_document();
        states = states_of(document, arguments);
        diagnosis.is_of_tour = document.tour != nullptr;
    }
    Backends& backends = *arguments.backends;
    if (backends.link() != nullptr) {
        find_remote(diagnosis, backends);
    } else {
        find_vulkan(diagnosis);
        find_other_apis(diagnosis, backends);
        find_cuda(diagnosis, backends);
    }
    find_compiler(diagnosis);
    for (const Chip& chip : chips()) {
        diagnosis.devices.push_back(
            {"model:" + chip.key, {Source::modelled, chip.name}, count_of(chip.sm_count, "SM")});
    }
    find_recordings(diagnosis, arguments.backends);
    BlockingSession session(arguments.backends);
    for (const auto& [name, state] : states) diagnosis.uses.push_back(try_out(session, name, state));
    return diagnosis;
}

Json diagnosis_json(const Diagnosis& diagnosis) {
    const auto source = [](const std::optional<Provenance>& provenance) {
        Json object;
        if (provenance) add_provenance(object, *provenance);
        return object;
    };
    Json all{{"version", version()},
             {"devices", Json::array()},
             {"lessons", Json::array()},
             {"missing", Json::array()}};
    for (const SystemFact& fact : diagnosis.system)
        all["machine"][fact.key] = fact.is_list         ? Json(fact.lines)
                                   : fact.lines.empty() ? Json()
                                                        : Json(fact.lines.front());
    for (const FoundDevice& device : diagnosis.devices) {
        Json entry{{"name", device.name}, {"remark", device.remark}};
        add_provenance(entry, device.provenance);
        all["devices"].push_back(entry);
    }
    for (const LessonUse& use : diagnosis.uses) {
        all["lessons"].push_back(
            {{"name", use.lesson}, {"picture", source(use.main)}, {"panel", source(use.panel)}});
        if (!use.problem.empty()) all["lessons"].back()["problem"] = use.problem;
    }
    for (const Lack& lack : diagnosis.missing)
        all["missing"].push_back({{"what", lack.what}, {"advice", lack.advice}});
    return all;
}

void print_diagnosis(const Diagnosis& diagnosis) {
    fmt::print("Warpglass {}\n\nThis machine\n", version());
    for (const SystemFact& fact : diagnosis.system) {
        if (fact.lines.empty() && !fact.is_list) fmt::print("  {:<16} not found\n", fact.label);
        for (size_t i = 0; i < fact.lines.size(); ++i)
            fmt::print("  {:<16} {}\n", i == 0 ? fact.label : "", printable(fact.lines[i]));
    }
    fmt::print("\nDevices\n");
    for (const FoundDevice& device : diagnosis.devices)
        fmt::print("  {:<16} {}; {}\n", device.name, device.provenance.description(), device.remark);
    fmt::print("\n  {:<22} {:<34} CUDA panel\n", diagnosis.is_of_tour ? "Step" : "Lesson", "Picture");
    const auto label = [](const std::optional<Provenance>& provenance) {
        return provenance ? replaced(provenance->label(), to_string(Source::measured), "live") : "none";
    };
    for (const LessonUse& use : diagnosis.uses) {
        fmt::print("  {:<22} {:<34} {}\n", printable(use.lesson), label(use.main), label(use.panel));
        if (!use.problem.empty())
            fmt::print("    {}{}\n", use.fails ? "FAILS: " : "", printable(use.problem));
    }
    fmt::print("\n{}\n", diagnosis.missing.empty() ? "Nothing is missing." : "Missing");
    for (const Lack& lack : diagnosis.missing) fmt::print("  {}: {}\n", lack.what, lack.advice);
}

}  // namespace

void doctor_command(const Arguments& arguments) {
    const Diagnosis diagnosis = diagnose(arguments);
    arguments.json ? fmt::print("{}", json_text(diagnosis_json(diagnosis))) : print_diagnosis(diagnosis);
    const auto failure = std::ranges::find(diagnosis.uses, true, &LessonUse::fails);
    if (failure != diagnosis.uses.end()) throw DeviceError("{} fails. {}", failure->lesson, failure->problem);
}

}  // namespace wg
