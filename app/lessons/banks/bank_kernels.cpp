#include "lessons/banks/bank_kernels.h"

#include "lessons/shared/cuda_lesson.h"
#include "lessons/shared/lane_offsets.h"
#include "lessons/shared/memory_kernels.h"
#include "lessons/shared/tile_text.h"

namespace wg::banks {
namespace {

// The usual tile's size is left out, as it is in released recordings.
Assignments workload_settings(const BanksSettings& s) {
    Assignments settings = table().select(
        s, {"padding", "swizzle", "swizzle_bits", "swizzle_base", "swizzle_shift", "bytes", "barrier"});
    if (layout_of(s).side != tile_side) settings["tile"] = std::to_string(s.tile);
    return settings;
}

}  // namespace

KernelRequest transpose_request(const BanksSettings& s, int side) {
    KernelRequest request = transpose_kernel(layout_of(s), s.barrier, side);
    request.workload = {"banks.transpose", workload_settings(s)};
    request.timing = live_timing;
    return request;
}

KernelRequest ldmatrix_request(const BanksSettings& s, const DeviceInfo& device) {
    KernelRequest request = ldmatrix_kernel(layout_of(s), device);
    request.workload = {"banks.ldmatrix", workload_settings(s)};
    request.timing = live_timing;
    return request;
}

std::vector<Launch> one_toggle_away(const BanksSettings& s, const DeviceInfo& device) {
    std::vector<Launch> launches;
    Settings now = table().defaults();
    now.set(table().printed(s));
    for (const char* key : {"padding", "swizzle", "bytes", "tile", "barrier"}) {
        for (const std::string& value : now.spec(key).type.listed_values()) {
            if (value == now.get(key)) continue;
            Settings toggled = now;
            toggled.set(key, value);
            const BanksSettings changed = table().read(toggled);
            if (changed.swizzle == Swizzle::cute && changed.swizzle_shift < changed.swizzle_bits) continue;
            const TileLayout layout = layout_of(changed);
            if (s.access != Access::ldmatrix) {
                launches.push_back(transpose_launch(layout, changed.barrier, matrix_side(device)));
            } else if (!why_no_ldmatrix(layout)) {
                launches.push_back(ldmatrix_launch(layout, device));
            }
        }
    }
    return launches;
}

Defines usual_text() {
    const Defines all = transpose_launch({}, true, tile_side).defines;
    Defines usual;
    for (const char* name : {"$PITCH", "$TYPE", "$CELL", "$OFF"}) usual[name] = all.at(name);
    return usual;
}

std::string what_device_lacks(const BanksSettings& s, const DeviceInfo& device) {
    constexpr int vulkan_shared_bytes = 32 << 10;
    if (device.provenance.device.empty()) return "";
    const bool has_tile = s.pattern == Pattern::transpose;
    const bool is_ldmatrix = has_tile && s.access == Access::ldmatrix;
    const int bytes = has_tile ? layout_of(s).size_in_bytes() : 0;
    if (device.language != Language::cuda) {
        return is_ldmatrix            ? "ldmatrix is an instruction of NVIDIA's GPUs, and needs CUDA."
               : s.bytes < bank_bytes ? "The Vulkan version of this kernel has no elements under 4 bytes."
               : bytes > vulkan_shared_bytes ? "The Vulkan version of this kernel has no tiles over 32 KiB."
                                             : "";
    }
    if (is_ldmatrix && architecture_of(device) < 75) return "ldmatrix needs a Turing GPU or a later one.";
    if (has_tile && dynamic_shared_bytes(layout_of(s)) > 0 && architecture_of(device) < 80)
        return "This lesson runs tiles over 48 KiB only on an Ampere GPU or a later one.";
    return "";
}

KernelRequest repeat_request(const WarpAccess& access, Gpu& gpu) {
    KernelRequest request = repeat_kernel(access, compute_info(gpu));
    request.workload = {"banks.repeat",
                        {{"pattern", "custom"},
                         {"bytes", std::to_string(access.bytes)},
                         {"op", access.op == MemoryOp::load ? "load" : "store"},
                         {"offsets", offsets_text(access)}}};
    request.timing = live_timing;
    return request;
}

}  // namespace wg::banks
