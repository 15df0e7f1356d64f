#include "lessons/parts/heatmap.h"

#include "view/heat.h"

namespace wg {
namespace {

Grid<uint16_t> heat_numbers(const Heat& heat) {
    constexpr float most_that_fits = 99.4F;
    Grid<uint16_t> numbers(heat.values.size, Picture::no_number);
    for_each_index(numbers.values.size(), [&](size_t i) {
        if (heat.values.values[i] <= most_that_fits)
            numbers.values[i] = static_cast<uint16_t>(std::lround(heat.values.values[i]));
    });
    return numbers;
}

}  // namespace

Grid<std::optional<uint8_t>> light_of(const PixelMap& map) {
    Grid<std::optional<uint8_t>> light(map.size);
    for_each_index(map.values.size(), [&](size_t i) {
        if (map.values[i].state == PixelOwner::State::shaded) light.values[i] = map.values[i].light();
    });
    return light;
}

Picture& add_heatmap(View& view, const DrawSettings& settings, const DrawRequest& request,
                     const PixelMap& map, Heat heat, const Provenance& provenance) {
    Picture picture = scene_picture(settings, request, map, {}, provenance);
    picture.numbers = heat_numbers(heat);
    heat.light = light_of(map);
    Legend legend = paint_heat(picture, std::move(heat));
    view.body.insert(view.body.begin(), {std::move(picture), std::move(legend)});
    return std::get<Picture>(view.body.front());
}

Grid<float> lanes_as_heat(const Trace& trace, Lanes counted, Lanes present) {
    Grid<float> counts = overdraw_of(trace, counted);
    const Grid<float> others = present == counted ? Grid<float>() : overdraw_of(trace, present);
    const Grid<float>& lanes = present == counted ? counts : others;
    for_each_index(counts.values.size(),
                   [&](size_t i) { counts.values[i] = lanes.values[i] > 0 ? counts.values[i] : NAN; });
    return counts;
}

}  // namespace wg
