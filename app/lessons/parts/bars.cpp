#include "lessons/parts/bars.h"

#include <algorithm>

namespace wg {

Diagram bar_chart(std::string id, const std::vector<Bar>& bars) {
    constexpr float width = 380;
    constexpr float label_height = 21;
    constexpr float bar_height = 10;
    double most = 0;
    for (const Bar& bar : bars) most = std::max(most, bar.value.value_or(0));
    Diagram chart{.id = std::move(id), .size = {width, 0}, .may_shrink = false};
    for (const Bar& bar : bars) {
        const float top = chart.size.y + (&bar == &bars.front() ? 0.0F : 3.0F);
        const Ink text = bar.ink == Ink::faint ? Ink::muted : Ink::text;
        chart.add_text({0, top, width, label_height}, bar.label, text, Align::left, 18);
        chart.add_text({0, top, width, label_height}, bar.value_text, text, Align::right, 18);
        chart.add({.box = {0, top + label_height, width, bar_height}, .fill = Ink::well, .rounding = 3});
        if (bar.value && most > 0) {
            chart.add({.box = {0, top + label_height,
                               std::max(2.0F, static_cast<float>(width * *bar.value / most)), bar_height},
                       .fill = bar.ink == Ink::faint ? Paint(rgb(0x7C8798)) : bar.ink,
                       .rounding = 3});
        }
        chart.add({.box = {0, top, width, label_height + bar_height},
                   .on_click = bar.on_click,
                   .tag = static_cast<int>(&bar - bars.data())});
        chart.size.y = top + label_height + bar_height;
    }
    return chart;
}

}  // namespace wg
