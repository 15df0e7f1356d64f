#include "lessons/parts/kernel_panel.h"

#include <fmt/format.h>

#include "core/statistics.h"
#include "lessons/parts/drawing.h"

namespace wg {
namespace {

constexpr const char* time_name = "kernel_ms";
constexpr const char* time_label = "per launch";

}  // namespace

std::string_view api_name(Language language) {
    return language == Language::cuda ? "CUDA" : "Vulkan compute";
}

Language language_of(ComputeLab& lab) {
    const std::optional<DeviceInfo> device = lab.device();
    return device ? device->language : Language::cuda;
}

void add_kernel_time(View& view, const KernelResult& result, const std::string& variant) {
    if (!result.milliseconds) {
        view.unavailable.push_back({time_name, time_label, result.milliseconds.reason});
        view.body.emplace_back(Text{result.milliseconds.reason, Ink::bad});
        return;
    }
    const Provenance& provenance = result.device.provenance;
    const std::vector<double>& samples = *result.milliseconds;
    const Figure time = time_figure(time_name, median(samples), time_label, provenance);
    const Figure spread = share_figure("kernel_ms_spread", relative_spread(samples),
                                       "interquartile range of that time", provenance);
    view.figures.insert(view.figures.end(), {time, spread});
    view.body.emplace_back(
        Readout{time, fmt::format("median of {}, spread {}", samples.size(), spread.text)});
    if (provenance.source == Source::measured) view.body.emplace_back(Pulse{time.value, variant});
    if (result.wrong_elements == 0U) view.body.emplace_back(Text{"✓ Every element checked", Ink::good});
}

void add_kernel_miss(View& view, const Miss& miss) {
    view.unavailable.push_back({time_name, time_label, miss.reason});
    view.body.emplace_back(miss_text(miss));
}

Listing kernel_listing(const KernelRequest& request, Language language) {
    const std::string file = kernel_file(request.step.kernel, language);
    const std::string& source = request.sources.at(file);
    Listing listing{{{file, source}}};
    for (const auto& [name, text] : request.sources) {
        if (source.find(fmt::format("#include \"{}\"", name)) != std::string::npos)
            listing.files.push_back({name, text});
    }
    return listing;
}

}  // namespace wg
