#include "devices/cuda/toolkit.h"

#include <fmt/format.h>

#include "platform/system.h"

namespace wg::cuda {
namespace {

std::vector<std::filesystem::path> toolkit_roots() {
    std::vector<std::filesystem::path> roots;
    for (const char* variable : {"CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"}) {
        if (const auto root = environment_variable(variable)) roots.emplace_back(*root);
    }
    roots.insert(roots.end(), {"/usr/local/cuda", "/opt/cuda"});
    return roots;
}

}  // namespace

std::optional<SharedLibrary> open_toolkit_library(const std::string& name, int driver_major) {
    std::vector<std::string> candidates;
    // 12 comes first because it reaches older GPUs than 13 does.
    for (const int major : {12, 13}) {
        if (driver_major != 0 && major > driver_major) break;
        const std::string file = fmt::format("lib{}.so.{}", name, major);
        candidates.push_back(file);
        for (const std::filesystem::path& root : toolkit_roots()) {
            for (const char* folder : {"lib64", "lib", "extras/CUPTI/lib64"}) {
                candidates.push_back((root / folder / file).string());
            }
        }
    }
    return SharedLibrary::open(candidates);
}

std::string toolkit_program(const std::string& name) {
    std::vector<std::filesystem::path> roots = toolkit_roots();
    if (const auto nvrtc = open_toolkit_library("nvrtc", 0))
        roots.insert(roots.begin(), nvrtc->folder().parent_path());
    for (const std::filesystem::path& root : roots) {
        if (std::filesystem::exists(root / "bin" / name)) return (root / "bin" / name).string();
    }
    return name;
}

}  // namespace wg::cuda
