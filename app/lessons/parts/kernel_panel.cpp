#include "lessons/parts/kernel_panel.h"

#include <fmt/format.h>

#include "core/statistics.h"
#include "core/text.h"

#include "lessons/parts/drawing.h"
#include "lessons/parts/launch_file.h"

namespace wg {
namespace {

constexpr const char* time_name = "kernel_ms";

SourceFile with_defines(const std::string& file, const KernelRequest& request, const Defines& usual) {
    SourceFile shown{file};
    std::vector<std::string> changed;
    for (const auto& [name, value] : request.step.defines) {
        shown.text += fmt::format("#define {} {}\n", name, value);
        if (usual.contains(name) && usual.at(name) != value) changed.push_back(name);
    }
    shown.text += request.sources.at(file);
    const std::vector<std::string> lines = split(shown.text, '\n');
    for (int number = 0; number < std::ssize(lines); ++number) {
        const auto is_used = [&](const std::string& name) {
            return lines[number].find(name) != std::string::npos;
        };
        if (std::ranges::any_of(changed, is_used)) shown.changed_lines.push_back(number);
    }
    return shown;
}

// The header that says most about the kernel: one shared with the diagram, or else its first.
std::string header_of(const std::string& source) {
    std::string header;
    for (const std::string& line : split(source, '\n')) {
        const std::optional<std::string> name = included_by(line);
        if (name && (header.empty() || name->ends_with(".h"))) header = *name;
    }
    return header;
}

SourceFile compiled_code(ComputeLab& lab, const KernelRequest& request, Tab tab) {
    // Code depends on the defines alone, so they name it in a recording.
    const KernelAnswer answer = lab.run({.workload = {request.step.kernel + ".code", request.step.defines},
                                         .sources = request.sources,
                                         .step = {request.step.kernel, request.step.defines},
                                         .can_wait = true});
    SourceFile shown{tab == Tab::ptx ? "PTX" : "SASS"};
    if (!answer.result) {
        shown.text = answer.miss.is_pending ? "// Compiling…" : "// This variant's code was not recorded.";
        return shown;
    }
    const Maybe<std::string>& code = tab == Tab::ptx ? answer.result->ptx : answer.result->sass;
    shown.text = code ? *code : "// " + code.reason;
    std::ranges::replace(shown.text, '\t', ' ');
    return shown;
}

}  // namespace

SettingsTable<PanelSettings> panel_settings_table() {
    SettingsTable<PanelSettings> table;
    table.add(&PanelSettings::tab,
              codecs::choice<Tab>({{"source", "Source"},
                                   {"header", "Header"},
                                   {"ptx", "PTX"},
                                   {"sass", "SASS"},
                                   {"shader", "Shader"}}),
              {"tab", "Tab", "The code that the CUDA panel shows.", Placement::picture});
    return table;
}

std::optional<double> time_of(const KernelAnswer& answer) {
    return answer.result && answer.result->milliseconds ? std::optional(median(*answer.result->milliseconds))
                                                        : std::nullopt;
}

std::optional<double> bandwidth_of(const KernelAnswer& answer) {
    const std::optional<double> milliseconds = time_of(answer);
    return milliseconds
               ? std::optional(static_cast<double>(answer.result->sizes.at("bytes")) / *milliseconds * 1e-6)
               : std::nullopt;
}

Figure bandwidth_figure(std::string name, double gigabytes, std::string label, const Provenance& provenance) {
    const std::string number =
        gigabytes < 100 ? fmt::format("{:.3g}", gigabytes) : with_commas(std::llround(gigabytes));
    return {std::move(name), gigabytes, "GB/s", number + " GB/s", std::move(label), provenance};
}

Figure speedup_figure(std::string name, const KernelResult& result, const KernelResult& baseline,
                      const std::string& baseline_name) {
    constexpr double least_noise = 0.02;  // between runs, even where each has no spread
    const double ratio = median(*baseline.milliseconds) / median(*result.milliseconds);
    const double noise = std::max(
        least_noise, relative_spread(*result.milliseconds) + relative_spread(*baseline.milliseconds));
    const double factor = std::max(ratio, 1 / ratio);
    const bool is_noise = factor - 1 <= noise;
    return {std::move(name),
            ratio,
            "",
            is_noise ? "The same"
                     : fmt::format("{:.{}f}× {}", factor,
                                   factor < 1.5  ? 2
                                   : factor < 10 ? 1
                                                 : 0,
                                   ratio > 1 ? "faster" : "slower"),
            fmt::format(fmt::runtime(is_noise ? "as {}, within noise" : "than {}"), baseline_name),
            result.device.provenance};
}

std::string why_untimed(const KernelAnswer& answer) {
    return answer.result ? answer.result->milliseconds.reason : answer.miss.reason;
}

Bar time_bar(std::string label, const KernelAnswer& answer, bool is_chosen, Assignments on_click) {
    const std::optional<double> time = time_of(answer);
    return {std::move(label), time, time ? duration_text(*time) : "…", is_chosen ? Ink::accent : Ink::faint,
            std::move(on_click)};
}

std::string_view api_name(Language language) {
    return language == Language::cuda ? "CUDA" : "Vulkan compute";
}

Language language_of(ComputeLab& lab) {
    const std::optional<DeviceInfo> device = lab.device();
    return device ? device->language : Language::cuda;
}

KernelAnswer run_later(ComputeLab& lab, KernelRequest request) {
    request.can_wait = true;
    return lab.run(request);
}

void add_speedup(View& view, const KernelAnswer& now, const KernelAnswer& baseline,
                 const std::string& baseline_name) {
    view.cards.emplace_back("speedup");
    if (time_of(now) && time_of(baseline)) {
        view.figures.push_back(speedup_figure("speedup", *now.result, *baseline.result, baseline_name));
    } else {
        view.unavailable.push_back(
            {"speedup", "against " + baseline_name, why_untimed(time_of(now) ? baseline : now)});
    }
}

void add_bandwidth(View& view, const char* name, const KernelAnswer& answer, const std::string& label) {
    if (const auto bandwidth = bandwidth_of(answer)) {
        view.figures.push_back(bandwidth_figure(name, *bandwidth, label, answer.result->device.provenance));
    } else {
        view.unavailable.push_back({name, label, why_untimed(answer)});
    }
}

void add_kernel_time(View& view, const KernelResult& result, const std::string& variant, const char* label) {
    if (!result.milliseconds) {
        view.unavailable.push_back({time_name, label, result.milliseconds.reason});
        view.body.emplace_back(Text{result.milliseconds.reason, Ink::bad});
        return;
    }
    const Provenance& provenance = result.device.provenance;
    const std::vector<double>& samples = *result.milliseconds;
    const Figure time = time_figure(time_name, median(samples), label, provenance);
    const Figure spread = share_figure("kernel_ms_spread", relative_spread(samples),
                                       "interquartile range of that time", provenance);
    view.figures.insert(view.figures.end(), {time, spread});
    view.body.emplace_back(
        Readout{time, fmt::format("median of {}, spread {}", samples.size(), spread.text)});
    if (provenance.source == Source::measured) view.body.emplace_back(Pulse{time.value, variant});
    if (result.wrong_elements == 0U) view.body.emplace_back(Text{"✓ Every element checked", Ink::good});
}

void add_twin(View& view, ComputeLab& lab, KernelRequest request, const std::string& name,
              const KernelRequest& other, const std::string& other_name) {
    request.continual = true;
    const KernelAnswer now = lab.run(request);
    if (!now.result) {
        add_kernel_miss(view, now.miss);
        return;
    }
    view.provenance = now.result->device.provenance;
    const KernelAnswer compared = run_later(lab, other);
    view.body.emplace_back(Bars{"twin", {time_bar(other_name, compared, false), time_bar(name, now, true)}});
    if (time_of(now) && time_of(compared))
        view.figures.push_back(
            speedup_figure("kernel_speedup", *now.result, *compared.result, lower_case(other_name)));
    add_kernel_time(view, *now.result, name);
}

void add_kernel_miss(View& view, const Miss& miss) {
    view.unavailable.push_back({time_name, launch_label, miss.reason});
    view.body.emplace_back(miss_text(miss));
}

void add_counted(View& view, ComputeLab& lab, KernelRequest request, const Unavailable& figure,
                 const std::string& events, const std::string& requests) {
    request.workload.name += ".counters";
    request.counters = {events, requests};
    request.timing = {};
    request.continual = false;
    request.can_wait = true;
    request.compile_ahead.clear();
    const KernelAnswer answer = lab.run(request);
    view.cards.push_back(figure.name);
    if (!answer.result || !answer.result->counters || answer.result->counters->at(requests) == 0) {
        const std::string reason = !answer.result            ? answer.miss.reason
                                   : answer.result->counters ? "No request was made."
                                                             : answer.result->counters.reason;
        view.unavailable.push_back({figure.name, figure.label, reason});
        if (answer.result && language_of(lab) == Language::cuda) view.body.emplace_back(Text{reason});
        return;
    }
    const double ratio = answer.result->counters->at(events) / answer.result->counters->at(requests);
    view.figures.push_back({figure.name, ratio, "", fmt::format("{:.{}f}", ratio, ratio < 10 ? 2 : 1),
                            figure.label, answer.result->device.provenance});
}

Listing kernel_listing(ComputeLab& lab, const KernelRequest& request, Tab tab, const Defines& usual) {
    const bool has_twin = request.sources.contains(kernel_file(request.step.kernel, Language::glsl));
    const Language language = has_twin ? language_of(lab) : Language::cuda;
    const std::string file = kernel_file(request.step.kernel, language);
    const std::string header = header_of(request.sources.at(file));
    Listing listing{{{"source", file}}};
    if (!header.empty()) listing.tabs.push_back({"header", header});
    if (language == Language::cuda)
        listing.tabs.insert(listing.tabs.end(), {{"ptx", "PTX"}, {"sass", "SASS"}});
    if (tab == Tab::header && !header.empty()) {
        listing.shown = {header, request.sources.at(header)};
    } else if ((tab == Tab::ptx || tab == Tab::sass) && language == Language::cuda) {
        listing.shown = compiled_code(lab, request, tab);
    } else {
        listing.shown = with_defines(file, request, usual);
    }
    if (language == Language::cuda) listing.copy = copy_of(request);
    return listing;
}

}  // namespace wg
