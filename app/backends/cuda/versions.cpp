#include "backends/cuda/versions.h"

#include <algorithm>
#include <optional>

#include "backends/cuda/installation.h"
#include "core/error.h"
#include "core/text.h"

namespace wg::cuda {
namespace {

// Our kernels use __maxnreg__, which older versions lack.
constexpr std::pair oldest_nvrtc(12, 4);
constexpr int oldest_in_cuda_12 = 50;
constexpr int oldest_in_cuda_13 = 75;
constexpr int first_blackwell = 100;

[[noreturn]] void throw_no_nvrtc(std::span<const NvrtcFacts> found, int architecture, int driver_major) {
    if (architecture != 0 && architecture < oldest_in_cuda_12)
        throw DeviceError("This GPU is sm_{}, and live CUDA needs sm_{} or newer.", architecture,
                          oldest_in_cuda_12);
    std::vector<std::string> versions;
    versions.reserve(found.size());
    for (const NvrtcFacts& each : found)
        versions.push_back(fmt::format("{}.{}", each.version.first, each.version.second));
    const bool needs_12 = driver_major == 12 || (architecture != 0 && architecture < oldest_in_cuda_13);
    throw DeviceError(
        "NVRTC, CUDA's run-time compiler, {}. {} needs version 12.4 {}. {}",
        found.empty() ? "was not found" : "was found only in version " + join(versions, " and "),
        needs_12 ? "With this GPU and driver, Warpglass" : "Warpglass", needs_12 ? "to 12.9" : "or newer",
        how_to_install("that CUDA Toolkit", "cuda-nvrtc=12.9"));
}

}  // namespace

bool NvrtcFacts::compiles_for(int architecture) const {
    return version >= oldest_nvrtc &&
           (architecture == 0 || std::ranges::count(architectures, architecture) > 0);
}

NvrtcChoice choose_nvrtc(std::span<const NvrtcFacts> found, int architecture, int driver_major) {
    std::optional<NvrtcChoice> best;
    for (size_t i = 0; i < found.size(); ++i) {
        if (found[i].compiles_for(architecture)) return {i, architecture};
        if (found[i].version < oldest_nvrtc) continue;
        for (const int known : found[i].architectures) {
            if (known < architecture && (!best || known > best->architecture)) best = {i, known};
        }
    }
    if (!best) throw_no_nvrtc(found, architecture, driver_major);
    return *best;
}

void require_recent_driver(int version) {
    if (version / 1000 >= oldest_nvrtc.first) return;
    throw DeviceError(
        "NVIDIA's driver is too old: it runs CUDA {}.{}, and Warpglass needs CUDA 12. Install driver 525 or "
        "newer.",
        version / 1000, version % 1000 / 10);
}

std::string for_driver(std::string ptx, int driver_version) {
    const size_t at = ptx.find(".version ") + std::strlen(".version ");
    const std::string own = ptx.substr(at, ptx.find('\n', at) - at);
    const int minor = driver_version % 1000 / 10;
    const std::string known = fmt::format("{}.{}", driver_version / 1000 - 4,
                                          driver_version / 1000 == 12 && minor >= 6 ? minor - 1 : minor);
    return parse_number(known) < parse_number(own) ? ptx.replace(at, own.size(), known) : ptx;
}

std::vector<int> toolkit_majors(int driver_major, int architecture) {
    if (driver_major == 12) return {12};
    // CUDA 12 supports older GPUs than 13 does, but only some of the Blackwell chips.
    return architecture >= first_blackwell ? std::vector{13, 12} : std::vector{12, 13};
}

}  // namespace wg::cuda
