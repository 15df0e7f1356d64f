#include "cli/bench_drawing.h"

#include "cli/bench_window.h"
#include "core/parallel.h"
#include "core/statistics.h"
#include "core/text.h"
#include "lessons/catalogue.h"
#include "lessons/parts/measured_view.h"
#include "platform/process.h"
#include "platform/system.h"
#include "ui/window.h"

namespace wg {
namespace {

using namespace std::chrono_literals;

// The knot's detail for 0.10, 1.02 and 10.03 million triangles.
constexpr int light = 20;
constexpr int million = 66;
constexpr int ten_million = 209;
constexpr const char* full_hd = "1920x1080";
constexpr const char* tenth_of_full_hd = "608x341";

State knot_state(const std::string& graphics, int detail, const std::string& size) {
    State state = opening_state(*find_lesson("quads"), {parse_graphics(graphics), parse_compute("recorded")});
    state.settings.set({{"detail", std::to_string(detail)}, {"size", size}});
    return state;
}

Provenance on_this_cpu() {
    return {.source = Source::measured,
            .device = fmt::format("{}, {}", processor_name(), count_of(parallel_parts(), "thread"))};
}

struct Drag {
    std::vector<double> delays;
    Provenance provenance;
};

Drag drag_camera(const State& state, int moves) {
    constexpr int warm_ups = 2;
    BenchWindow window(state);
    Session& session = window.session;
    Drag drag;
    for (int move = -warm_ups; move < moves; ++move) {
        const double delay =
            window.milliseconds_until([&] { session.set({{"yaw", std::to_string(move - 10)}}); },
                                      [&] { return session.main().job.settings == session.settings(); });
        if (move >= 0) drag.delays.push_back(delay);
    }
    drag.provenance = session.main().view->provenance.value_or(Provenance());
    if (drag.provenance.source == Source::modelled) drag.provenance = on_this_cpu();
    return drag;
}

ChildProcess start_probe(const std::string& name) {
    return ChildProcess({warpglass_program().string(), "bench", "--probe", name});
}

double next_number(const ChildProcess& probe) {
    const std::optional<double> number =
        parse_number(trim(probe.channel().receive_line({}, 300s).value_or("")));
    if (!number) throw DeviceError("A part of the benchmark ended without a result.");
    return *number;
}

void tell(double number) {
    fmt::print("{}\n", number);
    std::fflush(stdout);
}

// Gives the time of a move in the scene of a million triangles.
Drag bench_device(View& view, const std::string& name, const std::string& graphics) {
    Drag usual = drag_camera(knot_state(graphics, million, full_hd), 15);
    const Provenance& source = usual.provenance;
    add_delays(view, name + "_heatmap", usual.delays,
               "from a camera move to its heatmap, 1 million triangles at 1920×1080", source);
    const auto time_of = [&](int detail, const char* size) {
        return median(drag_camera(knot_state(graphics, detail, size), 5).delays);
    };
    const auto add_growth = [&](const char* what, double ratio, const char* label) {
        view.figures.push_back(ratio_figure(fmt::format("{}_growth_{}", name, what), ratio, label, source));
    };
    const double base = median(usual.delays);
    add_growth("pixels", base / time_of(million, tenth_of_full_hd), "the time, from 608×341 to 1920×1080");
    add_growth("triangles", base / time_of(light, full_hd), "the time, from 0.1 to 1 million triangles");
    const ChildProcess probe = start_probe(graphics);
    add_growth("ten_million", next_number(probe) / base, "the time, from 1 to 10 million triangles");
    view.figures.push_back(count_figure(name + "_peak_mb", std::round(next_number(probe) / 1e6),
                                        "MB resident at most, with 10 million triangles", source));
    return usual;
}

void bench_frames(View& view) {
    constexpr size_t frames = 200;
    BenchWindow window(knot_state("auto", million, full_hd));
    std::vector<double> times;
    while (times.size() < frames) {
        const Stopwatch watch;
        window.session.set({{"yaw", fmt::format("{}", times.size() / 4.0)}});
        window.session.poll();
        window.frame();
        times.push_back(watch.milliseconds());
        std::this_thread::sleep_for(16ms);
    }
    add_delays(view, "frame", times, "for a frame of a drag, painting aside", on_this_cpu());
}

// The opening screen, as `warpglass` alone starts it.
void probe_window() {
    constexpr std::chrono::seconds settling(4);
    constexpr std::chrono::seconds watched(3);
    std::jthread watcher;
    const auto on_picture = [&](Session& session, bool has_display) {
        tell(has_display ? 1 : 0);
        session.toggle_timing();
        watcher = std::jthread([=] {
            std::this_thread::sleep_for(settling);
            const double before = process_usage().cpu_seconds;
            std::this_thread::sleep_for(watched);
            tell((process_usage().cpu_seconds - before) / watched.count());
            std::_Exit(0);
        });
    };
    const Document document{opening_state(lessons().front())};
    if (run_window(
            {.document = document, .on_first_picture = [&](Session& session) { on_picture(session, true); }}))
        return;
    Session session(document);
    Headless window(&session, usual_window_size, 1);
    while (!session.poll() || !session.main().view) {
        session.rethrow_opening_error();
        std::this_thread::sleep_for(1ms);
    }
    Screen screen;
    window.settle([&](Canvas& canvas) { screen.draw(canvas); });
    window.image();
    on_picture(session, false);
    watcher.join();
}

}  // namespace

void bench_drawing(View& view) {
    const Drag live = bench_device(view, "vulkan", "auto");
    const Drag model = bench_device(view, "model", "model");
    if (live.provenance.on_cpu)
        view.figures.push_back(ratio_figure("model_over_vulkan", median(live.delays) / median(model.delays),
                                            "ratio of speeds", live.provenance));
}

void bench_window(View& view) {
    constexpr int starts = 5;
    std::vector<double> delays;
    std::string how;
    double idle = 0;
    // The first start warms the caches, and the last is left to idle.
    for (int start = 0; start <= starts; ++start) {
        const Stopwatch watch;
        const ChildProcess probe = start_probe("window");
        how = next_number(probe) > 0 ? "in a window" : "with no display";
        if (start > 0) delays.push_back(watch.milliseconds());
        if (start == starts) idle = next_number(probe);
    }
    add_delays(view, "start", delays, "from the start to the first picture, " + how, on_this_cpu());
    view.figures.push_back(
        share_figure("idle_cpu", idle, "of a core, with live timing paused, " + how, on_this_cpu()));
    bench_frames(view);
}

void run_probe(const std::string& name) {
    if (name == "window") return probe_window();
    tell(median(drag_camera(knot_state(name, ten_million, full_hd), 3).delays));
    tell(static_cast<double>(process_usage().peak_bytes));
}

}  // namespace wg
