#include "backends/cuda/installation.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/text.h"
#include "platform/system.h"

namespace wg::cuda {
namespace fs = std::filesystem;
namespace {

// The folder's DLLs whose names begin with `prefix`, the highest version first.
std::vector<fs::path> dlls_in(const fs::path& folder, std::string_view prefix) {
    std::vector<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        const std::string name = lower_case(entry->path().filename().string());
        if (name.starts_with(prefix) && name.ends_with(".dll")) found.push_back(entry->path());
    }
    std::ranges::sort(found, std::greater());
    return found;
}

// CUPTI has its own version in its name. CUDA 12.0 came with 2022.4, 12.9 with 2025.2, and 13.0 with 2025.3.
int major_of_cupti(const fs::path& file) {
    const std::string name = lower_case(file.filename().string());
    return name < "cupti64_2022.4" ? 11 : name < "cupti64_2025.3" ? 12 : 13;
}

}  // namespace

std::string driver_library_name() {
    return "nvcuda.dll";
}

std::string management_library_name() {
    return "nvml.dll";
}

// CUDA 13 moved the DLLs from bin to bin\x64.
std::vector<fs::path> toolkit_library_folders() {
    std::vector<fs::path> folders;
    for (const fs::path& root : cuda_toolkit_roots())
        folders.insert(folders.end(), {root / "bin", root / "bin\\x64", root / "extras\\CUPTI\\lib64"});
    return folders;
}

std::vector<std::string> library_places(const std::string& name, int major) {
    std::vector<std::string> places;
    for (const fs::path& folder : toolkit_library_folders()) {
        if (name == "cupti") {
            for (const fs::path& file : dlls_in(folder, "cupti64_")) {
                if (major_of_cupti(file) == major) places.push_back(file.string());
            }
        } else {
            // NVRTC's name stays the same through all the releases of a major version.
            const std::string file = fmt::format("{}64_{}{}.dll", name, major, name == "nvrtc" ? "0_0" : "");
            places.push_back((folder / file).string());
        }
    }
    return places;
}

// Windows answers a request for a name with a DLL that is already loaded, before it searches any folder.
void load_companions(const std::string& name, const SharedLibrary& library) {
    if (name != "nvrtc" && name != "cupti") return;
    for (const fs::path& file : dlls_in(library.folder(), name == "nvrtc" ? "nvrtc-builtins64_" : "nvperf_"))
        SharedLibrary::open({file.string()});
}

std::vector<fs::path> header_folders(const fs::path& nvrtc_folder) {
    const fs::path bin = nvrtc_folder.filename() == "x64" ? nvrtc_folder.parent_path() : nvrtc_folder;
    const fs::path include = bin.parent_path() / "include";
    return {include, include / "targets\\x64"};  // conda has libcu++ in the second
}

std::vector<fs::path> program_places(const std::string& name, const fs::path& nvrtc_folder) {
    const std::string file = name + ".exe";
    std::vector<fs::path> places;
    if (!nvrtc_folder.empty()) places = {nvrtc_folder / file, nvrtc_folder.parent_path() / file};
    for (const fs::path& root : cuda_toolkit_roots()) places.push_back(root / "bin" / file);
    return places;
}

std::string how_to_install(std::string_view toolkit, std::string_view /*package*/) {
    return fmt::format(
        "Install {} from developer.nvidia.com/cuda-downloads, and start Warpglass again. Visual Studio is "
        "not needed.",
        toolkit);
}

std::string why_no_programs() {
    return "This file has host code, or includes a header that needs a host compiler or was not found. On "
           "Windows, put the kernels in a file of their own. For whole programs, use Warpglass for Linux "
           "under WSL.";
}

std::string how_to_allow_counters() {
    return "The driver lets only administrators read counters. To allow everyone, open NVIDIA Control Panel, "
           "choose Desktop > Enable Developer Settings, and then Developer > Manage GPU Performance "
           "Counters.";
}

std::string how_to_restart_driver() {
    return "If it goes on, close every CUDA program, or restart the computer.";
}

}  // namespace wg::cuda
