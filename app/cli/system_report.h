#pragma once

#include <string>
#include <vector>

namespace wg {

struct SystemFact {
    std::string key;  // in JSON
    std::string label;
    std::vector<std::string> lines;
    bool is_list = false;  // or else it has one line, or none if the thing was not found
};

// The part of `warpglass doctor` that describes this machine and its installed files.
std::vector<SystemFact> system_report();

}  // namespace wg
