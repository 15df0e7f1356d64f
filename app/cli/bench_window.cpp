#include "cli/bench_window.h"

#include <random>

#include "core/statistics.h"
#include "lessons/catalogue.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;

BenchWindow::BenchWindow(const State& state) : session({state}), window_(&session, usual_window_size, 1) {
    wait_for_views(session);
    window_.settle([&](Canvas& canvas) { screen_.draw(canvas); });
}

void BenchWindow::frame() {
    window_.frame([&](Canvas& canvas) { screen_.draw(canvas); });
}

double BenchWindow::milliseconds_until(const std::function<void()>& change,
                                       const std::function<bool()>& is_there) {
    const Stopwatch watch;
    change();
    while (!session.poll() || !is_there()) {
        for (const Message& message : {session.message, session.panel_message}) {
            if (message.is_error) throw DeviceError("{}", message.text);
        }
        std::this_thread::sleep_for(std::chrono::microseconds(300));
    }
    frame();
    return watch.milliseconds();
}

void add_delays(View& view, const std::string& name, const std::vector<double>& delays,
                const std::string& what, const Provenance& provenance) {
    view.figures.push_back(time_figure(name + "_ms", median(delays),
                                       fmt::format("{}; median of {}", what, delays.size()), provenance));
    view.figures.push_back(
        time_figure(name + "_worst_ms", std::ranges::max(delays), "the slowest of them", provenance));
}

void bench_saves(View& view, const DeviceName& compute) {
    constexpr int saves = 7;
    std::random_device dice;
    for (const auto& [lesson, example, number] :
         {std::tuple("shader", "spheres.glsl", "0.12 "), {"kernel", "blur.cu", "/ 5"}}) {
        const bool is_kernel = std::string_view(lesson) == "kernel";
        if (is_kernel && compute.kind != DeviceKind::cuda) continue;
        const std::string text = read_file(data_path("assets/examples") / example, "example");
        const fs::path file = fs::temp_directory_path() / fmt::format("warpglass-{:x}-{}", dice(), example);
        const std::shared_ptr<void> remover(nullptr, [&](void*) { fs::remove(file); });
        write_file(file, text);
        State state = opening_state(*find_lesson(lesson), {.compute = compute});
        state.settings.set("source", file.string());
        BenchWindow window(state);
        std::vector<double> delays;
        for (int i = 0; i < saves; ++i) {
            // Code that no driver has in its cache.
            const std::string edited = replaced(
                text, number, fmt::format("{}{}{}", trim(number), is_kernel ? "." : "", dice() % 1'000'000));
            const ViewPtr before = window.session.results().main;
            delays.push_back(window.milliseconds_until(
                [&] { write_file(file, edited); }, [&] { return window.session.results().main != before; }));
            wait_for_views(window.session);
        }
        add_delays(view, fmt::format("{}_save", lesson), delays, "from a save to its pictures",
                   window.session.results().main->provenance.value_or(Provenance()));
    }
}

}  // namespace wg
