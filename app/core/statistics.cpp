#include "core/statistics.h"

#include <algorithm>
#include <cmath>

namespace wg {

double quantile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    const double position = share * static_cast<double>(samples.size() - 1);
    const auto below = static_cast<size_t>(position);
    return std::lerp(samples.at(below), samples.at(std::min(below + 1, samples.size() - 1)),
                     position - below);
}

double relative_spread(const std::vector<double>& samples) {
    const double middle = median(samples);
    return middle > 0 ? (quantile(samples, 0.75) - quantile(samples, 0.25)) / middle : 0;
}

}  // namespace wg
