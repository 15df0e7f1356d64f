#include <fmt/format.h>

#include <algorithm>

#include "platform/system.h"

namespace wg {

std::vector<std::filesystem::path> cuda_toolkit_roots() {
    namespace fs = std::filesystem;
    std::vector<fs::path> roots;
    const auto add = [&](const fs::path& root) {
        if (std::ranges::count(roots, root) == 0) roots.push_back(root);
    };
    for (const char* variable : {"CUDA_PATH", "CUDA_HOME"}) {
        if (const auto root = environment_variable(variable)) add(*root);
    }
    if (const auto conda = environment_variable("CONDA_PREFIX")) add(fs::path(*conda) / "Library");
    // Each version that is installed has a variable, which a program that was already running does not see.
    const fs::path usual = fs::path(environment_variable("ProgramFiles").value_or("C:\\Program Files")) /
                           "NVIDIA GPU Computing Toolkit\\CUDA";
    constexpr int most_minor_versions = 20;
    for (const int major : {13, 12}) {
        for (int minor = most_minor_versions; minor >= 0; --minor) {
            if (const auto root = environment_variable(fmt::format("CUDA_PATH_V{}_{}", major, minor).c_str()))
                add(*root);
            const fs::path folder = usual / fmt::format("v{}.{}", major, minor);
            if (std::error_code ignored; fs::is_directory(folder, ignored)) add(folder);
        }
    }
    // Nothing is there, but `warpglass doctor` should show that it was tried.
    if (std::error_code ignored; !fs::is_directory(usual, ignored)) add(usual / "vX.Y");
    return roots;
}

}  // namespace wg
