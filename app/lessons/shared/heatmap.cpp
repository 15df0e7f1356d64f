#include "lessons/shared/heatmap.h"

#include "view/heat.h"

namespace wg {

Grid<std::optional<uint8_t>> light_of(const PixelMap& map) {
    return Grid<std::optional<uint8_t>>::of(map.size, [owners = map.values.data()](size_t i) {
        return owners[i].state == PixelOwner::State::shaded ? std::optional(owners[i].light()) : std::nullopt;
    });
}

Grid<std::optional<uint8_t>> light_of(const TraceSummary& summary) {
    return Grid<std::optional<uint8_t>>::of(summary.pixels.size, [&](size_t i) {
        return summary.fragments_on(i) > 0 ? std::optional(summary.light_on(i)) : std::nullopt;
    });
}

ValueType<int> top_of_scale_setting() {
    ValueType<int> top = setting_types::offering(setting_types::integer_or_automatic(64),
                                                 {0, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64});
    top.type.accepts += ", or max";
    top.type.choices.insert(top.type.choices.begin() + 1, {"max", "Maximum"});
    top.parse = [count = top.parse](std::string_view text) {
        return text == "max" ? std::optional(up_to_greatest) : count(text);
    };
    top.print = [](int value) { return value == up_to_greatest ? "max" : std::to_string(value); };
    return top;
}

Picture& add_heatmap(View& view, const DrawSettings& settings, const DrawRequest& request,
                     const PixelMap& map, Heat heat, const Provenance& provenance) {
    Picture picture = scene_picture(settings, request, map, {}, provenance);
    picture.numbers_heat = true;
    if (heat.light.empty()) heat.light = light_of(map);
    if (const std::optional<float> greatest = greatest_value(heat)) {
        view.metrics.push_back({"heatmap_max", *greatest, heat.suffix, heat_value_text(heat, *greatest),
                                "greatest value in the heatmap", provenance});
    }
    Legend legend = paint_heat(picture, std::move(heat));
    view.body.insert(view.body.begin(), {std::move(picture), std::move(legend)});
    return *find_block<Picture>(view.body);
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
