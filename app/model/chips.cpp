#include "model/chips.h"

#include <numeric>

#include "core/error.h"
#include "core/figure.h"
#include "core/text.h"

namespace wg {
namespace {

Chip geforce(std::string key, const std::string& name, int sm_count, int slots_per_sm) {
    std::vector<int> all(sm_count);
    std::iota(all.begin(), all.end(), 0);
    return {std::move(key), "NVIDIA GeForce " + name, sm_count, slots_per_sm, all};
}

// Hopper is a compute chip that draws on four SMs. Which four differs from card to card.
Chip hopper(std::string key, const std::string& name) {
    return {std::move(key), "NVIDIA " + name, 132, 64, {12, 13, 60, 61}};
}

}  // namespace

const std::vector<Chip>& chips() {
    static const std::vector<Chip> all{
        geforce("rtx2060", "RTX 2060", 30, 32),
        geforce("gtx1080", "GTX 1080", 20, 64),
        geforce("rtx3090", "RTX 3090", 82, 48),
        geforce("rtx4090", "RTX 4090", 128, 48),
        geforce("rtx5090", "RTX 5090", 170, 48),
        hopper("h100", "H100"),
        hopper("h200", "H200"),
    };
    return all;
}

const Chip& find_chip(std::string_view key) {
    std::vector<std::string> keys;
    for (const Chip& chip : chips()) {
        if (chip.key == lower_case(key)) return chip;
        keys.push_back(chip.key);
    }
    throw InputError("There is no model of the chip '{}'. The chips are: {}.", key, join(keys, ", "));
}

const Chip& chip_like(std::string_view device_name) {
    for (const Chip& chip : chips()) {
        if (short_device_name(chip.name) == short_device_name(device_name)) return chip;
    }
    return chips().front();
}

}  // namespace wg
