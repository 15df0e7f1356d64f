#include "backends/cuda/installation.h"

#include <fmt/format.h>

#include "platform/programs.h"
#include "platform/system.h"

namespace wg::cuda {
namespace fs = std::filesystem;

std::string driver_library_name() {
    return "libcuda.so.1";
}

std::string management_library_name() {
    return "libnvidia-ml.so.1";
}

std::vector<fs::path> toolkit_library_folders() {
    std::vector<fs::path> folders;
    for (const fs::path& root : cuda_toolkit_roots())
        folders.insert(folders.end(), {root / "lib64", root / "lib", root / "extras/CUPTI/lib64"});
    return folders;
}

std::vector<std::string> library_places(const std::string& name, int major) {
    const std::string file = fmt::format("lib{}.so.{}", name, major);
    std::vector<std::string> places{file};
    for (const fs::path& folder : toolkit_library_folders()) places.push_back((folder / file).string());
    return places;
}

// Each library has its own folder in its search path.
void load_companions(const std::string& /*name*/, const SharedLibrary& /*library*/) {}

std::vector<fs::path> header_folders(const fs::path& nvrtc_folder) {
    const fs::path root = nvrtc_folder.parent_path();
    const fs::path conda = root / "targets/x86_64-linux/include";
    return {fs::is_directory(conda) ? conda : root / "include"};
}

std::vector<fs::path> program_places(const std::string& name, const fs::path& nvrtc_folder) {
    std::vector<fs::path> places;
    if (!nvrtc_folder.empty()) places.push_back(nvrtc_folder.parent_path() / "bin" / name);
    for (const fs::path& root : cuda_toolkit_roots()) places.push_back(root / "bin" / name);
    for (const fs::path& folder : search_path()) places.push_back(folder / name);
    return places;
}

std::string how_to_install(std::string_view toolkit, std::string_view package) {
    return fmt::format("Install {} or conda-forge's {}, and set CUDA_PATH to its folder.", toolkit, package);
}

std::string why_no_programs() {
    return "";
}

std::string how_to_allow_counters() {
    return "The driver lets only root read counters. To allow everyone, put 'options nvidia "
           "NVreg_RestrictProfilingToAdminUsers=0' in /etc/modprobe.d/nvidia-counters.conf and reboot.";
}

std::string how_to_restart_driver() {
    return "If it goes on, close every CUDA program and run 'sudo rmmod nvidia_uvm && sudo modprobe "
           "nvidia_uvm', or restart the computer.";
}

}  // namespace wg::cuda
