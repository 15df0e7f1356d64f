#pragma once

#include "core/settings.h"

namespace wg {

// A key with the values that it takes in turn.
using Sweep = std::pair<std::string, std::vector<std::string>>;

// "KEY=A,B,C". Semicolons part values that have commas of their own, such as positions.
Sweep parse_sweep(std::string_view text);

// The setting that the lesson plays through, if it has one.
const SettingSpec* timeline_of(const Settings& settings);

}  // namespace wg
