#include "platform/system.h"

namespace wg {

std::vector<std::filesystem::path> cuda_toolkit_roots() {
    std::vector<std::filesystem::path> roots;
    for (const char* variable : {"CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"}) {
        if (const auto root = environment_variable(variable)) roots.emplace_back(*root);
    }
    roots.insert(roots.end(), {"/usr/local/cuda", "/opt/cuda"});
    return roots;
}

}  // namespace wg
