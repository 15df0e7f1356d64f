#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace wg {

// Each gives any bytes to one of Warpglass's parsers, and uses what comes back. An InputError is the only
// exception allowed.
const std::map<std::string, std::function<void(std::string_view)>>& fuzz_targets();

}  // namespace wg
