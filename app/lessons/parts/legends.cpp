#include "lessons/parts/legends.h"

#include <fmt/format.h>

#include <cmath>

#include "core/text.h"
#include "view/palette.h"

namespace wg {

Legend ramp_legend(std::string title, double low, double high, std::string_view suffix) {
    constexpr int colors = 32;
    // A short scale of counts is numbered in whole steps.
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

}  // namespace wg
