#include "ui/charts.h"

#include <implot.h>

#include <ranges>

#include "ui/widgets.h"

namespace wg {
namespace {

constexpr ImPlotFlags bare_plot = ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs | ImPlotFlags_NoFrame;

ImVec4 plot_color(const Canvas& canvas, const Paint& paint, float opacity = 1) {
    return ImGui::ColorConvertU32ToFloat4(canvas.color(paint, opacity));
}

void apply_plot_style(const Canvas& canvas) {
    ImPlotStyle& style = ImPlot::GetStyle();
    style.PlotPadding = canvas.px(0, 4);
    style.LabelPadding = canvas.px(5, 2);
    style.PlotMinSize = {1, 1};
    style.PlotBorderSize = 0;
    style.MajorTickLen = style.MinorTickLen = {0, 0};
    style.MinorAlpha = 0;
    style.Colors[ImPlotCol_PlotBg] = plot_color(canvas, Ink::well);
    style.Colors[ImPlotCol_AxisText] = plot_color(canvas, Ink::muted);
    style.Colors[ImPlotCol_AxisGrid] = plot_color(canvas, Ink::faint, 0.7F);
}

// The smallest of 1, 1.5, 2, 3, 4, 6, 8 and their multiples of ten that is at least `value`.
double round_up(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0}) {
        if (step * decade >= value) return step * decade;
    }
    return 10 * decade;
}

void mark_changes(Canvas& canvas, const std::vector<const Beat*>& beats) {
    ImPlot::PushPlotClipRect();
    const ImRect plot(ImPlot::GetPlotPos(), ImPlot::GetPlotPos() + ImPlot::GetPlotSize());
    float label_limit = plot.Max.x;
    for (size_t i = beats.size() - 1; i > 0; --i) {
        const std::string& label = beats[i]->pulse.label;
        if (label == beats[i - 1]->pulse.label) continue;
        const float x = std::round(ImPlot::PlotToPixels(beats[i]->seconds, 0).x);
        canvas.fill({x, plot.Min.y, x + canvas.px(1), plot.Max.y}, Ink::warning);
        const float left = x + canvas.px(4);
        if (left + canvas.measure(styles::badge, label).x < label_limit)
            canvas.text({left, plot.Min.y}, styles::badge, Ink::warning, label);
        label_limit = x;
    }
    ImPlot::PopPlotClipRect();
}

}  // namespace

void draw_running_chart(Canvas& canvas, const ImRect& box) {
    constexpr double longest_seconds = 20;
    constexpr double shortest_seconds = 2;
    const std::deque<Beat>& all = canvas.session.beats();
    if (all.empty()) return;
    std::vector<const Beat*> beats;
    std::vector<double> seconds;
    std::vector<double> milliseconds;
    for (const Beat& beat : all) {
        if (beat.seconds < all.back().seconds - longest_seconds) continue;
        beats.push_back(&beat);
        seconds.push_back(beat.seconds);
        milliseconds.push_back(beat.pulse.milliseconds);
    }
    const double top = round_up(std::max(1.3 * std::ranges::max(milliseconds), 1e-6));
    const std::string top_label =
        top < 1 ? fmt::format("{:.3g} µs", top * 1000) : fmt::format("{:.4g} ms", top);
    const std::array ticks{0.0, top};
    const std::array labels{"0", top_label.c_str()};

    apply_plot_style(canvas);
    ImGui::SetCursorScreenPos(box.Min);
    ImGui::PushFont(nullptr, canvas.px(styles::badge.size));
    if (ImPlot::BeginPlot("##running", box.GetSize(), bare_plot)) {
        ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_NoDecorations, ImPlotAxisFlags_NoGridLines);
        ImPlot::SetupAxesLimits(seconds.front(), std::max(seconds.back(), seconds.front() + shortest_seconds),
                                0, top, ImPlotCond_Always);
        ImPlot::SetupAxisTicks(ImAxis_Y1, ticks.data(), ticks.size(), labels.data());
        ImPlot::SetNextLineStyle(plot_color(canvas, Ink::accent), canvas.px(2));
        ImPlot::SetNextFillStyle(plot_color(canvas, Ink::accent), 0.18F);
        ImPlot::PlotStairs("##time", seconds.data(), milliseconds.data(), static_cast<int>(seconds.size()),
                           ImPlotStairsFlags_Shaded);
        mark_changes(canvas, beats);
        ImPlot::EndPlot();
    }
    ImGui::PopFont();
    canvas.note_item("running_chart", box);
}

void draw_plot(Canvas& canvas, const Plot& plot, ImRect box) {
    ImRect title = cut_top(box, canvas.px(20));
    for (const Series& series : std::views::reverse(plot.series)) {
        if (series.label.empty()) continue;
        canvas.text_in(cut_right(title, canvas.measure(styles::small, series.label).x + canvas.px(12)),
                       styles::small, series.paint, series.label, Align::right);
    }
    canvas.text_in(title, styles::small, Ink::text, plot.y_label);
    canvas.text_in(cut_bottom(box, canvas.px(16)), styles::badge, Ink::muted, plot.x_label, Align::center);
    double top = plot.marker ? plot.marker->y : 0;
    for (const Series& series : plot.series) {
        for (const Point& point : series.points) top = std::max<double>(top, point.y);
    }
    top = top > 0 ? round_up(top) : 1;
    const std::array y_ticks{0.0, top / 2, top};

    apply_plot_style(canvas);
    ImGui::SetCursorScreenPos(box.Min);
    ImGui::PushFont(nullptr, canvas.px(styles::badge.size));
    ImPlot::GetStyle().PlotPadding.y = canvas.px(7);
    if (ImPlot::BeginPlot(("##" + plot.id).c_str(), box.GetSize(), bare_plot)) {
        ImPlot::SetupAxisScale(ImAxis_X1, ImPlotScale_Log10);
        ImPlot::SetupAxesLimits(plot.x_ticks.front() / 1.25, plot.x_ticks.back() * 1.25, 0, top,
                                ImPlotCond_Always);
        ImPlot::SetupAxisTicks(ImAxis_X1, plot.x_ticks.data(), static_cast<int>(plot.x_ticks.size()));
        ImPlot::SetupAxisTicks(ImAxis_Y1, y_ticks.data(), y_ticks.size());
        const auto draw = [&](const std::vector<Point>& points, const Paint& paint, float radius,
                              float opacity) {
            if (points.empty()) return;
            ImPlot::SetNextLineStyle(plot_color(canvas, paint), canvas.px(2));
            ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, canvas.px(radius),
                                       plot_color(canvas, paint, opacity), canvas.px(2),
                                       plot_color(canvas, paint));
            ImPlot::PlotLine("", &points[0].x, &points[0].y, static_cast<int>(points.size()), 0, 0,
                             sizeof(Point));
        };
        for (const Series& series : plot.series) draw(series.points, series.paint, 3, 1);
        if (plot.marker) draw({*plot.marker}, Ink::text, 7, 0);
        ImPlot::EndPlot();
    }
    ImGui::PopFont();
    canvas.note_item(plot.id, box);
}

}  // namespace wg
