// How does a matrix multiplication get fast? Seven kernels, each of which removes a limit of the one before.
#include <fmt/format.h>

#include "lessons/lesson.h"
#include "lessons/matmul/product_views.h"
#include "lessons/shared/roofs.h"

namespace wg {
namespace {

const SettingsTable<MatmulSettings>& matmul_table() {
    static const auto built = [] {
        using S = MatmulSettings;
        const Condition small_case{"picture", {"values", "reuse"}};
        SettingsTable<S> t;
        t.add(&S::method, setting_types::choice<Matmul>(method_choices(matmul_methods())),
              {method_key, "Method", "The kernel. Each removes a limit of the one before.", Placement::main});
        t.add(&S::tile, setting_types::offering(setting_types::integer(8, 32), {8, 16, 32}, true),
              {"tile",
               "Tile",
               "The side of the square of C that a block makes. The picture draws a quarter of that side.",
               Placement::main,
               {{method_key, {"naive", "coalesced", "tiled"}}}});
        t.add(&S::picture,
              setting_types::choice<MatmulPicture>(
                  {{"values", "Values"}, {"reuse", "Reuse"}, {"roofline", "Roofline"}}),
              {"picture", "Picture",
               "The numbers of a small case, how often each is read, or the full size on the roofline.",
               Placement::main});
        t.add(&S::step, setting_types::steps(16, 0.9F),
              {"step",
               "Step",
               "The step of the small case to show. At 0, a typical one is shown.",
               Placement::main,
               {small_case}});
        t.add(&S::thread, setting_types::integer(0, 63),
              {"thread",
               "Thread",
               "The thread to follow. Click one of its sums to choose it.",
               Placement::picture,
               {small_case}});
        t.include(panel_settings_table());
        return t;
    }();
    return built;
}

void add_traffic(View& view, const MatmulSettings& s, Gpu& gpu) {
    const DeviceInfo model = model_compute_info();
    const double intensity = intensity_of(full_product(s.method, s.tile, {}).sizes);
    view.metrics.push_back(words_metric("flop_per_byte", intensity, fmt::format("{:.2g}", intensity),
                                        "FLOP per byte, at 4096 × 4096", model.provenance));
    view.result = "flop_per_byte";
    const std::string label = fmt::format("sectors, at {0} × {0}", matmul_side(model));
    const KernelAnswer counted = gpu.run(full_product(s.method, s.tile, model), {.for_stepping = true});
    if (counted.result) {
        view.metrics.push_back(count_metric("global_sectors",
                                            static_cast<double>(counted.result->model->counts.global_sectors),
                                            label, model.provenance));
        view.cards.emplace_back("global_sectors");
        if (s.method < Matmul::tiled) view.result = "global_sectors";
    } else {
        view.unavailable.push_back({"global_sectors", label, counted.miss.reason});
    }
    view.cards.emplace_back("flop_per_byte");
}

View matmul_main_view(const MatmulSettings& s, Gpu& gpu) {
    View view =
        s.picture == MatmulPicture::roofline ? product_roofline_view(s, gpu) : small_product_view(s, gpu);
    add_traffic(view, s, gpu);
    return view;
}

View matmul_panel_view(const MatmulSettings& s, Gpu& gpu) {
    if (s.tab == Tab::step && s.method != Matmul::hopper) return stepping_panel(gpu, small_product(s), s);
    const DeviceInfo device = compute_info(gpu);
    const std::string lack = why_not(s.method, device);
    std::vector<Method> methods = matmul_methods();
    if (device.is_model() && !why_not(Matmul::pipelined, device).empty()) {
        // The model of an older chip has none of the later methods' instructions.
        if (!lack.empty()) {
            View panel{methods.at(static_cast<size_t>(s.method)).label};
            add_kernel_miss(panel, {lack});
            panel.body.emplace_back(kernel_listing(gpu, full_product(s.method, s.tile, device), s.tab));
            return panel;
        }
        methods.resize(static_cast<size_t>(Matmul::pipelined));
    }
    const bool is_half = uses_halves(s.method);
    return ladder_panel(
        gpu,
        {.title = fmt::format("Two {0} × {0} matrices", matmul_side(lack.empty() ? device : DeviceInfo())),
         .methods = std::move(methods),
         .chosen = static_cast<size_t>(s.method),
         .request =
             [&](size_t method, const DeviceInfo& on) {
                 return full_product(static_cast<Matmul>(method), s.shown_tile(), on);
             },
         .why_not = [](size_t method,
                       const DeviceInfo& on) { return why_not(static_cast<Matmul>(method), on); },
         .library_label = is_half ? "cuBLAS FP16" : "cuBLAS FP32",
         .library_request =
             [&](const DeviceInfo& on) { return cublas_matmul_kernel(is_half, matmul_side(on)); },
         .rate = Ladder::Rate::teraflops,
         .rate_label = is_half ? "on FP16 inputs" : "in FP32",
         .count = &ptx::Counts::global_sectors,
         .count_unit = "sectors"},
        s);
}

}  // namespace

const std::vector<Method>& matmul_methods() {
    static const std::vector<Method> all{
        {"naive", "Naive", "sum +="},
        {"coalesced", "Coalesced", "int row ="},
        {"tiled", "Tiled",
         "tile_a[y][x] =", "L1 was already serving most of these loads, about as fast as shared memory."},
        {"registers", "Registers", "Operands x ="},
        {"pipelined", "Pipelined", "load(tile_a[next]",
         "On this GPU, the wait for the tiles was already short."},
        {"tensor", "Tensor", "multiply_add("},
        {"hopper", "Hopper", "  wgmma(sums"}};
    return all;
}

int matmul_side(const DeviceInfo& device) {
    // On a smaller GPU, one naive launch at 4096 could take long enough to freeze the screen.
    constexpr int many_sms = 100;
    return device.is_model() || (device.sm_count > 0 && device.sm_count < many_sms) ? product_side(device)
                                                                                    : 4096;
}

KernelRequest full_product(Matmul method, int tile, const DeviceInfo& device) {
    return matmul_kernel(method, matmul_side(device), {.tile = tile, .sm_count = device.sm_count});
}

Lesson matmul_lesson() {
    Lesson lesson{
        .name = "matmul",
        .menu_label = "Matrix multiplication",
        .question = "How does matrix multiplication get fast?",
        .summary = "Load each number once, and use it many times: from shared memory, then from registers.",
        .defaults = matmul_table().defaults(),
        .presets = {{"coalesced", "coalescing", {{"method", "coalesced"}}},
                    {"tiles", "tiles", {{"method", "tiled"}}},
                    {"reuse", "reuse", {{"method", "registers"}, {"picture", "reuse"}}},
                    {"pipelined", "pipelining", {{"method", "pipelined"}}},
                    {"tensor", "tensor cores", {{"method", "tensor"}}},
                    {"roofline", "the roofline", {{"method", "pipelined"}, {"picture", "roofline"}}}},
        .main_view = with_settings(matmul_table(), matmul_main_view),
        .panel_view = with_settings(matmul_table(), matmul_panel_view),
        .recorded_main = {{{"picture", "roofline"}}},
        .needs_cuda = true};
    for (const char* tile : {"8", "16", "32"})
        append(lesson.recorded_panel, recorded_methods(matmul_methods(), {{"tile", tile}}));
    return lesson;
}

}  // namespace wg
