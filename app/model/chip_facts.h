#pragma once

#include <span>

#include "trace/device_info.h"

// NVIDIA's chips as its programming guide and its papers on each architecture describe them.
namespace wg {

struct SmFacts {
    int schedulers;
    int dispatchers;
    int fp32_lanes;
    int load_store_units;  // 0: shared by the SMs of a TPC
    int special_function_units;
    int texture_units;  // likewise
    int tensor_cores;
    int ray_tracing_cores;
    int registers_ki;
    int shared_kib;
    int l1_kib;
    bool l1_holds_shared;  // the two are one storage, of `l1_kib`
    int warps;
    int blocks;
};

struct ChipFacts {
    const char* key;
    const char* generation;
    const char* product;
    int year;
    int architecture;  // 90 is sm_90
    int gpcs;          // 0: there are none, or the device does not tell
    int sms;
    int sms_per_tpc;
    int l2_kib;  // 0: for textures only; negative: not known
    SmFacts sm;
    const char* added;
};

// By architecture, the oldest first.
std::span<const ChipFacts> chip_facts();
// The row of the device's product or else of its architecture, with what the device reports put in.
// Nothing for a device that is not NVIDIA's, or does not say which it is.
std::optional<ChipFacts> facts_of(const DeviceInfo& device);

}  // namespace wg
