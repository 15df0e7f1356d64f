#include "view/heat.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/parallel.h"
#include "core/text.h"
#include "view/palette.h"

namespace wg {
namespace {

// Chooses a top for the scale that covers 98% of the values, and splits into four round intervals.
float automatic_high(const Heat& heat) {
    std::vector<float> values;
    // Sample a large image. The stride is odd, so that it does not align with quads.
    const size_t stride = heat.values.values.size() > 1'000'000 ? 61 : 1;
    for (size_t i = 0; i < heat.values.values.size(); i += stride) {
        if (!std::isnan(heat.values.values[i])) values.push_back(heat.values.values[i]);
    }
    if (values.empty()) return heat.low + 4;
    const auto nearly_all = values.begin() + std::ssize(values) * 98 / 100;
    std::ranges::nth_element(values, nearly_all);
    const float interval = std::max((*nearly_all - heat.low) / 4, 1.0F);
    const float unit = std::pow(10.0F, std::floor(std::log10(interval)));
    return heat.low + 4 * std::ceil(interval / unit) * unit;
}

}  // namespace

Legend ramp_legend(std::string title, double low, double high, std::string_view suffix) {
    constexpr int colors = 32;
    // A short scale gets integer ticks.
    const auto span = static_cast<int>(high - low);
    int intervals = 4;
    while (span > 0 && span < 40 && span % intervals != 0) --intervals;
    Legend legend{std::move(title)};
    for (int i = 0; i <= colors; ++i) legend.ramp.push_back(ramp_color(static_cast<float>(i) / colors));
    for (int i = 0; i <= intervals; ++i) {
        const double value = std::lerp(low, high, static_cast<double>(i) / intervals);
        legend.ticks.push_back(
            (high - low >= 40 ? with_commas(std::llround(value)) : fmt::format("{:.3g}", value))
                .append(suffix));
    }
    return legend;
}

std::optional<float> greatest_value(const Heat& heat) {
    float greatest = -INFINITY;
    std::mutex mutex;
    in_parallel(heat.values.values.size(), 1 << 16, [&](size_t begin, size_t end) {
        float own = -INFINITY;
        for (size_t i = begin; i < end; ++i) own = std::max(own, heat.values.values[i]);  // skips NaN
        const std::scoped_lock lock(mutex);
        greatest = std::max(greatest, own);
    });
    return greatest > -INFINITY ? std::optional(greatest) : std::nullopt;
}

std::string heat_value_text(const Heat& heat, float value) {
    return (value >= 100 ? with_commas(std::llround(value)) : fmt::format("{:.3g}", value)) + heat.suffix;
}

Legend paint_heat(Picture& picture, Heat heat) {
    const float greatest = greatest_value(heat).value_or(heat.low);
    if (heat.high == up_to_greatest) heat.high = std::max(std::ceil(greatest), heat.low + 1);
    if (heat.high <= heat.low) heat.high = automatic_high(heat);
    if (heat.quantity.empty()) heat.quantity = heat.title;
    const Image* under = picture.image && !picture.image->empty() ? picture.image.get() : nullptr;
    Image image = Image::of(heat.values.size, [&](size_t i) {
        const float value = heat.values.values[i];
        if (std::isnan(value)) return under != nullptr ? under->values[i] : empty_pixel;
        const float share = (value - heat.low) / (heat.high - heat.low);
        const std::optional<uint8_t> light = heat.light.empty() ? std::nullopt : heat.light.values[i];
        return light ? lit_ramp_color(share, *light) : ramp_color(share);
    });
    Legend legend = ramp_legend(heat.title, heat.low, heat.high, heat.suffix);
    legend.picture_id = picture.id;
    legend.scale = fmt::format("{} {} {}", heat.title, heat.low, heat.high);
    legend.greatest = greatest;
    if (greatest > heat.high) {
        legend.ticks.back() += "+";
        legend.title += fmt::format(" (max {})", heat_value_text(heat, greatest));
    }
    picture.image = std::make_shared<const Image>(std::move(image));
    picture.heat = std::make_shared<const Heat>(std::move(heat));
    return legend;
}

uint16_t number_at(const Picture& picture, Pixel at) {
    constexpr float most_that_fits = 99.4F;
    if (!picture.numbers.empty()) return picture.numbers[at];
    const float value = picture.numbers_heat && picture.heat ? picture.heat->values[at] : NAN;
    return value <= most_that_fits ? static_cast<uint16_t>(std::lround(value)) : Picture::no_number;
}

}  // namespace wg
