#pragma once

#include <nlohmann/json.hpp>

#include <fstream>

#include "support/support.h"

namespace wg {

// A case of tests/data/reference/banks.json: what Nsight Compute counted for one warp's request.
struct BankCase {
    std::string name;
    Assignments settings;
    int wavefronts;
};

inline std::vector<BankCase> bank_cases() {
    std::vector<BankCase> cases;
    std::ifstream file(test_file("reference/banks.json"));
    for (const auto& each : nlohmann::json::parse(file)) {
        cases.push_back({each["name"],
                         {{"pattern", "custom"},
                          {"op", each["op"]},
                          {"bytes", each["bytes"].dump()},
                          {"offsets", each["offsets"].dump()}},
                         each["wavefronts"]});
    }
    return cases;
}

}  // namespace wg
