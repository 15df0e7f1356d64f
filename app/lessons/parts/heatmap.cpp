#include "lessons/parts/heatmap.h"

#include "lessons/parts/legends.h"
#include "view/palette.h"

namespace wg {
namespace {

// Its four intervals end on whole numbers.
float automatic_high(const Heat& heat) {
    std::vector<float> values;
    std::ranges::copy_if(heat.values.values, std::back_inserter(values),
                         [](float value) { return !std::isnan(value); });
    if (values.empty()) return heat.low + 4;
    const auto nearly_all = values.begin() + std::ssize(values) * 98 / 100;
    std::ranges::nth_element(values, nearly_all);
    const float interval = std::max((*nearly_all - heat.low) / 4, 1.0F);
    const float unit = std::pow(10.0F, std::floor(std::log10(interval)));
    return heat.low + 4 * std::ceil(interval / unit) * unit;
}

}  // namespace

std::pair<Image, Legend> paint_heat(const Heat& heat, const PixelMap& map) {
    // A quantity is read by its lightness, so shading may only touch it.
    constexpr float shading = 0.45F;
    const float high = heat.high > heat.low ? heat.high : automatic_high(heat);
    Image image(heat.values.size, picture_background);
    bool overflows = false;
    for (size_t i = 0; i < image.values.size(); ++i) {
        const float value = heat.values.values[i];
        if (std::isnan(value)) continue;
        overflows |= value > high;
        const Color color = ramp_color((value - heat.low) / (high - heat.low));
        const bool is_lit = !map.empty() && map.values[i].state == PixelOwner::State::shaded;
        image.values[i] = is_lit ? mix(color, under_light(color, map.values[i].light()), shading) : color;
    }
    Legend legend = ramp_legend(heat.title, heat.low, high, heat.suffix);
    if (overflows) legend.ticks.back() += "+";
    return {std::move(image), std::move(legend)};
}

Grid<uint16_t> heat_numbers(const Heat& heat) {
    constexpr float most_that_fits = 99.4F;
    Grid<uint16_t> numbers(heat.values.size, Picture::no_number);
    for (size_t i = 0; i < numbers.values.size(); ++i) {
        if (heat.values.values[i] <= most_that_fits)
            numbers.values[i] = static_cast<uint16_t>(std::lround(heat.values.values[i]));
    }
    return numbers;
}

Picture& add_heatmap(View& view, const DrawSettings& settings, const DrawRequest& request,
                     const PixelMap& map, const Heat& heat, const Provenance& provenance) {
    auto [image, legend] = paint_heat(heat, map);
    Picture picture = scene_picture(settings, request, map, std::move(image), provenance);
    picture.numbers = heat_numbers(heat);
    view.body.insert(view.body.begin(), {std::move(picture), std::move(legend)});
    return std::get<Picture>(view.body.front());
}

Grid<float> where_lanes_ran(Grid<float> counts, const Grid<float>& lanes) {
    for (size_t i = 0; i < counts.values.size(); ++i) {
        if (lanes.values[i] == 0) counts.values[i] = NAN;
    }
    return counts;
}

}  // namespace wg
