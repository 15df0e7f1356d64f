// Is a kernel waiting for memory, or for arithmetic?
#include <bit>
#include <cmath>

#include "core/text.h"
#include "lessons/lesson.h"
#include "lessons/parts/measured_view.h"
#include "lessons/parts/memory_kernels.h"
#include "lessons/parts/throughput_kernels.h"

namespace wg {
namespace {

// From `naive` on, in the order of Product.
enum class Example { slider, vector_add, transpose, naive, tiled, registers, pipelined, tensor };

struct RooflineSettings : PanelSettings {
    Example example = Example::slider;
    int doublings = 3;  // of the sliding kernel's multiply-adds, from 1
};

constexpr int most_doublings = 11;

const std::vector<Choice>& examples() {
    static const std::vector<Choice> all{{"slider", "Sliding"},      {"vector_add", "Vector add"},
                                         {"transpose", "Transpose"}, {"naive", "Naive"},
                                         {"tiled", "Tiled"},         {"registers", "In registers"},
                                         {"pipelined", "Pipelined"}, {"tensor", "Tensor cores"}};
    return all;
}

const SettingsTable<RooflineSettings>& table() {
    static const auto built = [] {
        using S = RooflineSettings;
        SettingsTable<S> t;
        t.add(&S::example, codecs::choice<Example>(examples()),
              {"kernel", "Kernel",
               "One whose intensity slides, two that stream, or one of five matrix products.",
               Placement::main});
        t.add(&S::doublings, codecs::integer(0, most_doublings),
              {"intensity",
               "Intensity",
               "Each step doubles the arithmetic, from a quarter of a FLOP a byte.",
               Placement::main,
               {{"kernel", {"slider"}}}});
        t.include(panel_settings_table());
        return t;
    }();
    return built;
}

KernelRequest request_of(Example example, int doublings, const DeviceInfo& device) {
    if (example == Example::slider) return intensity_kernel(1 << doublings, device);
    if (example == Example::vector_add) return vector_add_kernel(device);
    if (example != Example::transpose)
        return product_kernel(
            static_cast<Product>(static_cast<int>(example) - static_cast<int>(Example::naive)));
    KernelRequest request = yardstick_kernel(Yardstick::tuned, matrix_side(device));
    request.workload.name = "roofline.transpose";
    request.timing = live_timing;
    // It does no arithmetic, which the chart has no place for, so each move counts as one operation.
    request.sizes["flop"] = request.sizes.at("bytes") / 8;
    return request;
}

KernelAnswer run_example(ComputeLab& lab, Example example, KernelRequest request, bool can_wait) {
    const std::string lack = why_not_ampere(lab.device().value_or(DeviceInfo()));
    if (example >= Example::pipelined && !lack.empty()) return {.miss = {lack}};
    request.can_wait = can_wait;
    return run_cuda(lab, request);
}

double intensity_of(const KernelResult& result) {
    return static_cast<double>(result.sizes.at("flop")) / static_cast<double>(result.sizes.at("bytes"));
}

struct Roofs {
    double terabytes = 0;  // a second, from DRAM
    double fp32 = 0;
    std::optional<double> tensor;
};

Series roof_line(std::string label, Ink ink, double terabytes, double teraflops, const Plot& plot) {
    Series line{.label = std::move(label), .paint = ink, .has_dots = false};
    for (const double x :
         {plot.x_ticks.front(), std::min(teraflops / terabytes, plot.x_ticks.back()), plot.x_ticks.back()})
        add_point(line, x, std::min(teraflops, x * terabytes));
    return line;
}

Plot roofline_plot(const RooflineSettings& s, ComputeLab& lab, const DeviceInfo& device, const Roofs& roofs) {
    Plot plot{.id = "roofline",
              .x_label = "FLOP for each byte of global memory",
              .y_label = "TFLOP/s",
              .x_ticks = {1.0 / 16, 1.0 / 4, 1, 4, 16, 64, 256, 1024},
              .is_large = true,
              .x_names = {"1/16", "1/4"}};
    plot.y_decades = {static_cast<int>(std::floor(std::log10(roofs.terabytes * plot.x_ticks.front()))),
                      static_cast<int>(std::ceil(std::log10(roofs.tensor.value_or(roofs.fp32))))};
    if (roofs.tensor)
        plot.series.push_back(roof_line("Tensor", Ink::good, roofs.terabytes, *roofs.tensor, plot));
    plot.series.push_back(roof_line("FP32", Ink::text, roofs.terabytes, roofs.fp32, plot));
    Series sliding{.label = "Sliding", .is_joined = false};
    Series others{.paint = Ink::warning, .is_joined = false};
    const auto add = [&](Series& series, Example example, int doublings) {
        const KernelAnswer answer = run_example(lab, example, request_of(example, doublings, device), true);
        if (!time_of(answer)) return false;
        add_point(series, intensity_of(*answer.result), teraflops_of(answer));
        if (example == s.example && (example != Example::slider || doublings == s.doublings))
            plot.marker = series.points.back();
        return true;
    };
    for (int doublings = 0; doublings <= most_doublings; ++doublings)
        add(sliding, Example::slider, doublings);
    // The fastest first, since an earlier name gets the better place.
    for (size_t i = examples().size() - 1; i > 0; --i) {
        if (add(others, static_cast<Example>(i), 0)) others.names.push_back(examples()[i].label);
    }
    plot.series.insert(plot.series.end(), {sliding, others});
    return plot;
}

void add_verdict(View& view, const RooflineSettings& s, const KernelAnswer& now, const Roofs& roofs) {
    const Provenance& source = now.result->device.provenance;
    const double intensity = intensity_of(*now.result);
    const double teraflops = teraflops_of(now).value_or(0);
    const double ceiling = s.example == Example::tensor ? roofs.tensor.value_or(roofs.fp32) : roofs.fp32;
    const bool is_memory_bound = intensity * roofs.terabytes < ceiling;
    const double share = teraflops / std::min(ceiling, intensity * roofs.terabytes);
    const bool only_moves = s.example == Example::transpose;
    const double error = only_moves ? 0 : elements_of<float>(now.result->outputs.at(0)).at(0);
    view.figures.insert(
        view.figures.end(),
        {words_figure("flop_per_byte", intensity, fmt::format("{:.3g}", intensity), "FLOP a byte",
                      {Source::modelled, source.device}),
         words_figure("error", error, error > 0 ? fmt::format("{:.1e}", error) : "Exact",
                      "error against FP64", source),
         words_figure("memory_bound", is_memory_bound ? 1 : 0, is_memory_bound ? "Memory" : "Compute",
                      fmt::format("bound, at {:.3g} FLOP a byte", intensity), source),
         share_figure("roof_share", share, "of the roof above it", source),
         teraflops_figure("teraflops", teraflops, only_moves ? "counting moves" : "reached", source)});
    view.cards = {"error", "memory_bound", "roof_share", "teraflops"};
    const char* remark = only_moves ? " A transpose does no arithmetic, so each move counts as one FLOP."
                         : share > 1 && is_memory_bound && s.example >= Example::naive
                             ? " This kernel is above the slope because caches serve many of its loads."
                             : "";
    view.body.emplace_back(Text{fmt::format(
        "The slope is DRAM's {:.3g} TB/s. It meets FP32's {:.3g} TFLOP/s at {:.0f} FLOP a byte.{}",
        roofs.terabytes, roofs.fp32, roofs.fp32 / roofs.terabytes, remark)});
}

View main_view(const RooflineSettings& s, ComputeLab& lab, const KernelAnswer& now) {
    const DeviceInfo& device = now.result->device;
    const auto dram = bandwidth_of(run_cuda(lab, intensity_kernel(0, device)));
    const auto fp32 = teraflops_of(run_cuda(lab, fma_peak_kernel(device)));
    if (!dram || !fp32) return {.body = {Text{"The roofs could not be measured.", Ink::warning}}};
    const KernelAnswer tensor = run_example(lab, Example::tensor, tensor_peak_kernel(device), false);
    const Roofs roofs{*dram / 1000, *fp32, teraflops_of(tensor)};
    View view{.body = {roofline_plot(s, lab, device, roofs)},
              .figures = {bandwidth_figure("dram_roof", *dram, "copied", device.provenance),
                          teraflops_figure("fp32_roof", *fp32, "in FP32", device.provenance)}};
    if (roofs.tensor) {
        view.figures.push_back(teraflops_figure("tensor_roof", *roofs.tensor, "on tensor cores, by mma.sync",
                                                device.provenance));
    } else {
        view.unavailable.push_back({"tensor_roof", "on tensor cores", why_untimed(tensor)});
    }
    add_verdict(view, s, now, roofs);
    if (!roofs.tensor) view.body.emplace_back(Text{"No tensor roof: " + why_untimed(tensor)});
    return view;
}

View panel_view(const RooflineSettings& s, ComputeLab& lab) {
    const DeviceInfo device = lab.device().value_or(DeviceInfo());
    KernelRequest request = request_of(s.example, s.doublings, device);
    // From the far end, since the chart starts from the near one.
    for (int doublings = most_doublings; s.example == Example::slider && doublings >= 0; --doublings)
        request.compile_ahead.push_back(intensity_kernel(1 << doublings, device).step);
    const KernelAnswer now = run_example(lab, s.example, request, false);
    const std::string& label = examples().at(static_cast<size_t>(s.example)).label;
    View panel{s.example == Example::slider  ? count_of(1 << s.doublings, "multiply-add") + " a float"
               : s.example >= Example::naive ? fmt::format("{}: {}² product", label, lesson_product_side)
                                             : label};
    add_answer(panel, now, label);
    attach_main(panel, time_of(now) ? main_view(s, lab, now) : View(), now);
    panel.body.emplace_back(kernel_listing(lab, request, s.tab, {{"FMAS", "8"}}));
    return panel;
}

}  // namespace

Lesson roofline_lesson() {
    Lesson lesson{.name = "roofline",
                  .group = "Throughput",
                  .menu_label = "Roofline",
                  .question = "What is this kernel waiting for?",
                  .summary = "No kernel is faster than its memory allows, or than its arithmetic does.",
                  .defaults = table().defaults(),
                  .presets = {{"ridge", "the ridge", {{"intensity", "6"}}},
                              {"flat", "past it", {{"intensity", "10"}}},
                              {"naive", "a naive product", {{"kernel", "naive"}}},
                              {"pipelined", "a good one", {{"kernel", "pipelined"}}},
                              {"tensor", "tensor cores", {{"kernel", "tensor"}}}},
                  .panel_view = [](const Settings& settings,
                                   ComputeLab& lab) { return panel_view(table().read(settings), lab); },
                  .panel_makes_main = true,
                  .needs_cuda = true};
    for (const Choice& example : examples())
        lesson.recorded_panel.push_back({{"kernel", example.value}, {"tab", "sass"}});
    for (int doublings = 0; doublings <= most_doublings; ++doublings)
        lesson.recorded_panel.push_back({{"intensity", std::to_string(doublings)}, {"tab", "sass"}});
    return lesson;
}

}  // namespace wg
