#include "documents/sweep.h"

#include <algorithm>

#include "core/text.h"

namespace wg {

Sweep parse_sweep(std::string_view text) {
    const auto [key, values] = parse_assignment(text);
    return {key, split(values, values.find(';') != std::string::npos ? ';' : ',')};
}

const SettingSpec* timeline_of(const Settings& settings) {
    const auto found = std::ranges::find_if(settings.specs(), [&](const SettingSpec& spec) {
        return spec.type.play_seconds > 0 && settings.matters(spec);
    });
    return found != settings.specs().end() ? &*found : nullptr;
}

}  // namespace wg
